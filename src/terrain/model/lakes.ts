// Fills and drains lakes by a click.
import { InputError } from '../../common/errors';
import type { Place } from '../../common/maths';
import { defineJob, edit, notify, withScatterCleared, type Context, type Gesture, type UiState } from '../../store';
import {
  changeLakes,
  groundAt,
  lengthInWords,
  symmetricPlacesOf,
  unlessTooLong,
  waterAt,
  waterGroundOf,
  withLakeTiles,
  type Effort,
  type LakeClick,
  type LakeOutcome,
  type Terrain,
  type WaterGround,
} from '../core';

/** A search of this many vertices takes about a blink. A longer one is a job. */
export const ON_THE_SPOT: Effort = { maxVisits: 400_000 };

export const CHANGE_LAKES = defineJob({
  id: 'terrain.changeLakes',
  run: ({ onProgress }, ground: WaterGround, clicks: readonly LakeClick[]) =>
    changeLakes(ground, clicks, { onProgress }),
  transfers: ({ tiles }) => [...tiles.values()].map((tile) => tile.buffer),
});

/** A click and its images under the symmetry. `groundMeters` is the height that was clicked, or null to drain. */
export function lakeClicksAt({ toolbox, symmetry }: UiState, place: Place, groundMeters: number | null): LakeClick[] {
  const { typed, height, radius } = toolbox.water;
  const levelMeters = typed && groundMeters !== null ? height : groundMeters;
  return symmetricPlacesOf(symmetry, place).map((image) => ({ ...image, levelMeters, reachMeters: radius }));
}

const isUnderWater = (terrain: Terrain, place: Place): boolean => waterAt(terrain, place) > groundAt(terrain, place);

function remarkOn(terrain: Terrain, outcome: LakeOutcome): string | undefined {
  if (outcome.kind === 'noHollow')
    return 'Water would run off the level from there. Dig a hollow first, or click higher on the side of one.';
  if (outcome.kind === 'noLake')
    return 'There is no lake there. A river is deleted as a path, and the sea has its switch.';
  if (!('spill' in outcome)) return undefined;
  const level = lengthInWords({ terrain }, outcome.levelMeters, 2);
  const state = outcome.kind === 'full' ? 'That lake is full: it spills at' : 'Filled to where it spills, at';
  return `${state} ${level}. Raise its rim there to fill it higher.`;
}

export async function clickLakes(
  { store, runJob }: Pick<Context, 'store' | 'runJob'>,
  clicks: readonly LakeClick[],
  gesture?: Gesture,
): Promise<void> {
  const { terrain } = store.getState().level;
  const ground = waterGroundOf(terrain);
  const isDrain = clicks[0]!.levelMeters === null;
  const { tiles, outcomes } =
    unlessTooLong(() => changeLakes(ground, clicks, ON_THE_SPOT)) ??
    (await runJob(isDrain ? 'Draining the lake' : 'Filling the lake', CHANGE_LAKES, [ground, clicks]));
  if (store.getState().level.terrain !== terrain)
    throw new InputError('The terrain was edited meanwhile, so the water was left as it is. Try again.');
  const outcome = outcomes[0]!;
  const name = isDrain ? 'Drain a lake' : outcome.kind === 'lowered' ? 'Lower a lake' : 'Fill a lake';
  const changed = withLakeTiles(terrain, tiles);
  if (changed !== terrain) {
    const isDrowned = (place: Place): boolean => isUnderWater(changed, place) && !isUnderWater(terrain, place);
    const { registry } = store.getState();
    edit(store, name, (level) => ({ ...withScatterCleared(registry, level, isDrowned), terrain: changed }), gesture);
  }
  const remark = remarkOn(terrain, outcome);
  if (remark) notify(store, 'info', remark);
}
