import type { Place, Stance } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import { findLevelGround, type Terrain } from '../../terrain/core';
import type { Dummy } from './combat/dummies';
import type { Recording } from './lab/recording';
import type { Controls } from './ride/intent';
import type { MountTables } from './tables/tables';

export const MAX_STARTS = 100;

export interface Mounts {
  readonly tables: MountTables;
  readonly controls: Controls;
  readonly start: Stance;
  /** Places that the mount can be moved to with one click. */
  readonly otherStarts: readonly Stance[];
  readonly dummies: readonly Dummy[];
  readonly recording: Recording | null;
}

/** Stands the mount on open ground, facing the middle of the level. Dummies and the recording belonged to the old ground. */
export function placeMountOn(terrain: Terrain, mounts: Mounts, taken: readonly Place[]): Mounts {
  const place = findLevelGround(terrain, 6, taken);
  const start = { ...place, headingDegrees: atan2Degrees(-place.x, place.z) };
  return { ...mounts, start, otherStarts: [], dummies: [], recording: null };
}
