// A prop can be put on a body, or a ride begun inside one. Such a prop lets the body out.
import { distanceBetween } from '../../../common/maths';
import { isNearSolid, solidsNear, solidsOf, type Solid, type Solids } from '../../../placement/core';
import { footholdAt, NO_FLOOR, type BodySize, type Foothold, type Ground, type Walker } from './footing';
import { EMBEDDED_SHARE, isDrop, wallAround } from './walls';

/** A body that can get this far is in an arena or a town that was built for it, and not in a trap. */
const ROOMY_METERS = 25;
/** In half widths. Below 2, no wall fits between the cylinders on two neighbouring squares. */
const SQUARE_HALF_WIDTHS = 1.25;
const REVIEW_METERS = 1;
const NEIGHBOURS = [[1, 0], [-1, 0], [0, 1], [0, -1]] as const; // prettier-ignore

/** Searches a grid for a way out of one solid's bounds. Other solids are floors, but not walls: a paddock is no trap. */
function isShutIn(solids: Solids, solid: Solid, start: Foothold, bodySize: BodySize): boolean {
  const { terrain } = solids;
  const walls = { near: [solid], bodySize };
  if (wallAround(walls, start, EMBEDDED_SHARE * bodySize.halfWidthMeters)) return true;
  const squareMeters = SQUARE_HALF_WIDTHS * bodySize.halfWidthMeters;
  const reached = new Set(['0 0']);
  const open = [{ column: 0, row: 0, foothold: start }];
  while (open.length > 0) {
    const from = open.pop()!;
    if (!isNearSolid(solid, from.foothold, bodySize.halfWidthMeters)) return false;
    if (distanceBetween(start, from.foothold) > ROOMY_METERS) return false;
    for (const [east, south] of NEIGHBOURS) {
      const column = from.column + east;
      const row = from.row + south;
      const key = `${column} ${row}`;
      if (reached.has(key)) continue;
      const place = { x: start.x + column * squareMeters, z: start.z + row * squareMeters };
      const near = solidsNear(solids, place, squareMeters);
      const foothold = footholdAt({ terrain, near, bodySize }, place, from.foothold.feetMeters);
      if (isDrop(from.foothold, foothold, bodySize) || wallAround(walls, foothold)) continue;
      reached.add(key);
      open.push({ column, row, foothold });
    }
  }
  return true;
}

/** What a body stands on and what it must get out of, once the props around it may have changed. */
export function settled(ground: Ground, walker: Walker, bodySize: BodySize): Pick<Walker, 'floorMeters' | 'escape'> {
  const solids = solidsOf(ground);
  if (!solids) return { floorMeters: NO_FLOOR, escape: null };
  const footholdAmong = (near: readonly Solid[]): Foothold =>
    footholdAt({ terrain: ground.terrain, near, bodySize }, walker, walker.floorMeters);
  const near = solidsNear(solids, walker, bodySize.halfWidthMeters);
  const start = footholdAmong(near);
  const traps = near.filter((solid) => isShutIn(solids, solid, start, bodySize));
  if (traps.length === 0) return { floorMeters: start.floorMeters, escape: null };
  return {
    floorMeters: footholdAmong(near.filter((solid) => !traps.includes(solid))).floorMeters,
    escape: { props: traps.map(({ prop }) => prop), from: { x: walker.x, z: walker.z } },
  };
}

/** The search is too slow for every tick, so an escape is reviewed by the metre. */
export function isReviewDue(walker: Walker): boolean {
  return walker.escape !== null && distanceBetween(walker, walker.escape.from) > REVIEW_METERS;
}
