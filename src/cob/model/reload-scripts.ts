// A unit's script or include has changed on disk. Unlike opening it, this leaves the mode and the camera alone.
import { baseNameOf, sameBytes, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { applyOpenings, notify, type Context, type Level, type Store } from '../../store';
import {
  diagnosticInBrief,
  findExtra,
  findIn,
  isLuaScript,
  readIncludes,
  readLuaIncludes,
  scriptErrorsOf,
  typesOf,
  withFiles,
  type LazyFile,
  type UnitType,
} from '../core';
import { linearInWords } from './unit-words';
import { sourcesOf, withTypesChangedByFiles, type TypeChange } from './units';

/** What was edited in the page stays, unless that very file has changed on disk too. */
async function reloadedType(
  type: UnitType,
  changed: readonly LazyFile[],
  files: readonly LazyFile[],
): Promise<UnitType> {
  const changedScript = findIn(changed, type.script.name);
  const path = (changedScript ?? findIn(files, type.script.name))?.path;
  if (path === undefined || !sourcesOf(type).some(({ name }) => findIn(changed, name))) return type;
  const script = changedScript ? { name: type.script.name, bytes: await changedScript.read() } : type.script;
  const read = isLuaScript(script)
    ? readLuaIncludes({ ...type, script }, path, files)
    : readIncludes(script, path, files);
  const includes = (await read).flatMap(({ name, bytes }): NamedBytes[] => {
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
  context: Context,
  changed: readonly LazyFile[],
  files: readonly LazyFile[],
): Promise<void> {
  const changes: TypeChange[] = [];
  for (const before of typesOf(context.store.getState().level.cob)) {
    const after = await reloadedType(before, changed, files);
    if (after !== before) changes.push({ before, after });
  }
  if (changes.length === 0) return;
  const names = changed.map(({ path }) => baseNameOf(path)).join(', ');
  const apply = (level: Level): Level => withTypesChangedByFiles(level, changes, names, 'Save the file again.');
  function show(store: Store): void {
    const [error] = changes.flatMap(({ after }) => scriptErrorsOf(after));
    if (error) throw new InputError(diagnosticInBrief(error));
    const constants = changes.map(({ before, after }) => linearInWords(before, after)).filter(Boolean);
    notify(store, 'info', [`Reloaded ${names}.`, ...constants].join(' '));
  }
  await applyOpenings(context, names, [{ apply, show }]);
}
