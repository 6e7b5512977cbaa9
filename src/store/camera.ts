import { axesOf, directionOf, dot, tanHalfFov, lookingAt, type CameraPose } from '../common/camera';
import { length, pointAlong, type Place, type Point } from '../common/maths';
import { ovalRoute } from '../common/route';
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
import { isEditing, modeOf } from './modes';
import { notify } from './notices';
import type { State } from './state';
import { updateUi, type Store } from './store';

/** Enough for the near plane's corners, at 0.4 m, to stay out of the ground. */
const CLEARANCE_METERS = 0.6;
export const EYE_METERS = 1.7;
const OVERVIEW_PITCH_DEGREES = -42;
/** The panels cover the view's right side, so framing aims at the free part. */
export const FREE_WIDTH_SHARE = 0.74;

/** How much of the level the camera takes in, outside clear view. */
export interface Lens {
  /** From the bottom of the view to its top. */
  readonly fovDegrees: number;
  readonly nearMeters: number;
  readonly farMeters: number;
  /** From 0 for none to 1 for nothing but fog. */
  fogAt(depthMeters: number): number;
}

type Rgb = readonly [red: number, green: number, blue: number];

/** The level's sky and what it lights the ground with. Colours are as displayed. */
export interface Light {
  /** Toward the sun or the moon. */
  readonly direction: { readonly yawDegrees: number; readonly pitchDegrees: number };
  readonly sun: Rgb;
  readonly sunIntensity: number;
  readonly ambientAbove: Rgb;
  readonly ambientBelow: Rgb;
  readonly ambientIntensity: number;
  /** Multiplies the linear colour of what the lights do not reach. */
  readonly tint: Rgb;
  readonly horizon: Rgb;
  readonly middle: Rgb;
  readonly zenith: Rgb;
  readonly glow: Rgb;
  readonly cloudLit: Rgb;
  readonly cloudShaded: Rgb;
  /** How thick the air is, where 1 is a clear day. */
  readonly haze: number;
  /** These two run from 0 to 1. */
  readonly cloudCover: number;
  readonly stars: number;
}

export interface Viewpoint {
  readonly pose: CameraPose;
  readonly fovDegrees: number;
  /** Whether the picture reaches past the whole level, whatever the lens's far plane. */
  readonly seesAll: boolean;
}

const PLAIN_LENS: Lens = { fovDegrees: 45, nearMeters: 0.4, farMeters: Infinity, fogAt: () => 0 };
const GREY: Rgb = [0.8, 0.8, 0.8];
const PLAIN_LIGHT: Light = {
  direction: { yawDegrees: 245, pitchDegrees: 45 },
  sun: [1, 1, 1],
  sunIntensity: 3,
  ambientAbove: GREY,
  ambientBelow: [0.6, 0.6, 0.6],
  ambientIntensity: 1.5,
  tint: [1, 1, 1],
  horizon: GREY,
  middle: GREY,
  zenith: GREY,
  glow: [0, 0, 0],
  cloudLit: GREY,
  cloudShaded: GREY,
  cloudCover: 0,
  stars: 0,
  haze: 1,
};

export function lensOf(state: State): Lens {
  return state.registry.mechanics.find((mechanic) => 'lens' in mechanic)?.lens?.(state) ?? PLAIN_LENS;
}

export function lightOf({ registry, level }: Pick<State, 'registry' | 'level'>): Light {
  return registry.mechanics.find((mechanic) => 'light' in mechanic)?.light?.(level) ?? PLAIN_LIGHT;
}

/** Whether something at this depth is past the far plane, or at least this deep in fog. */
function isHiddenAt(lens: Lens, depthMeters: number, fogAmount: number): boolean {
  return depthMeters > lens.farMeters || lens.fogAt(depthMeters) >= fogAmount;
}

export function aboveGround(terrain: Terrain, pose: CameraPose): CameraPose {
  const around = ovalRoute(pose, CLEARANCE_METERS, CLEARANCE_METERS);
  const floorMeters = Math.max(...[pose, ...around].map((place) => groundAt(terrain, place))) + CLEARANCE_METERS;
  return pose.y >= floorMeters ? pose : { ...pose, y: floorMeters };
}

/** The camera in effect. It is lifted out of the ground on every read, so rising ground cannot bury it either. */
export function cameraOf(state: State): CameraPose {
  return aboveGround(state.level.terrain, modeOf(state).camera?.poseOf(state) ?? state.ui.camera);
}

/** What the picture is drawn from: the camera, unless a mechanic shows it from somewhere else. */
export function viewpointOf(state: State): Viewpoint {
  const pose = cameraOf(state);
  for (const mechanic of state.registry.mechanics) {
    const viewpoint = mechanic.viewpoint?.(state, pose);
    if (viewpoint) return viewpoint;
  }
  const { fovDegrees, farMeters } = lensOf(state);
  return { pose, fovDegrees, seesAll: state.ui.clearView || farMeters === Infinity };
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
  const upSlope = tanHalfFov(lensOf(state).fovDegrees);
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
  const lens = lensOf(state);
  const { terrain } = state.level;
  const camera = overviewOf(state);
  updateUi(store, { camera, returnCamera: null, mode: state.ui.editMode });
  if (state.ui.clearView || !cornersOf(terrain).some((corner) => isHiddenAt(lens, depthOf(camera, corner), 0.7)))
    return;
  updateUi(store, { clearView: true });
  notify(store, 'info', 'Now in clear view: fog or the far plane would hide the level. V goes back.');
}

/** Where game view would show nothing but fog, brings the camera down to eye height. */
export function descendIfFogbound(store: Store): void {
  const state = store.getState();
  const lens = lensOf(state);
  const { terrain } = state.level;
  const camera = cameraOf(state);
  const focus = focusOf(state);
  const lowest = pickGround(terrain, camera, directionOf(camera.yawDegrees, camera.pitchDegrees - lens.fovDegrees / 2));
  const isFogbound = [focus, lowest ?? focus].every((point) => isHiddenAt(lens, depthOf(camera, point), 0.9));
  if (isFogbound) comeDownToEyeHeight(store, 'From up there it was all fog');
}

/** The ground or the water, or a mechanic's floor where that is higher. */
export function footingIn({ registry, level }: State, place: Place): number {
  const floors = registry.mechanics.flatMap((mechanic) => mechanic.floorAt?.(level, place) ?? []);
  return Math.max(surfaceAt(level.terrain, place), ...floors);
}

/** To where the camera looks, unless it is down already or belongs to a mode. */
export function comeDownToEyeHeight(store: Store, why: string): void {
  const state = store.getState();
  const camera = cameraOf(state);
  const focus = focusOf(state);
  if (!isEditing(state) || camera.y - footingIn(state, camera) < 2 * EYE_METERS) return;
  const y = footingIn(state, focus) + EYE_METERS;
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
