import { axesOf, dot, tanHalfFov } from '../../../common/camera';
import { atan2Degrees } from '../../../common/portable-maths';
import { cameraOf, isLayingOut, lensOf, updateUi, type Store } from '../../../store';
import { groundAt, type Path } from '../../../terrain/core';

/** Heights in the window, from −1 at its bottom to 1 at its top. */
const CARD_TOP = -0.3;
const TOOLBAR_BOTTOM = 0.8;

/** Tilts the camera down until the points that the card would hide are above it, as far as the others stay in view. */
export function uncoverRoad(store: Store, road: Path): void {
  const state = store.getState();
  if (!isLayingOut(state)) return;
  const camera = cameraOf(state);
  const { right, up, forward } = axesOf(camera);
  const slope = tanHalfFov(lensOf(state).fovDegrees);
  const heights = road.points.flatMap((point) => {
    const offset = { x: point.x - camera.x, y: groundAt(state.level.terrain, point) - camera.y, z: point.z - camera.z };
    const halfHeight = slope * dot(offset, forward);
    const isInView =
      Math.abs(dot(offset, up)) < halfHeight && Math.abs(dot(offset, right)) < halfHeight * state.ui.aspect;
    return isInView ? dot(offset, up) / halfHeight : [];
  });
  if (heights.length === 0) return;
  const degreesAt = (height: number): number => atan2Degrees(height * slope, 1);
  const tiltDegrees = Math.min(
    degreesAt(CARD_TOP) - degreesAt(Math.min(...heights)),
    degreesAt(TOOLBAR_BOTTOM) - degreesAt(Math.max(...heights)),
    camera.pitchDegrees + 90,
  );
  if (tiltDegrees > 0) updateUi(store, { camera: { ...camera, pitchDegrees: camera.pitchDegrees - tiltDegrees } });
}
