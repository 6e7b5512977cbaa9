// Textures and includes that come without a script or a model go to the units that ask for them.
import { baseNameOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import type { Level, Opening } from '../../store';
import { buildOf, companionNamesOf, findIn, typesOf, withFiles, type LazyFile, type UnitType } from '../core';
import { presentUnit } from './present-unit';
import { linearInWords } from './unit-words';
import { typeInFocus, withTypesChangedByFiles, type TypeChange } from './units';

export function haveSameBaseName(path: string, other: string): boolean {
  return baseNameOf(path).toLowerCase() === baseNameOf(other).toLowerCase();
}

/** Takes what a unit lacks, and newer copies of what it has. One include may ask for more. */
export async function withNeededFiles(before: UnitType, files: readonly LazyFile[]): Promise<UnitType> {
  const taken = new Set<LazyFile>();
  let type = before;
  // A .gltf.lua is optional, so it is never among what is missing.
  const companions = type.model ? companionNamesOf(type.model) : [];
  let wanted = [...buildOf(type).missing, ...type.extras.map(({ name }) => name), ...companions];
  for (;;) {
    const found: NamedBytes[] = [];
    for (const name of wanted) {
      const file = findIn(files, name);
      if (!file || taken.has(file)) continue;
      taken.add(file);
      const replacesExtra = type.extras.some((extra) => extra.name === name) && haveSameBaseName(name, file.path);
      found.push({ name: replacesExtra ? name : baseNameOf(file.path), bytes: await file.read() });
    }
    if (found.length === 0) return type;
    type = withFiles(type, found);
    wanted = [...buildOf(type).missing];
  }
}

/** `described` names the files in messages. */
export async function readAddedFiles(level: Level, files: readonly LazyFile[], described: string): Promise<Opening> {
  const changes: TypeChange[] = [];
  for (const before of typesOf(level.cob)) {
    const after = await withNeededFiles(before, files);
    if (after !== before) changes.push({ before, after });
  }
  const [firstChange] = changes;
  if (!firstChange) {
    const these = files.length > 1 ? 'these files' : 'this file';
    throw new InputError(`${described}: there is no script or model here, and no unit on the level asks for ${these}.`);
  }
  return {
    apply: (current) => withTypesChangedByFiles(current, changes, described, 'Drop the files again.'),
    show(store) {
      const focus = typeInFocus(store.getState());
      const shown = changes.find(({ after }) => after === focus) ?? firstChange;
      const names = changes.map(({ after }) => after.name).join(' and ');
      const remark = linearInWords(shown.before, shown.after);
      presentUnit(store, shown.after, `${names} took what was needed from ${described}. ${remark}`.trim());
    },
  };
}
