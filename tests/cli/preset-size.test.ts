import { Command } from 'commander';
import { rmSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { cli } from '../../src/terrain/cli';
import { scratchFolder } from '../support/folders';
import { REGISTRY } from '../support/store';

it.each([
  ['in.asc', true],
  ['in.r16', false],
])('convert %s with a preset says whether --size had no use: %s', async (name, isUnused) => {
  const { pathOf } = scratchFolder({
    'in.asc': 'ncols 2\nnrows 2\ncellsize 2\n0 1\n2 3',
    'in.r16': new Uint8Array(12),
  });
  const printed = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => printed.mockRestore());
  onTestFinished(() => rmSync(pathOf(), { recursive: true }));
  const program = new Command().exitOverride();
  await cli.addCommands(program, async () => REGISTRY);
  const args = ['convert', pathOf(name), pathOf('out.raw'), '--preset', 'unity', '--size', '3x2'];
  await program.parseAsync(args, { from: 'user' });
  expect(printed.mock.calls.join().includes('--size was not used')).toBe(isUnused);
});
