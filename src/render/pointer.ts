import { Vector2, Vector3 } from 'three';
import { axesOf, dot, metersPerPixelAt } from '../common/camera';
import type { Point } from '../common/maths';
import { viewpointOf, type State } from '../store';

/** Where a point behind the camera is said to be. */
export const OFF_SCREEN_PIXELS = 1e9;

export interface ScreenPoint {
  readonly clientX: number;
  readonly clientY: number;
}

/** From the store rather than the last drawn frame, so that it is right however slowly frames come. */
export function rayThrough(
  canvas: HTMLCanvasElement,
  state: State,
  { clientX, clientY }: ScreenPoint,
): [origin: Point, direction: Point] {
  const { pose, fovDegrees } = viewpointOf(state);
  const box = canvas.getBoundingClientRect();
  const { right, up, forward } = axesOf(pose);
  const slopePerPixel = metersPerPixelAt(1, fovDegrees, box.height);
  const direction = new Vector3()
    .copy(forward)
    .addScaledVector(new Vector3().copy(right), (clientX - box.left - box.width / 2) * slopePerPixel)
    .addScaledVector(new Vector3().copy(up), (box.top + box.height / 2 - clientY) * slopePerPixel);
  return [pose, direction.normalize()];
}

/** Wheel movement in pixels. With Shift held, some systems send it as a sideways scroll. */
export function wheelPixels({ deltaX, deltaY, deltaMode, shiftKey }: WheelEvent): number {
  return (deltaY || (shiftKey ? deltaX : 0)) * (deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
}

/** The inverse of `rayThrough`, for one state. A point behind the camera is far off the screen. */
export function projectorOf(canvas: HTMLCanvasElement, state: State): (point: Point) => Vector2 {
  const { pose, fovDegrees } = viewpointOf(state);
  const box = canvas.getBoundingClientRect();
  const { right, up, forward } = axesOf(pose);
  const slopePerPixel = metersPerPixelAt(1, fovDegrees, box.height);
  return (point) => {
    const offset = new Vector3().copy(point).sub(pose);
    const metersPerPixel = dot(offset, forward) * slopePerPixel;
    if (metersPerPixel <= 0) return new Vector2(OFF_SCREEN_PIXELS, OFF_SCREEN_PIXELS);
    return new Vector2(
      box.left + box.width / 2 + dot(offset, right) / metersPerPixel,
      box.top + box.height / 2 - dot(offset, up) / metersPerPixel,
    );
  };
}
