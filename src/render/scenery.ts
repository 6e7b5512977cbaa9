import type { Object3D } from 'three';

/** Scenery looks the same for as long as the level, the view and the light do, so Low draws it once and keeps it. */
export function markAsScenery(object: Object3D): void {
  object.userData.isScenery = true;
}

export function isScenery(object: Object3D): boolean {
  return object.userData.isScenery === true;
}
