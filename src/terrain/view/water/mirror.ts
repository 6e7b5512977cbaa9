// The land as one level of water mirrors it: the scene, drawn small from a camera as far below the water as the eye is above.
import {
  Color,
  Matrix4,
  PerspectiveCamera,
  Plane,
  Vector2,
  Vector3,
  Vector4,
  type IUniform,
  type Material,
  type Mesh,
  type Object3D,
} from 'three';
import { createDisplayTarget } from '../../../render/display-target';
import type { Stage } from '../../../render/stage';

const MAX_SIDE_PIXELS = 2560;
/** The picture goes on a little under the water, or ripples would show a line of sky along each shore. */
const OVERLAP_METERS = 0.15;
const NO_LEVEL_METERS = -1e9;
const FLIP_LEFT_AND_RIGHT = new Matrix4().makeScale(-1, 1, 1);

export interface Mirror {
  readonly uniforms: Record<string, IUniform>;
  /** Once a frame. `scale` is the share of the view's resolution. Without a level, nothing is mirrored. */
  aim(levelMeters: number | undefined, scale: number): void;
  /** For the water's `onBeforeRender`, when the frame's shadows are ready. Only the first call after `aim` draws. */
  readonly draw: () => void;
}

/** For what costs much to draw and is too fine to show in a reflection. */
export function leaveOutOfMirror(object: Object3D): void {
  object.userData.isLeftOutOfMirror = true;
}

/** The water has the sky by formula, and leaves out what is see-through, itself included. */
function isLeftOut(object: Object3D): boolean {
  if (object.userData.isLeftOutOfMirror === true) return true;
  const materials: Material[] = [(object as Partial<Mesh>).material ?? []].flat();
  return materials.length > 0 && materials.every(({ transparent, depthWrite }) => transparent || !depthWrite);
}

/** Tilts the near plane onto the water, as in Lengyel's oblique frustum. It costs the shaders nothing. */
function clipBelow(camera: PerspectiveCamera, meters: number): void {
  const { normal, constant } = new Plane(new Vector3(0, 1, 0), -meters).applyMatrix4(camera.matrixWorldInverse);
  const plane = new Vector4(normal.x, normal.y, normal.z, constant);
  const farCorner = new Vector4(Math.sign(plane.x), Math.sign(plane.y), 1, 1).applyMatrix4(
    camera.projectionMatrixInverse,
  );
  plane.multiplyScalar(2 / plane.dot(farCorner));
  const { elements } = camera.projectionMatrix;
  elements[2] = plane.x;
  elements[6] = plane.y;
  elements[10] = plane.z + 1;
  elements[14] = plane.w;
}

export function createMirror({ renderer, scene, camera }: Stage): Mirror {
  const target = createDisplayTarget(1);
  const below = new PerspectiveCamera();
  const mirrorMeters = { value: NO_LEVEL_METERS };
  const toMirror = { value: new Matrix4() };
  let isDue = false;

  function aim(levelMeters: number | undefined, scale: number): void {
    mirrorMeters.value = levelMeters ?? NO_LEVEL_METERS;
    isDue = levelMeters !== undefined;
    if (levelMeters === undefined) return;
    const size = renderer.getDrawingBufferSize(new Vector2());
    size.multiplyScalar(Math.min(scale, MAX_SIDE_PIXELS / Math.max(size.x, size.y))).ceil();
    target.setSize(size.x, size.y);
    below.copy(camera, false);
    // A second flip makes the reflection a rotation, so that the fronts of triangles stay their fronts.
    const reflection = new Matrix4().makeScale(1, -1, 1).setPosition(0, 2 * levelMeters, 0);
    reflection.multiply(camera.matrixWorld).multiply(FLIP_LEFT_AND_RIGHT);
    reflection.decompose(below.position, below.quaternion, below.scale);
    below.updateMatrixWorld();
    toMirror.value.multiplyMatrices(below.projectionMatrix, below.matrixWorldInverse);
    clipBelow(below, levelMeters - Math.min(OVERLAP_METERS, (camera.position.y - levelMeters) / 2));
  }

  function draw(): void {
    if (!isDue) return;
    isDue = false;
    const hidden: Object3D[] = [];
    scene.traverseVisible((object) => isLeftOut(object) && hidden.push(object));
    const outerTarget = renderer.getRenderTarget();
    const clearColour = renderer.getClearColor(new Color());
    const clearAlpha = renderer.getClearAlpha();
    const { autoUpdate } = renderer.shadowMap;

    for (const object of hidden) object.visible = false;
    renderer.shadowMap.autoUpdate = false;
    renderer.setRenderTarget(target);
    renderer.setClearColor(0, 0);
    renderer.render(scene, below);

    renderer.setRenderTarget(outerTarget);
    renderer.setClearColor(clearColour, clearAlpha);
    renderer.shadowMap.autoUpdate = autoUpdate;
    for (const object of hidden) object.visible = true;
  }

  return { uniforms: { mirrorMap: { value: target.texture }, mirrorMeters, toMirror }, aim, draw };
}
