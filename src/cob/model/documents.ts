import type { LevelDocument } from '../../store';
import { filesOfType, typesOf, type ScriptedUnits } from '../core';

/** Each unit's script, model, includes and textures. Units of one name share keys, so an edit to one marks both. */
export function documentsOf(units: ScriptedUnits): LevelDocument[] {
  return typesOf(units).flatMap((type) =>
    filesOfType(type).map(({ name, bytes }) => ({ key: `${type.name}/${name}`, name, content: [bytes] })),
  );
}
