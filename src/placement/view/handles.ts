// Where things and their handles are. The same lists are drawn and picked, so what is seen is what is grabbed.
import { clamp, distanceBetween, type Place, type Point } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import { lapMetersOf, MAX_ROUTE_POINTS, placeBetween, placeOnRoute, type Route } from '../../common/route';
import { placeBeside } from '../../common/stance';
import type { Pointer } from '../../render/pointer-tools';
import { onSurface } from '../../render/sketch';
import { movedItem, routeOf, stanceOf, type Item, type Level, type PlacedThing, type State } from '../../store';
import { clampToLevel, type Terrain } from '../../terrain/core';
import { BOX_METERS_RANGE, boxHeights, type Box } from '../core';
import { asBox } from '../model';

const SNAP_DEGREES = 15;
const ROUTE_STEPS = 96;
/** Which way each faces: to the right, and ahead. */
// prettier-ignore
const BOX_SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1]] as const;

export interface Handle {
  readonly point: Point;
  readonly look: string;
  /** Begins the name of the undo step that dragging it makes. */
  readonly verb: string;
  /** The point of the route that grabbing it selects. */
  readonly routePoint?: number;
  /** The item once the handle has been dragged to the pointer. Undefined while that is off the level. */
  dragged(pointer: Pointer, press: Pointer): Item | undefined;
}

/** Where its body is now. */
export function bodyOf(state: State, { kind, index, item }: PlacedThing): Point {
  if (kind.shownAt) return kind.shownAt(state, item, index);
  const foot = onSurface(state.level.terrain, stanceOf(item));
  return { ...foot, y: foot.y + 1 };
}

export function trackOf(terrain: Terrain, route: Route): Point[] {
  const lapMeters = lapMetersOf(route);
  return Array.from({ length: ROUTE_STEPS + 1 }, (_, step) =>
    onSurface(terrain, placeOnRoute(route, (lapMeters * step) / ROUTE_STEPS)),
  );
}

/** Where the pointer meets the level plane through a point. */
export function onPlaneOf({ y }: Point, pointer: Pointer): Place | undefined {
  const [origin, direction] = pointer.ray();
  const meters = (y - origin.y) / direction.y;
  return meters > 0 && meters < 1e7
    ? { x: origin.x + direction.x * meters, z: origin.z + direction.z * meters }
    : undefined;
}

/** From its middle to the handle that turns it, with a least length in metres. */
export function turnArmOf({ terrain }: Level, thing: PlacedThing, leastMeters: number): [Point, Point] {
  const { item } = thing;
  const box = asBox(thing);
  const stance = stanceOf(item);
  const route = routeOf(item);
  const meters = route
    ? Math.max(distanceBetween(stance, route[0]!) / 2, leastMeters / 2)
    : leastMeters + (box ? box.depthMeters / 2 : 0);
  const at = (place: Place): Point =>
    box ? { ...place, y: boxHeights(terrain, box).topMeters } : onSurface(terrain, place);
  return [at(stance), at(placeBeside(stance, 0, meters))];
}

function turnHandle(level: Level, thing: PlacedThing, leastMeters: number): Handle {
  const { item } = thing;
  const stance = stanceOf(item);
  const [, point] = turnArmOf(level, thing, leastMeters);
  function dragged(pointer: Pointer): Item | undefined {
    const place = onPlaneOf(point, pointer);
    if (!place) return undefined;
    const step = pointer.isShiftHeld ? SNAP_DEGREES : 1;
    return movedItem(level, item, {
      ...stance,
      headingDegrees: step * Math.round(atan2Degrees(place.x - stance.x, stance.z - place.z) / step),
    });
  }
  return { point, look: 'round turn', verb: 'Turn', dragged };
}

/** One for each point, and one between each two that adds another. */
function routeHandles({ terrain }: Level, item: Item, route: Route): Handle[] {
  const handle = (place: Place, look: string, routePoint: number, replaces: number): Handle => ({
    point: onSurface(terrain, place),
    look,
    verb: 'Reroute',
    routePoint,
    dragged(pointer) {
      const hit = pointer.ground() ?? onPlaneOf(onSurface(terrain, place), pointer);
      return hit && { ...item, route: route.toSpliced(routePoint, replaces, clampToLevel(terrain, hit)) };
    },
  });
  const between = route.map((from, index) =>
    handle(placeBetween(from, route[(index + 1) % route.length]!, 0.5), 'round small', index + 1, 0),
  );
  return [
    ...route.map((place, index) => handle(place, 'round', index, 1)),
    ...(route.length < MAX_ROUTE_POINTS ? between : []),
  ];
}

/** Dragging a side leaves the opposite one where it is. Sizes go by tenths of a metre, or whole ones with Shift. */
function boxHandles({ terrain }: Level, box: Box): Handle[] {
  const y = boxHeights(terrain, box).topMeters;
  const sized = (meters: number, { isShiftHeld }: Pointer): number =>
    clamp(isShiftHeld ? Math.round(meters) : Math.round(10 * meters) / 10, BOX_METERS_RANGE.min, BOX_METERS_RANGE.max);
  const sides = BOX_SIDES.map(([right, ahead]): Handle => {
    const key = right === 0 ? 'depthMeters' : 'widthMeters';
    const along = (meters: number): Place => placeBeside(box, right * meters, ahead * meters);
    const point = { ...along(box[key] / 2), y };
    const meterOut = along(1);
    function dragged(pointer: Pointer): Item | undefined {
      const place = onPlaneOf(point, pointer);
      if (!place) return undefined;
      const outwardMeters = (place.x - box.x) * (meterOut.x - box.x) + (place.z - box.z) * (meterOut.z - box.z);
      const meters = sized(box[key] / 2 + outwardMeters, pointer);
      return { ...box, ...along((meters - box[key]) / 2), [key]: meters };
    }
    return { point, look: '', verb: 'Resize', dragged };
  });
  const top = { x: box.x, y, z: box.z };
  const dragged = (pointer: Pointer, press: Pointer): Box => ({
    ...box,
    heightMeters: sized(box.heightMeters + (press.screen.y - pointer.screen.y) * press.metersPerPixelAt(top), pointer),
  });
  return [...sides, { point: top, look: 'tall', verb: 'Resize', dragged }];
}

export function handlesOf(level: Level, thing: PlacedThing, leastArmMeters: number): Handle[] {
  const { item } = thing;
  const box = asBox(thing);
  const route = routeOf(item);
  return [
    ...(route ? routeHandles(level, item, route) : []),
    ...(box ? boxHandles(level, box) : []),
    turnHandle(level, thing, leastArmMeters),
  ];
}

/** So that the turning handle stands clear of its thing at any distance. */
export function leastArmMeters(camera: Point, terrain: Terrain, item: Item): number {
  const { x, y, z } = onSurface(terrain, stanceOf(item));
  return 0.06 * Math.hypot(camera.x - x, camera.y - y, camera.z - z);
}
