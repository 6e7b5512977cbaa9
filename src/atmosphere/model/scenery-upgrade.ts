// Makes a prop of the one model that a level of the first release could hold.
import { InputError, messageOf } from '../../common/errors';
import { placeBeside } from '../../common/stance';
import { MAX_PROPS, type Prop, type SourceFile } from '../../placement/core';
import { READ_MODEL, withModelReplaced, withModelFile } from '../../placement/model';
import type { Level, RunJob } from '../../store';
import type { StoredScenery } from '../core';
import { propHeadingOf } from './scenery';

const OLD_KEY = 'atmosphere/scenery';
const NEW_KEY = 'placement/props';

/** The copy is passable, as scenery was, so that recorded rides replay as they did. */
export async function withSceneryAsProp(
  level: Level,
  scenery: Omit<StoredScenery, 'size'>,
  runJob: RunJob,
): Promise<Level> {
  const { files, y, metersPerUnit, headingDegrees } = scenery;
  const [file, ...others] = files.map(({ name, bytes }): SourceFile => ({
    path: name,
    blob: new Blob([bytes as Uint8Array<ArrayBuffer>]),
  }));
  if (level.placement.props.length >= MAX_PROPS)
    throw new InputError(`${file!.path}: the level has no room for another prop.`);
  const { content, looseOffset } = await runJob(`Reading ${file!.path}`, READ_MODEL, [file!, others]);
  const added = withModelFile(level.placement, file!.path, content);
  const model = added.models.at(-1)!;
  const place = placeBeside(scenery, metersPerUnit * looseOffset.x, -metersPerUnit * looseOffset.z);
  const prop: Prop = {
    kind: model.id,
    ...place,
    fixedMeters: y + metersPerUnit * looseOffset.y,
    headingDegrees: propHeadingOf(headingDegrees),
    scale: 1,
    isPassable: true,
  };
  return {
    ...level,
    placement: { ...withModelReplaced(added, { ...model, metersPerUnit }), props: [...added.props, prop] },
  };
}

export async function upgradeScenery(level: Level, runJob: RunJob): Promise<{ level: Level; warning?: string }> {
  const { scenery } = level.atmosphere;
  if (!scenery) return { level };
  const renamed = (keys: readonly string[]): string[] => [
    ...new Set(keys.map((key) => (key === OLD_KEY ? NEW_KEY : key))),
  ];
  const without = {
    ...level,
    atmosphere: { ...level.atmosphere, scenery: null },
    editedKeys: renamed(level.editedKeys).sort(),
    uncertainKeys: renamed(level.uncertainKeys),
  };
  try {
    return { level: await withSceneryAsProp(without, scenery, runJob) };
  } catch (error) {
    return { level, warning: `${messageOf(error)} The scenery stays in the level's file, but is not drawn.` };
  }
}
