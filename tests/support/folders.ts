import { mkdirSync, mkdtempSync, renameSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

/** A new folder outside the checkout, with contents by path. */
export function scratchFolder(contents = {}) {
  const top = mkdtempSync(join(tmpdir(), 'sandtable-'));
  const pathOf = (name = '') => join(top, name);
  function put(name, content) {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), content);
  }
  /** As Vim and JetBrains' editors do. */
  function saveByRename(name, content) {
    put(`${name}~`, content);
    renameSync(pathOf(`${name}~`), pathOf(name));
  }
  for (const [name, content] of Object.entries(contents)) put(name, content);
  return { pathOf, put, saveByRename };
}
