import type { LevelDocument } from '../../store';
import type { ScriptedUnits } from '../core';

/** Each unit's script, model, includes and textures. Units of one name share keys, so an edit to one marks both. */
export function documentsOf({ units }: ScriptedUnits): LevelDocument[] {
  const types = [...new Set(units.map(({ type }) => type))];
  return types.flatMap((type) =>
    [type.script, ...(type.model ? [type.model] : []), ...type.extras].map(({ name, bytes }) => ({
      key: `${type.name}/${name}`,
      name,
      content: [bytes],
    })),
  );
}
