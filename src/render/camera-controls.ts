import { Vector3 } from 'three';
import { axesOf, directionOf, metersPerPixelAt, type CameraPose } from '../common/camera';
import { clamp, pointAlong, RADIANS_PER_DEGREE, wrapAngle, type Point } from '../common/maths';
import { aboveGround, cameraOf, depthOf, focusOf, isEditing, lensOf, nudgeTool, updateUi, type Store } from '../store';
import { pickGround, spanMetersOf, surfaceAt } from '../terrain/core';
import { followDrag } from '../ui/drag';
import type { Keyboard } from '../ui/keyboard';
import { rayThrough, wheelPixels, type ScreenPoint } from './pointer';
import { followGestures } from './pointer-gestures';

const DEGREES_PER_PIXEL = 0.25;
const TURN_DEGREES_PER_SECOND = 70;
const CLOSEST_METERS = 2;

const vectorOf = (point: Point): Vector3 => new Vector3().copy(point);

/** Swings the camera around a pivot, which keeps its place on the screen. */
export function orbited(pose: CameraPose, pivot: Point, byYawDegrees: number, byPitchDegrees: number): CameraPose {
  const pitchDegrees = clamp(pose.pitchDegrees + byPitchDegrees, -90, 60);
  const { x, y, z } = vectorOf(pose)
    .sub(pivot)
    .applyAxisAngle(vectorOf(axesOf(pose).right), (pitchDegrees - pose.pitchDegrees) * RADIANS_PER_DEGREE)
    .applyAxisAngle(new Vector3(0, 1, 0), -byYawDegrees * RADIANS_PER_DEGREE)
    .add(pivot);
  return { x, y, z, yawDegrees: wrapAngle(pose.yawDegrees + byYawDegrees, 360), pitchDegrees };
}

/** Wires the editor's camera to pointer, fingers and wheel. Returns what moves it by the held keys, once a frame. */
export function addCameraControls(
  canvas: HTMLCanvasElement,
  store: Store,
  keyboard: Keyboard,
): (seconds: number) => void {
  const pose = (): CameraPose => cameraOf(store.getState());
  const isInUse = (): boolean => isEditing(store.getState());
  const moveTo = (camera: CameraPose): void =>
    updateUi(store, { camera: aboveGround(store.getState().level.terrain, camera) });

  function pivotAt(point: ScreenPoint): Point {
    const state = store.getState();
    return pickGround(state.level.terrain, ...rayThrough(canvas, state, point)) ?? focusOf(state);
  }

  /** The ground follows the pointer, at the scale that it has at the pivot. */
  function pan(pivot: Point, rightPixels: number, downPixels: number): void {
    const from = pose();
    const { fovDegrees } = lensOf(store.getState());
    const metersPerPixel = metersPerPixelAt(
      Math.max(depthOf(from, pivot), CLOSEST_METERS),
      fovDegrees,
      canvas.clientHeight,
    );
    const foreshortening = Math.max(Math.abs(axesOf(from).forward.y), 0.35);
    const sideways = pointAlong(from, axesOf(from).right, -rightPixels * metersPerPixel);
    moveTo({
      ...from,
      ...pointAlong(sideways, directionOf(from.yawDegrees, 0), (downPixels * metersPerPixel) / foreshortening),
    });
  }

  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener('pointerdown', (press) => {
    if (!isInUse() || (press.button === 0 && !press.altKey)) return;
    // Keeps the middle button from starting the browser's own scrolling.
    press.preventDefault();
    const pivot = pivotAt(press);
    const pans = press.button === 1 || press.shiftKey;
    let last = press;
    followDrag(canvas, press, (event) => {
      const right = event.clientX - last.clientX;
      const down = event.clientY - last.clientY;
      last = event;
      if (pans) pan(pivot, right, down);
      else moveTo(orbited(pose(), pivot, right * DEGREES_PER_PIXEL, -down * DEGREES_PER_PIXEL));
    });
  });

  /** Multiplies the distance to the ground at a place on the screen. */
  function zoom(at: ScreenPoint, factor: number): void {
    const from = pose();
    const meters = vectorOf(from).distanceTo(pivotAt(at));
    const farthestMeters = 6 * spanMetersOf(store.getState().level.terrain) + 100;
    const wantedMeters = clamp(meters * factor, Math.min(meters, CLOSEST_METERS), Math.max(meters, farthestMeters));
    moveTo({ ...from, ...pointAlong(from, rayThrough(canvas, store.getState(), at)[1], meters - wantedMeters) });
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    if (event.shiftKey) nudgeTool(store, 'sizeParamId', (meters) => meters * Math.exp(-0.0015 * wheelPixels(event)));
    if (!isInUse() || event.shiftKey) return;
    // A trackpad's pinch arrives as a small wheel movement with Ctrl.
    zoom(event, Math.exp(clamp(wheelPixels(event) * (event.ctrlKey ? 0.01 : 0.0015), -0.5, 0.5)));
  }
  canvas.addEventListener('wheel', onWheel, { passive: false });

  followGestures(canvas, (start) => {
    if (!isInUse()) return undefined;
    const pivot = pivotAt(start);
    return ({ centre, rightPixels, downPixels, scale, clockwiseDegrees, fingerCount }) => {
      if (fingerCount > 2) {
        moveTo(orbited(pose(), pivot, rightPixels * DEGREES_PER_PIXEL, -downPixels * DEGREES_PER_PIXEL));
        return;
      }
      pan(pivot, rightPixels, downPixels);
      // The ground turns with the fingers, so the camera goes the other way.
      moveTo(orbited(pose(), pivot, -clockwiseDegrees, 0));
      zoom(centre, 1 / scale);
    };
  });

  return (seconds) => {
    const ahead = keyboard.axis('KeyW', 'KeyS');
    const right = keyboard.axis('KeyD', 'KeyA');
    const up = keyboard.axis('KeyE', 'KeyQ');
    const turn = keyboard.axis('ArrowRight', 'ArrowLeft');
    const tilt = keyboard.axis('ArrowUp', 'ArrowDown');
    if (!isInUse() || ![ahead, right, up, turn, tilt].some(Boolean)) return;
    const from = pose();
    const altitudeMeters = Math.max(from.y - surfaceAt(store.getState().level.terrain, from), 0);
    const meters = (12 + 1.2 * altitudeMeters) * (keyboard.isShiftHeld() ? 3 : 1) * seconds;
    const moved = pointAlong(
      pointAlong(from, directionOf(from.yawDegrees, 0), ahead * meters),
      axesOf(from).right,
      right * meters,
    );
    const raised = { ...from, ...moved, y: from.y + up * meters * 0.7 };
    moveTo(orbited(raised, raised, turn * TURN_DEGREES_PER_SECOND * seconds, tilt * TURN_DEGREES_PER_SECOND * seconds));
  };
}
