import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { fixturePath } from '../support/files';

const BIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
const HEAP_MEBIBYTES = 32;

it('cob trace prints far more than its memory holds', { timeout: 120_000 }, async () => {
  const files = [fixturePath('cob/eighty-pieces.s3o'), fixturePath('cob/spin.bos')];
  const args = [`--max-old-space-size=${HEAP_MEBIBYTES}`, BIN, 'cob', 'trace', ...files, '--frames', '12000'];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(child, 'close');
  let byteCount = 0;
  let tail = '';
  for await (const chunk of child.stdout) {
    byteCount += chunk.length;
    tail = (tail + chunk).slice(-20_000);
  }
  expect(await closed).toEqual([0, null]);
  expect(byteCount).toBeGreaterThan(2 * HEAP_MEBIBYTES * 2 ** 20);
  expect(JSON.parse(tail.split('\n').at(-3)).frame).toBe(12_000);
});
