import type { ForPurposes, Purpose } from '../../common/purpose';
import type { Origin } from './origin';
import type { Terrain } from './terrain';

/** A level, or anything else that has a terrain. */
export interface OnGround {
  readonly terrain: Partial<Pick<Terrain, 'origin' | 'purpose'>>;
}

function purposeOfOrigin(origin?: Origin | null): Purpose {
  if (origin?.kind === 'w3e') return 'warcraft';
  return origin?.kind === 'smf' ? 'spring' : 'any';
}

/** What the user chose, or else the game whose map the ground came from. */
export function purposeOf({ terrain }: OnGround): Purpose {
  return terrain.purpose ?? purposeOfOrigin(terrain.origin);
}

/** Changes nothing else. A purpose that the origin implies is not kept, so that older releases still open the level. */
export function withPurpose(terrain: Terrain, purpose: Purpose): Terrain {
  if (purpose === purposeOf({ terrain })) return terrain;
  const changed = { ...terrain, purpose };
  if (purpose === purposeOfOrigin(terrain.origin)) Reflect.deleteProperty(changed, 'purpose');
  return changed;
}

/** Whether a tool, command, parameter, kind of thing, export or panel belongs on the screen for this level. */
export function suits({ purposes }: ForPurposes, level: OnGround): boolean {
  return purposes?.includes(purposeOf(level)) ?? true;
}
