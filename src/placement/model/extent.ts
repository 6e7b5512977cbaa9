// Where the selection is and how far it reaches. Panels and views ask at every frame, so the answers are kept.
import { axesOf, tanHalfFov } from '../../common/camera';
import { distanceBetween, length, pointAlong, type Place } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import {
  aboveGround,
  cameraOf,
  lensOf,
  routeOf,
  stanceOf,
  updateUi,
  type Level,
  type PlacedThing,
  type Store,
} from '../../store';
import { surfaceAt } from '../../terrain/core';
import { floorMetersOf, heightOf, reachOf } from '../core';
import { asBox } from './box';
import { asProp, isEditable } from './prop';

type Things = readonly PlacedThing[];

/** For a thing that has no shape here, such as a start. */
const BODY_METERS = 2;
const FRAMING_PITCH_DEGREES = -25;
/** The view's height, in radii of what is framed. */
const FRAMING_RADII = 4;

export const editableIn = memoByIdentity((things: Things): Things => things.filter(isEditable));
export const propsIn = memoByIdentity((things: Things): Things => things.filter(asProp));

/** The mean of where they stand, which turning and scaling about it leave where it is. */
export const middleOf = memoByIdentity((things: Things): Place => {
  const sum = { x: 0, z: 0 };
  for (const { item } of things) {
    const { x, z } = stanceOf(item);
    sum.x += x;
    sum.z += z;
  }
  return { x: sum.x / things.length, z: sum.z / things.length };
});

/** An upright cylinder around the middle. */
export interface Extent extends Place {
  readonly radiusMeters: number;
  /** The mean height of their feet. */
  readonly footMeters: number;
  readonly topMeters: number;
}

function extentOfThing({ terrain, placement }: Level, thing: PlacedThing): Omit<Extent, 'x' | 'z'> {
  const prop = asProp(thing);
  if (prop) {
    const footMeters = floorMetersOf(terrain, prop);
    return { radiusMeters: reachOf(placement, prop), footMeters, topMeters: footMeters + heightOf(placement, prop) };
  }
  const box = asBox(thing);
  const stance = stanceOf(thing.item);
  const footMeters = surfaceAt(terrain, stance);
  const routeMeters = routeOf(thing.item)?.map((point) => distanceBetween(point, stance)) ?? [];
  return {
    radiusMeters: box ? length(box.widthMeters, box.depthMeters) / 2 : Math.max(BODY_METERS, ...routeMeters),
    footMeters,
    topMeters: footMeters + (box?.heightMeters ?? BODY_METERS),
  };
}

const extentsOf = memoByIdentity((things: Things) =>
  memoByIdentity((level: Level): Extent => {
    const middle = middleOf(things);
    const whole = { ...middle, radiusMeters: 0, footMeters: 0, topMeters: -Infinity };
    for (const thing of things) {
      const { radiusMeters, footMeters, topMeters } = extentOfThing(level, thing);
      whole.radiusMeters = Math.max(whole.radiusMeters, distanceBetween(middle, stanceOf(thing.item)) + radiusMeters);
      whole.footMeters += footMeters / things.length;
      whole.topMeters = Math.max(whole.topMeters, topMeters);
    }
    return whole;
  }),
);

export function extentOf(level: Level, things: Things): Extent {
  return extentsOf(things)(level);
}

/** Brings the camera to the selection, from the side that it is on. False if nothing is selected. */
export function frameSelection(store: Store): boolean {
  const state = store.getState();
  const { level, ui } = state;
  if (ui.selection.length === 0) return false;
  const { x, z, radiusMeters, footMeters, topMeters } = extentOf(level, ui.selection);
  const { yawDegrees, pitchDegrees } = cameraOf(state);
  const aim = {
    x,
    y: (footMeters + topMeters) / 2,
    z,
    yawDegrees,
    pitchDegrees: Math.min(pitchDegrees, FRAMING_PITCH_DEGREES),
  };
  const sphereMeters = length(radiusMeters, (topMeters - footMeters) / 2);
  const meters = (FRAMING_RADII * sphereMeters) / (2 * tanHalfFov(lensOf(state).fovDegrees));
  const camera = aboveGround(level.terrain, { ...aim, ...pointAlong(aim, axesOf(aim).forward, -meters) });
  updateUi(store, { camera, returnCamera: null });
  return true;
}
