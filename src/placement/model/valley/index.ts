// The example of a finished level, which the guide's main task builds by hand.
import { lookingAt } from '../../../common/camera';
import type { Point } from '../../../common/maths';
import { levelOn, updateUi, withThingsSet, type Example, type Level, type Registry } from '../../../store';
import { applyDabs, halfExtentOf, type Terrain } from '../../../terrain/core';
import { viewsOf, type Bookmark } from '../../../views/core';
import type { Prop } from '../../core';
import { valleyGround } from './ground';
import { withWaterAndRoads } from './paths';
import { valleyProps } from './props';

const RIDE_START = { x: 134, z: 64.5, headingDegrees: 298 };

function bookmark(name: string, eye: Point, target: Point): Bookmark {
  return { name, camera: lookingAt(eye, target), fovDegrees: 45, isClearView: true };
}

const BOOKMARKS = [
  bookmark('Over the lake', { x: 120, y: 62, z: 215 }, { x: 30, y: 26, z: -20 }),
  bookmark('South shore', { x: 40, y: 3, z: 236 }, { x: -20, y: 12, z: -20 }),
  bookmark('River mouth', { x: 2, y: 5, z: 112 }, { x: -24, y: 8, z: 0 }),
  bookmark('The whole valley', { x: 330, y: 250, z: 470 }, { x: 0, y: 20, z: -40 }),
];

/** A thin coat of moss under each fir. It shows only where several overlap. */
function withForestFloor(terrain: Terrain, props: readonly Prop[]): Terrain {
  const coat = { brush: 'paint', material: 'extra1', radiusMeters: 15, strength: 0.26, falloff: 1 } as const;
  // The land beyond the level repeats the paint near its edge.
  const innerMeters = 0.85 * halfExtentOf(terrain).x;
  const firs = props.filter(({ kind, x, z }) => kind === 'fir' && Math.max(Math.abs(x), Math.abs(z)) < innerMeters);
  return applyDabs(
    terrain,
    firs.map(({ x, z }) => ({ ...coat, x, z })),
  );
}

function valley(registry: Registry): Level {
  const ground = withWaterAndRoads(valleyGround());
  const props = valleyProps(ground);
  const terrain = withForestFloor(ground, props);
  const bare = withThingsSet(registry, levelOn(registry, 'Valley', terrain), {
    unit: [],
    flyer: [],
    start: [RIDE_START],
  });
  return { ...bare, placement: { ...bare.placement, props }, views: viewsOf(BOOKMARKS) };
}

export const VALLEY: Example = {
  id: 'valley',
  label: 'A whole level: Valley',
  invitation: 'Choose Road, click the road, and press Test ride.',
  level: valley,
  show(store) {
    updateUi(store, { clearView: true, camera: BOOKMARKS[0]!.camera });
  },
};
