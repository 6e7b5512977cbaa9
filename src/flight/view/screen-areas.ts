// Where things are in the window, in CSS pixels, so that labels and cards can keep off them.
import { Box2, Vector2, Vector3 } from 'three';
import { metersPerPixelAt } from '../../common/camera';
import type { Point } from '../../common/maths';
import type { Stage } from '../../render/stage';

/** The size of a tag's letters, and how far its middle is from its point. They follow sketch.css. */
const TAG_LETTER = new Vector2(7, 16);
const TAG_RISE = { above: 16, below: -12 };
const HANDLE_SIZE = new Vector2(14, 14);

function depthMetersOf({ camera }: Stage, point: Point): number {
  return -new Vector3().copy(point).applyMatrix4(camera.matrixWorldInverse).z;
}

/** An area around a point of the scene. It is empty for a point behind the camera. */
function areaAround(stage: Stage, point: Point, sizePixels: Vector2): Box2 {
  if (depthMetersOf(stage, point) < stage.camera.near) return new Box2();
  const { x, y } = new Vector3().copy(point).project(stage.camera);
  return new Box2().setFromCenterAndSize(new Vector2((1 + x) / 2, (1 - y) / 2).multiply(stage.size), sizePixels);
}

export function handleArea(stage: Stage, point: Point): Box2 {
  return areaAround(stage, point, HANDLE_SIZE);
}

export function tagArea(stage: Stage, point: Point, text: string, side: keyof typeof TAG_RISE = 'above'): Box2 {
  const size = new Vector2(TAG_LETTER.x * (text.length + 1), TAG_LETTER.y);
  return areaAround(stage, point, size).translate(new Vector2(0, -TAG_RISE[side]));
}

export function bodyArea(stage: Stage, centre: Point, radiusMeters: number): Box2 {
  const metersPerPixel = metersPerPixelAt(Math.max(depthMetersOf(stage, centre), 1), stage.camera.fov, stage.size.y);
  return areaAround(stage, centre, new Vector2().setScalar((2 * radiusMeters) / metersPerPixel).max(HANDLE_SIZE));
}

export function elementArea(element: Element): Box2 {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return new Box2(new Vector2(left, top), new Vector2(right, bottom));
}

/** In square pixels. */
export function overlapOf(a: Box2, b: Box2): number {
  const { x, y } = a.clone().intersect(b).getSize(new Vector2());
  return x * y;
}
