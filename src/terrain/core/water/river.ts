// The river that one click proposes.
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { joinedPoint, junctionAt, pathThrough, type Path, type PathOptions } from '../paths';
import { withPaths } from '../stack/compose';
import { pathsOf } from '../stack/stack';
import { groundAt, type Terrain } from '../terrain';
import type { Drainage } from './drainage';
import { riverCourseAlong } from './river-course';
import { waterGroundOf } from './terrain-water';
import type { WaterGround } from './water-grid';

/** The ground without its roads and ramps. A river cuts through those, so they must not turn it aside. */
export const riverGroundOf = memoByIdentity((terrain: Terrain): WaterGround => {
  const rivers = pathsOf(terrain).filter(({ kind }) => kind === 'river');
  return waterGroundOf(rivers.length === pathsOf(terrain).length ? terrain : withPaths(terrain, rivers));
});

/** A shorter drainage leaves no room for a river. */
const MIN_PLACES = 4;

/** `options.widthMeters` is its width at the mouth. It is not yet in the terrain. */
export function riverAlong(terrain: Terrain, { places, mouthMeters }: Drainage, options: PathOptions): Path {
  if (places.length < MIN_PLACES)
    throw new InputError('That is too near the water or the edge for a river. Click further up a slope.');
  if (groundAt(terrain, places[0]!) < (mouthMeters ?? groundAt(terrain, places.at(-1)!)))
    throw new InputError('A river would have to run uphill to leave that hollow. Make a lake in it with Water first.');
  const course = riverCourseAlong(places, options.widthMeters, terrain.cellMeters);
  const river = pathThrough(terrain, 'river', course, options);
  const spring = river.points[0]!;
  const end = river.points.at(-1)!;
  const junction = mouthMeters === null ? undefined : junctionAt(pathsOf(terrain), 'river', end, 0);
  const mouth = junction ? joinedPoint(end, junction) : end;
  // A path flows from its higher end, and the banks at a mouth stand a little above the water.
  return { ...river, points: river.points.with(-1, mouth).with(0, { ...spring, y: Math.max(spring.y, mouth.y) }) };
}
