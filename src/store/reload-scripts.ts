// A unit's script or include has changed on disk. Unlike opening it, this leaves the mode and the camera alone.
import { buildOf, findExtra, findIn, readIncludes, withFiles, type LazyFile, type UnitType } from '../cob/core';
import { baseNameOf, sameBytes, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import { edit } from './commands';
import { clearNotices, notify, type Store } from './store';
import { sourcesOf, withTypeReplaced } from './units';

/** What was edited in the page stays, unless that very file has changed on disk too. */
async function renewed(type: UnitType, changed: readonly LazyFile[], files: readonly LazyFile[]): Promise<UnitType> {
  const changedScript = findIn(changed, type.script.name);
  const path = (changedScript ?? findIn(files, type.script.name))?.path;
  if (path === undefined || !sourcesOf(type).some(({ name }) => findIn(changed, name))) return type;
  const script = changedScript ? { name: type.script.name, bytes: await changedScript.read() } : type.script;
  const includes = (await readIncludes(script, path, files)).flatMap(({ name, bytes }): NamedBytes[] => {
    const held = findExtra(type, name);
    if (!held) return [{ name, bytes }];
    return findIn(changed, name) && !sameBytes(held.bytes, bytes) ? [{ name: held.name, bytes }] : [];
  });
  return includes.length === 0 && sameBytes(script.bytes, type.script.bytes)
    ? type
    : withFiles(type, [script, ...includes]);
}

/** One undo step for every unit that uses any of `changed`. The first error in a script is thrown once it is loaded. */
export async function reloadScripts(
  store: Store,
  changed: readonly LazyFile[],
  files: readonly LazyFile[],
): Promise<void> {
  const changes: [before: UnitType, after: UnitType][] = [];
  for (const before of new Set(store.getState().level.cob.units.map(({ type }) => type))) {
    const after = await renewed(before, changed, files);
    if (after !== before) changes.push([before, after]);
  }
  if (changes.length === 0) return;
  const level = changes.reduce(
    (made, [before, after]) => withTypeReplaced(made, before, after),
    store.getState().level,
  );
  edit(store, { kind: 'replaceLevel', level });
  // An error from the last save would stay until dismissed, though this one may have put it right.
  clearNotices(store);
  const error = changes.flatMap(([, type]) => buildOf(type).diagnostics).find(({ severity }) => severity === 'error');
  if (error) throw new InputError(`${error.file}:${error.line}:${error.column}: ${error.message}`);
  notify(store, 'info', `Reloaded ${changed.map(({ path }) => baseNameOf(path)).join(', ')}.`);
}
