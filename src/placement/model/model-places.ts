// Where a model that has just been opened gets its first copy, and how that is shown.
import { lookingAt } from '../../common/camera';
import { distanceBetween, length, type Place } from '../../common/maths';
import { placeBeside } from '../../common/stance';
import { isOnLevel, leaveCloseUp, returnToEditing, stanceOf, thingsIn, updateUi } from '../../store';
import type { Level, State, Store } from '../../store';
import { groundAt, slopeDegreesAt, surfaceAt, waterAt, type Terrain } from '../../terrain/core';
import {
  floorMetersOf,
  isStockKind,
  footprintOf,
  metersToFootprint,
  propsBetween,
  reachOf,
  shapeOf,
  sizeMetersOf,
} from '../core';
import type { Prop, PropModel } from '../core';

/** At this heading a model lies as in its file, and faces a camera that looks north. */
export const UNTURNED_DEGREES = 180;
/** Keeps a model's own floor from z-fighting with flat ground. */
export const FLOOR_CLEARANCE_METERS = 0.05;
/** Where the ground under a model is sampled, as shares of its width and depth. */
const SAMPLE_SHARES = [-0.5, -0.375, -0.25, -0.125, 0, 0.125, 0.25, 0.375, 0.5];
const GOLDEN_ANGLE_DEGREES = 137.5;
const MAX_TRIES = 1500;
const STEEPEST_DEGREES = 20;
/** Room around a model, so that its neighbours do not hide it. */
const GAP_METERS = 1.5;
/** Room for a unit, a horse or a dummy. */
const THING_METERS = 4;

function copyAt({ id }: PropModel, { x, z }: Place): Prop {
  return { kind: id, x, z, headingDegrees: UNTURNED_DEGREES, scale: 1 };
}

/** The first of the places, in a spiral about a centre, that will do. */
function nearestPlace(centre: Place, stepMeters: number, willDo: (place: Place) => boolean): Place | undefined {
  for (let step = 0; step < MAX_TRIES; step++) {
    const place = placeBeside(
      { ...centre, headingDegrees: step * GOLDEN_ANGLE_DEGREES },
      0,
      stepMeters * Math.sqrt(step),
    );
    if (willDo(place)) return place;
  }
  return undefined;
}

/** Tells whether a circle about a place touches none of the props. */
function clearanceAmong({ placement }: Level, props: readonly Prop[], radiusMeters: number): (place: Place) => boolean {
  const reach = radiusMeters + props.reduce((most, prop) => Math.max(most, reachOf(placement, prop)), 0);
  return (place) =>
    propsBetween(props, { x: place.x - reach, z: place.z - reach }, { x: place.x + reach, z: place.z + reach }).every(
      (prop) => metersToFootprint(footprintOf(placement, prop), place) >= radiusMeters,
    );
}

function isGoodGround(terrain: Terrain, place: Place): boolean {
  return (
    isOnLevel(terrain, place) &&
    groundAt(terrain, place) > waterAt(terrain, place) &&
    slopeDegreesAt(terrain, place) <= STEEPEST_DEGREES
  );
}

function searchFor(
  level: Level,
  model: PropModel,
): { radiusMeters: number; stepMeters: number; isApart: (place: Place) => boolean } {
  const radiusMeters = reachOf(level.placement, { kind: model.id, scale: 1 }) + GAP_METERS;
  const built = level.placement.props.filter(({ kind }) => !isStockKind(kind));
  return {
    radiusMeters,
    stepMeters: Math.max(radiusMeters / 2, 1),
    isApart: clearanceAmong(level, built, radiusMeters),
  };
}

/** A copy on the nearest dry, gentle ground where nothing stands. Failing that, it keeps clear of other models alone. */
export function copyOnFreeGround({ registry }: State, level: Level, model: PropModel, near: Place): Prop {
  const { radiusMeters, stepMeters, isApart } = searchFor(level, model);
  const isClearOfProps = clearanceAmong(level, level.placement.props, radiusMeters);
  const things = thingsIn(registry.things, level).map(({ item }) => stanceOf(item));
  const isFree = (place: Place): boolean =>
    isGoodGround(level.terrain, place) &&
    things.every((thing) => distanceBetween(thing, place) > radiusMeters + THING_METERS) &&
    isClearOfProps(place);
  const place =
    nearestPlace(near, stepMeters, isFree) ??
    nearestPlace(near, stepMeters, (candidate) => isOnLevel(level.terrain, candidate) && isApart(candidate)) ??
    nearestPlace(near, 4 * stepMeters, isApart);
  return copyAt(model, place ?? near);
}

/** A copy to stand in: level, and just clear of the highest ground under it. It gives way to other models alone. */
export function copyAsScenery(level: Level, model: PropModel, near: Place): Prop {
  const { stepMeters, isApart } = searchFor(level, model);
  const { x, z } = nearestPlace(near, stepMeters, (place) => isOnLevel(level.terrain, place) && isApart(place)) ?? near;
  const size = sizeMetersOf(model);
  const heights = SAMPLE_SHARES.flatMap((east) =>
    SAMPLE_SHARES.map((south) => surfaceAt(level.terrain, { x: x + east * size.x, z: z + south * size.z })),
  );
  return { ...copyAt(model, { x, z }), fixedMeters: Math.max(...heights) + FLOOR_CLEARANCE_METERS };
}

/** Shows the whole of some unturned props, from above and a little to one side. */
export function frameCopies(store: Store, props: readonly Prop[]): void {
  const { terrain, placement } = store.getState().level;
  const corners = props.flatMap((prop) => {
    const { min, max } = shapeOf(placement, prop.kind);
    return [min, max].map(({ x, y, z }) => ({ x: prop.x + x, y: floorMetersOf(terrain, prop) + y, z: prop.z + z }));
  });
  const low = (axis: 'x' | 'y' | 'z'): number => Math.min(...corners.map((corner) => corner[axis]));
  const side = (axis: 'x' | 'y' | 'z'): number => Math.max(...corners.map((corner) => corner[axis])) - low(axis);
  const meters = 1.3 * length(side('x'), side('y'), side('z')) + 1;
  const middle = { x: low('x') + side('x') / 2, y: low('y') + side('y') / 3, z: low('z') + side('z') / 2 };
  const place = { x: middle.x + 0.35 * meters, z: middle.z + 0.87 * meters };
  const eye = { ...place, y: Math.max(middle.y + 0.35 * meters, surfaceAt(terrain, place) + 0.1 * meters) };
  leaveCloseUp(store);
  returnToEditing(store);
  updateUi(store, { camera: lookingAt(eye, middle), returnCamera: null });
}
