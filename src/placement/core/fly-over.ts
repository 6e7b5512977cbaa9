import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { heightOf } from './footprint';
import type { Placement, Prop } from './placement';
import { modelOf } from './shapes';

/** A solid prop this tall counts as a building. */
const BUILDING_METERS = 3;

/**
 * How far above its floor a piece of the kit or a model lifts flyers, in Warcraft units: the copy's own height, or its
 * model's, or else the height of a building. At 0 flyers pay it no heed.
 */
export function flyOverUnitsOf(placement: Pick<Placement, 'models'>, prop: Prop): number {
  const given = prop.flyOverUnits ?? modelOf(placement, prop.kind)?.flyOverUnits;
  if (given !== undefined) return given;
  const meters = heightOf(placement, prop);
  return meters >= BUILDING_METERS && !prop.isPassable ? Math.ceil(meters * WARCRAFT_UNITS_PER_METER) : 0;
}
