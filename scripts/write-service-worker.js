import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const NAME = 'service-worker.js';

/** Tells the worker what to keep. Any change to the app changes its bytes, by which browsers notice a new build. */
export function writeServiceWorker(appFolder) {
  const names = readdirSync(appFolder, { recursive: true }).map((name) => name.replaceAll('\\', '/'));
  const files = names.filter((name) => name.includes('.') && name !== NAME).sort();
  const hash = files.reduce((sum, name) => sum.update(readFileSync(join(appFolder, name))), createHash('sha256'));
  const build = JSON.stringify({ id: hash.digest('hex').slice(0, 16), files });
  writeFileSync(join(appFolder, NAME), `const BUILD = ${build};\n${readFileSync(join('public', NAME), 'utf8')}`);
}
