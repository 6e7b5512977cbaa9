// Where things and their handles are. The same lists are drawn and picked, so what is seen is what is grabbed.
import { clamp, distanceBetween, type Place, type Point } from '../../common/maths';
import { lapMetersOf, MAX_ROUTE_POINTS, placeBetween, placeOnRoute, type Route } from '../../common/route';
import { headingBetween, placeBeside } from '../../common/stance';
import { distanceInSpace } from '../../common/vectors';
import type { Pointer } from '../../render/pointer-tools';
import { onSurface } from '../../render/sketch';
import { cameraOf, routeOf, stanceOf, type Item, type Level, type PlacedThing, type State } from '../../store';
import { clampToLevel, groundAt, type Terrain } from '../../terrain/core';
import { BOX_METERS_RANGE, boxHeights, floorMetersOf, heightOf, type Box } from '../core';
import {
  asBox,
  asProp,
  canScale,
  carried,
  editableIn,
  extentOf,
  hasThingTool,
  lifted,
  propsIn,
  scaled,
  snapIn,
  turned,
} from '../model';

type Things = readonly PlacedThing[];

/** The ring grows with the selection only up to this many arms, so that its handles stay on the screen. */
const WIDEST_RING_ARMS = 3.5;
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
  /** Where a line to it begins. */
  readonly stem?: Point;
  readonly label?: string;
  /** The things once the handle has been dragged to the pointer. Undefined while that is off the level. */
  dragged(pointer: Pointer, press: Pointer): Things | undefined;
}

/** One that changes the shape of a single thing. */
interface ItemHandle extends Omit<Handle, 'dragged'> {
  dragged(pointer: Pointer, press: Pointer): Item | undefined;
}

/** The level circle that the handles of props, or of several things, stand on. */
export interface Ring extends Point {
  readonly radiusMeters: number;
}

/** Where its body is now. */
export function bodyOf(state: State, thing: PlacedThing): Point {
  const { kind, index, item } = thing;
  const { terrain, placement } = state.level;
  const prop = asProp(thing);
  if (prop) return { x: prop.x, y: floorMetersOf(terrain, prop) + heightOf(placement, prop) / 2, z: prop.z };
  if (kind.shownAt) return kind.shownAt(state, item, index);
  const foot = onSurface(terrain, stanceOf(item));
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

/** How far a drag has carried something over the ground. Its foot follows the pointer, wherever it was grabbed. */
export function groundShift(terrain: Terrain, place: Place, press: Pointer, pointer: Pointer): Place | undefined {
  const foot = press.screenOf({ x: place.x, y: groundAt(terrain, place), z: place.z });
  const from = press.groundAt(foot);
  const to = from && pointer.groundAt(foot.add(pointer.screen).sub(press.screen));
  return from && to && { x: to.x - from.x, z: to.z - from.z };
}

/** From the middle of one thing to the handle that turns it. */
function turnArmOf(state: State, thing: PlacedThing): [Point, Point] {
  const { terrain } = state.level;
  const box = asBox(thing);
  const stance = stanceOf(thing.item);
  const route = routeOf(thing.item);
  const leastMeters = armMetersAt(state, onSurface(terrain, stance));
  const meters = route
    ? Math.max(distanceBetween(stance, route[0]!) / 2, leastMeters / 2)
    : leastMeters + (box ? box.depthMeters / 2 : 0);
  const at = (place: Place): Point =>
    box ? { x: place.x, y: boxHeights(terrain, box).topMeters, z: place.z } : onSurface(terrain, place);
  return [at(stance), at(placeBeside(stance, 0, meters))];
}

/** It shows the heading of the first thing, and all turn with that. */
function turnHandle(state: State, things: Things, stem: Point, point: Point): Handle {
  function dragged(pointer: Pointer): Things | undefined {
    const place = onPlaneOf(point, pointer) ?? pointer.ground();
    if (!place) return undefined;
    const headingDegrees = snapIn(state, pointer).heading(headingBetween(stem, place));
    return turned(state.level, things, headingDegrees - stanceOf(things[0]!.item).headingDegrees);
  }
  return { point, stem, look: 'round turn', verb: 'Turn', dragged };
}

/** One for each point, and one between each two that adds another. */
function routeHandles({ terrain }: Level, item: Item, route: Route): ItemHandle[] {
  const handle = (place: Place, look: string, routePoint: number, replaces: number): ItemHandle => ({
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
function boxHandles({ terrain }: Level, box: Box): ItemHandle[] {
  const y = boxHeights(terrain, box).topMeters;
  const sized = (meters: number, { isShiftHeld }: Pointer): number =>
    clamp(isShiftHeld ? Math.round(meters) : Math.round(10 * meters) / 10, BOX_METERS_RANGE.min, BOX_METERS_RANGE.max);
  const sides = BOX_SIDES.map(([right, ahead]): ItemHandle => {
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

/** So that a handle stands clear of its thing at any distance. */
export function armMetersAt(state: State, point: Point): number {
  return 0.06 * distanceInSpace(cameraOf(state), point);
}

function thingsWithHandlesIn({ ui }: State): Things {
  return hasThingTool(ui) ? editableIn(ui.selection) : [];
}

/** A single thing that is no prop has handles of its own instead. */
export function ringIn(state: State): Ring | undefined {
  const things = thingsWithHandlesIn(state);
  if (things.length < 2 && propsIn(things).length === 0) return undefined;
  const { x, z, footMeters: y, radiusMeters } = extentOf(state.level, things);
  const armMeters = armMetersAt(state, { x, y, z });
  return { x, y, z, radiusMeters: clamp(1.1 * radiusMeters, armMeters, WIDEST_RING_ARMS * armMeters) };
}

export function pointOnRing({ x, y, z, radiusMeters }: Ring, headingDegrees: number, outwardMeters = 0): Point {
  return { ...placeBeside({ x, z, headingDegrees }, 0, radiusMeters + outwardMeters), y };
}

/** Size stands to the camera's right and Lift to its left, so that they are apart from wherever they are seen. */
function ringHandles(state: State, things: Things, ring: Ring): Handle[] {
  const { level } = state;
  const { yawDegrees } = cameraOf(state);
  const armMeters = armMetersAt(state, ring);
  const move: Handle = {
    point: ring,
    look: 'round',
    verb: 'Move',
    dragged(pointer, press) {
      const by = groundShift(level.terrain, ring, press, pointer);
      return by && carried(level, things, ring, by, snapIn(state, pointer));
    },
  };
  const turn = {
    ...turnHandle(state, things, ring, pointOnRing(ring, stanceOf(things[0]!.item).headingDegrees)),
    label: 'Turn',
  };
  const size: Handle = {
    point: pointOnRing(ring, yawDegrees + 90, armMeters / 2),
    stem: pointOnRing(ring, yawDegrees + 90),
    look: '',
    label: 'Size',
    verb: 'Scale',
    dragged(pointer, press) {
      const middle = press.screenOf(ring).x;
      const factor = (pointer.screen.x - middle) / (press.screen.x - middle);
      return scaled(level, things, Math.max(Math.round(100 * factor) / 100, 0.05));
    },
  };
  const liftFoot = pointOnRing(ring, yawDegrees - 90, armMeters / 2);
  const lift: Handle = {
    point: { ...liftFoot, y: ring.y + 0.7 * armMeters },
    stem: liftFoot,
    look: 'tall',
    label: 'Lift',
    verb: 'Lift',
    dragged(pointer, press) {
      const meters = (press.screen.y - pointer.screen.y) * press.metersPerPixelAt(ring);
      return lifted(propsIn(things), snapIn(state, pointer).rise(meters));
    },
  };
  return [move, turn, ...(things.some(canScale) ? [size] : []), ...(propsIn(things).length > 0 ? [lift] : [])];
}

export function handlesIn(state: State): Handle[] {
  const things = thingsWithHandlesIn(state);
  const ring = ringIn(state);
  if (ring) return ringHandles(state, things, ring);
  const [thing] = things;
  if (!thing || thing.kind.isRound) return [];
  const box = asBox(thing);
  const route = routeOf(thing.item);
  const ofShape = [
    ...(route ? routeHandles(state.level, thing.item, route) : []),
    ...(box ? boxHandles(state.level, box) : []),
  ];
  const forThing = (handle: ItemHandle): Handle => ({
    ...handle,
    dragged(pointer, press) {
      const item = handle.dragged(pointer, press);
      return item && [{ ...thing, item }];
    },
  });
  return [...ofShape.map(forThing), turnHandle(state, things, ...turnArmOf(state, thing))];
}
