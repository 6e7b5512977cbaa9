// The ground that a prop or a box covers.
import { length, type Place, type Stance } from '../../common/maths';
import { placeBeside } from '../../common/stance';
import type { Box, Placement, Prop } from './placement';
import { shapeOf } from './shapes';

/** A rectangle around its middle. Its depth lies along its heading. */
export type Footprint = Omit<Box, 'heightMeters'>;

/** How far a place is to the right of a stance and ahead of it: the inverse of `placeBeside`. */
function offsetFrom(stance: Stance, place: Place): { rightMeters: number; aheadMeters: number } {
  const unturned = { x: 0, z: 0, headingDegrees: -stance.headingDegrees };
  const { x, z } = placeBeside(unturned, place.x - stance.x, stance.z - place.z);
  return { rightMeters: x, aheadMeters: -z };
}

export function footprintOf(placement: Placement, prop: Prop): Footprint {
  const { min, max } = shapeOf(placement, prop.kind);
  // A shape's x axis points to its left.
  const middle = placeBeside(prop, (-prop.scale * (min.x + max.x)) / 2, (prop.scale * (min.z + max.z)) / 2);
  return {
    ...middle,
    headingDegrees: prop.headingDegrees,
    widthMeters: prop.scale * (max.x - min.x),
    depthMeters: prop.scale * (max.z - min.z),
  };
}

/** It is 0 inside. */
export function metersToFootprint(footprint: Footprint, place: Place): number {
  const { rightMeters, aheadMeters } = offsetFrom(footprint, place);
  return length(
    Math.max(Math.abs(rightMeters) - footprint.widthMeters / 2, 0),
    Math.max(Math.abs(aheadMeters) - footprint.depthMeters / 2, 0),
  );
}

/** How far a prop reaches over the ground from where it stands, whichever way it faces. */
export function reachOf(placement: Pick<Placement, 'models'>, { kind, scale }: Pick<Prop, 'kind' | 'scale'>): number {
  const { min, max } = shapeOf(placement, kind);
  return scale * length(Math.max(-min.x, max.x), Math.max(-min.z, max.z));
}

/** From its floor to its top. */
export function heightOf(placement: Pick<Placement, 'models'>, { kind, scale }: Prop): number {
  return scale * shapeOf(placement, kind).max.y;
}

/** For a loop over every prop: `measure` is asked once for each kind. */
export function keptByKind(measure: (kind: string) => number): (kind: string) => number {
  const known = new Map<string, number>();
  return (kind) => {
    const value = known.get(kind);
    return value ?? known.set(kind, measure(kind)).get(kind)!;
  };
}
