import type { Atmosphere } from '../atmosphere/core';
import { placeUnitsOn, type Scripted } from '../cob/core';
import { memoByIdentity } from '../common/memo';
import { placeFlyersOn, type Airspace, type Flight } from '../flight/core';
import { placeMountOn, type Course, type Mounts } from '../mounts/core';
import { NOTHING_PLACED, type Placement } from '../placement/core';
import type { World } from '../planet/core';
import type { Terrain } from '../terrain/core';

/** All that is saved and undone. It is immutable, and levels share whatever an edit left alone. */
export interface Level {
  readonly name: string;
  readonly terrain: Terrain;
  readonly placement: Placement;
  readonly flight: Flight;
  readonly cob: Scripted;
  readonly atmosphere: Atmosphere;
  readonly mounts: Mounts;
  readonly world: World;
}

/** Moves the units onto new ground. Their tuning and the atmosphere stay; trees, rocks and boxes belonged to the old ground. */
export function withTerrain(level: Level, name: string, terrain: Terrain): Level {
  const cob = placeUnitsOn(terrain, level.cob);
  const mounts = placeMountOn(
    terrain,
    level.mounts,
    cob.units.flatMap((unit) => unit.route),
  );
  return {
    ...level,
    name,
    terrain,
    placement: NOTHING_PLACED,
    flight: placeFlyersOn(terrain, level.flight),
    cob,
    mounts,
    world: level.world.cut ? { ...level.world, cut: null } : level.world,
  };
}

export const airspaceOf = memoByIdentity(({ terrain, placement, flight }: Level): Airspace => ({
  terrain,
  props: placement.props,
  rules: flight.rules,
}));

export const courseOf = memoByIdentity(
  ({ terrain, placement, mounts: { tables, controls, dummies } }: Level): Course => ({
    terrain,
    placement,
    tables,
    controls,
    dummies,
  }),
);
