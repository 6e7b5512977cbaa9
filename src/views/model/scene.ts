// Each bookmark is a camera in an exported scene.
import { length } from '../../common/maths';
import { groupOf, vectorOf, type SceneNode } from '../../common/scene/description';
import { rotationLookingAlong } from '../../common/scene/rotations';
import { counted } from '../../common/text';
import { aboveGround, cornersOf, type SceneSource } from '../../store';
import type { Terrain } from '../../terrain/core';
import type { Bookmark } from '../core';

const NEAR_METERS = 0.4;

/** It stands where the view would put it, and sees past the whole level. */
function cameraNodeOf(terrain: Terrain, { name, camera, fovDegrees, isClearView }: Bookmark): SceneNode {
  const eye = aboveGround(terrain, camera);
  const reaches = cornersOf(terrain).map(({ x, y, z }) => length(x - eye.x, y - eye.y, z - eye.z));
  return {
    name,
    translation: vectorOf(eye),
    rotation: rotationLookingAlong(camera.yawDegrees, camera.pitchDegrees),
    camera: { fovDegrees, nearMeters: NEAR_METERS, farMeters: Math.ceil(2 * Math.max(...reaches)) },
    extras: { isClearView },
  };
}

export const VIEWS_SCENE: SceneSource = {
  contents: ({ views: { bookmarks } }) => (bookmarks.length > 0 ? [counted(bookmarks.length, 'camera')] : []),
  describe({ terrain, views }) {
    const cameras = views.bookmarks.map((bookmark) => cameraNodeOf(terrain, bookmark));
    return { nodes: groupOf('Cameras', cameras) };
  },
};
