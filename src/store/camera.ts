import { floorAt, isHiddenAt, ONI_FRUSTUM } from '../atmosphere/core';
import { axesOf, directionOf, dot, halfViewSlope, lookingAt, type CameraPose } from '../common/camera';
import { length, pointAlong, type Place, type Point } from '../common/maths';

import { ovalRoute } from '../common/route';
import { boomOf, chaseCamera } from '../mounts/core';
import {
  clampToLevel,
  groundAt,
  halfExtentOf,
  isInSight,
  layerStatistics,
  pickGround,
  surfaceAt,
  type Terrain,
} from '../terrain/core';
import { blendOf } from './between-ticks';
import type { Level } from './level';
import { lookOf } from './look';
import { notify, updateUi, type State, type Store } from './store';
import { isEditing } from './ui-state';

/** Enough for the near plane's corners, at 0.4 m, to stay out of the ground. */
const CLEARANCE_METERS = 0.6;
export const EYE_METERS = 1.7;
const OVERVIEW_PITCH_DEGREES = -42;
/** The panels cover the view's right side, so framing aims at the free part. */
export const FREE_WIDTH_SHARE = 0.74;

export function aboveGround(terrain: Terrain, pose: CameraPose): CameraPose {
  const around = ovalRoute(pose, CLEARANCE_METERS, CLEARANCE_METERS);
  const floorMeters = Math.max(...[pose, ...around].map((place) => groundAt(terrain, place))) + CLEARANCE_METERS;
  return pose.y >= floorMeters ? pose : { ...pose, y: floorMeters };
}

/** The camera in effect. It is lifted out of the ground on every read, so rising ground cannot bury it either. */
export function cameraOf(state: State): CameraPose {
  const { level, sim, ui } = state;
  const pose = ui.mode === 'ride' ? chaseCamera(level.terrain, boomOf(sim.mount, blendOf(state))) : ui.camera;
  return aboveGround(level.terrain, pose);
}

/** What the picture is drawn from: the camera, or a place beside it from which its frustum shows. */
export function viewpointOf(state: State): { pose: CameraPose; fovDegrees: number } {
  const camera = cameraOf(state);
  const { isOutside, outsideMeters } = state.ui.atmosphere;
  if (!isOutside) return { pose: camera, fovDegrees: lookOf(state).fovDegrees };
  const middle = pointAlong(camera, axesOf(camera).forward, 0.5 * outsideMeters);
  const aim = { yawDegrees: camera.yawDegrees + 62, pitchDegrees: -34 };
  // The drawer covers the bottom of the view, so the frustum is put above its middle.
  const eye = pointAlong(middle, directionOf(aim.yawDegrees - 6, aim.pitchDegrees + 5), -1.45 * outsideMeters);
  return { pose: aboveGround(state.level.terrain, { ...eye, ...aim }), fovDegrees: ONI_FRUSTUM.fovDegrees };
}

function centreOf(terrain: Terrain): Point {
  return { x: 0, y: layerStatistics(terrain.heightMeters).mean, z: 0 };
}

/** The ground in the middle of the view, or else the level's ground nearest to where the camera looks. */
export function focusOf(state: State): Point {
  const { terrain } = state.level;
  const camera = cameraOf(state);
  const { forward } = axesOf(camera);
  const hit = pickGround(terrain, camera, forward);
  if (hit) return hit;
  const centre = centreOf(terrain);
  const place = clampToLevel(terrain, pointAlong(camera, forward, length(camera.x, camera.y - centre.y, camera.z)));
  return { ...place, y: groundAt(terrain, place) };
}

export function depthOf(camera: CameraPose, { x, y, z }: Point): number {
  return dot({ x: x - camera.x, y: y - camera.y, z: z - camera.z }, axesOf(camera).forward);
}

/** The corners of the box around the terrain. */
export function cornersOf(terrain: Terrain): Point[] {
  const half = halfExtentOf(terrain);
  const { min, max } = layerStatistics(terrain.heightMeters);
  return [-half.x, half.x].flatMap((x) => [-half.z, half.z].flatMap((z) => [min, max].map((y) => ({ x, y, z }))));
}

function overviewOf(state: State): CameraPose {
  const { level, ui } = state;
  const centre = centreOf(level.terrain);
  const aim = { ...centre, yawDegrees: 0, pitchDegrees: OVERVIEW_PITCH_DEGREES };
  const { right, up, forward } = axesOf(aim);
  const upSlope = halfViewSlope(lookOf(state).fovDegrees);
  const rightSlope = upSlope * ui.aspect;
  const shift = 1 - FREE_WIDTH_SHARE;
  const distances = cornersOf(level.terrain).map((corner) => {
    const offset = { ...corner, y: corner.y - centre.y };
    const across = (Math.abs(dot(offset, right)) / rightSlope - dot(offset, forward)) / FREE_WIDTH_SHARE;
    return Math.max(across, Math.abs(dot(offset, up)) / (upSlope * 0.86) - dot(offset, forward));
  });
  const meters = Math.max(...distances, 4 * CLEARANCE_METERS);
  return { ...aim, ...pointAlong(pointAlong(centre, forward, -meters), right, meters * rightSlope * shift * 0.8) };
}

/** Shows the whole level, north up. If the level's fog or far plane would hide it, goes to clear view and says so. */
export function frameLevel(store: Store): void {
  const state = store.getState();
  const look = lookOf(state);
  const { terrain } = state.level;
  const camera = overviewOf(state);
  updateUi(store, { camera, returnCamera: null, mode: state.ui.editMode });
  if (state.ui.clearView || !cornersOf(terrain).some((corner) => isHiddenAt(look, depthOf(camera, corner), 0.7)))
    return;
  updateUi(store, { clearView: true });
  notify(store, 'info', 'Now in clear view: fog or the far plane would hide the level. V goes back.');
}

/** Where game view would show nothing but fog, brings the camera down to eye height. */
export function descendIfFogbound(store: Store): void {
  const state = store.getState();
  const look = lookOf(state);
  const { terrain } = state.level;
  const camera = cameraOf(state);
  const focus = focusOf(state);
  const lowest = pickGround(terrain, camera, directionOf(camera.yawDegrees, camera.pitchDegrees - look.fovDegrees / 2));
  const isFogbound = [focus, lowest ?? focus].every((point) => isHiddenAt(look, depthOf(camera, point), 0.9));
  if (isFogbound) comeDownToEyeHeight(store, 'From up there it was all fog');
}

/** The ground or the water, or the scenery's floor where that is higher. */
export function footingIn({ terrain, atmosphere: { scenery } }: Level, place: Place): number {
  return Math.max(surfaceAt(terrain, place), (scenery && floorAt(scenery, place)) ?? -Infinity);
}

/** To where the camera looks, unless it is down already or follows the mount. */
export function comeDownToEyeHeight(store: Store, why: string): void {
  const state = store.getState();
  const camera = cameraOf(state);
  const focus = focusOf(state);
  if (!isEditing(state.ui) || camera.y - footingIn(state.level, camera) < 2 * EYE_METERS) return;
  const y = footingIn(state.level, focus) + EYE_METERS;
  updateUi(store, { camera: { ...focus, y, yawDegrees: camera.yawDegrees, pitchDegrees: 0 }, returnCamera: camera });
  notify(store, 'info', `${why}, so the camera came down to eye height. B takes it back.`);
}

/** Brings the camera near a thing, in front of it if the ground allows, and otherwise wherever it can be seen from. */
export function lookAt(store: Store, target: Point, headingDegrees: number, meters: number): void {
  const { terrain } = store.getState().level;
  const eyes = [14, 40].flatMap((pitch) =>
    [-40, 40, -120, 120].map((turn) => pointAlong(target, directionOf(headingDegrees + turn, pitch), meters)),
  );
  const eye = eyes.find((from) => from.y > groundAt(terrain, from) && isInSight(terrain, from, target));
  updateUi(store, {
    camera: lookingAt(eye ?? { ...target, y: target.y + meters }, target),
    mode: store.getState().ui.editMode,
  });
}

export function returnCamera(store: Store): void {
  const camera = store.getState().ui.returnCamera;
  if (camera) updateUi(store, { camera, returnCamera: null, clearView: true });
}
