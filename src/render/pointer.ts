import { Vector3 } from 'three';
import { axesOf, metersPerPixelAt } from '../common/camera';
import type { Point } from '../common/maths';
import { cameraOf, type State } from '../store';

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
  const [pose, box] = [cameraOf(state), canvas.getBoundingClientRect()];
  const { right, up, forward } = axesOf(pose);
  const slopePerPixel = metersPerPixelAt(1, state.level.atmosphere.fovDegrees, box.height);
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
