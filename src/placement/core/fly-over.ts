import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import type { Placement, Prop } from './placement';
import { modelOf, shapeOf } from './shapes';

/** A solid prop this tall counts as a building. */
const BUILDING_METERS = 3;

/**
 * How far above its floor a piece of the kit or a model lifts flyers, in Warcraft units: the copy's own height, or its
 * model's, or else the height of a building. At 0 flyers pay it no heed.
 */
export function flyOverUnitsOf(placement: Pick<Placement, 'models'>, prop: Prop): number {
  const given = prop.flyOverUnits ?? modelOf(placement, prop.kind)?.flyOverUnits;
  if (given !== undefined) return given;
  const meters = prop.scale * shapeOf(placement, prop.kind).max.y;
  return meters >= BUILDING_METERS && !prop.isPassable ? Math.ceil(meters * WARCRAFT_UNITS_PER_METER) : 0;
}
