// A small picture of a kind of prop, drawn by the stage's own renderer.
import {
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  OrthographicCamera,
  Scene,
  SRGBColorSpace,
  Vector3,
  WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';
import { createSurfaceMaterial } from '../../render/materials';
import { modelOf, shapeOf, type Placement, type PropKind, type PropShape } from '../core';
import { BUILT_IN_FINISH, disposeFinishes, loadFinishes, plainFinishOf } from './finishes';
import { builtInPieces, modelPieces } from './geometry';

export const THUMBNAIL_PIXELS = 128;
/** From the front, the side and a little above. */
const TOWARD_CAMERA = new Vector3(1, 0.6, 1.15).normalize();
const MARGIN = 1.04;
const MAX_SAMPLED_VERTICES = 5000;

/** It is fitted to the vertices, since a bounding box that is seen from a corner is mostly empty. */
function cameraFor({ min, max }: PropShape, positions: ArrayLike<number>, metersPerUnit: number): OrthographicCamera {
  const middle = new Vector3().addVectors(min, max).divideScalar(2 * metersPerUnit);
  const diagonal = new Vector3().subVectors(max, min).length() / metersPerUnit;
  const camera = new OrthographicCamera();
  camera.position.copy(middle).addScaledVector(TOWARD_CAMERA, diagonal);
  camera.lookAt(middle);
  camera.updateMatrixWorld();
  const low = new Vector3().setScalar(Infinity);
  const high = new Vector3().setScalar(-Infinity);
  const vertex = new Vector3();
  for (let at = 0; at < positions.length; at += 3 * Math.ceil(positions.length / 3 / MAX_SAMPLED_VERTICES)) {
    vertex.fromArray(positions, at).applyMatrix4(camera.matrixWorldInverse);
    low.min(vertex);
    high.max(vertex);
  }
  const half = (MARGIN * Math.max(high.x - low.x, high.y - low.y)) / 2;
  const { x, y } = low.lerp(high, 0.5);
  Object.assign(camera, {
    left: x - half,
    right: x + half,
    bottom: y - half,
    top: y + half,
    near: 0,
    far: 2 * diagonal,
  });
  camera.updateProjectionMatrix();
  return camera;
}

async function photograph(renderer: WebGLRenderer, subject: Group, camera: OrthographicCamera): Promise<ImageData> {
  const sun = new DirectionalLight(0xfff4e0, 2);
  sun.position.set(0.4, 1, 0.9);
  const scene = new Scene().add(subject, sun, new HemisphereLight(0xffffff, 0x8a8a8a, 1.5));
  const target = new WebGLRenderTarget(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS, { colorSpace: SRGBColorSpace, samples: 4 });
  const clearAlpha = renderer.getClearAlpha();
  renderer.setRenderTarget(target);
  renderer.setClearAlpha(0);
  renderer.render(scene, camera);
  renderer.setRenderTarget(null);
  renderer.setClearAlpha(clearAlpha);
  const pixels = new Uint8Array(4 * THUMBNAIL_PIXELS ** 2);
  await renderer
    .readRenderTargetPixelsAsync(target, 0, 0, THUMBNAIL_PIXELS, THUMBNAIL_PIXELS, pixels)
    .finally(() => target.dispose());
  // WebGL gives the bottom row first.
  const image = new ImageData(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS);
  const rowBytes = 4 * THUMBNAIL_PIXELS;
  for (let at = 0; at < pixels.length; at += rowBytes)
    image.data.set(pixels.subarray(at, at + rowBytes), pixels.length - at - rowBytes);
  return image;
}

export async function thumbnailOf(renderer: WebGLRenderer, placement: Placement, kind: PropKind): Promise<ImageData> {
  const model = modelOf(placement, kind);
  const finishes = model ? await loadFinishes(model.content) : [BUILT_IN_FINISH];
  const pieces = model ? modelPieces(model.content).whole : builtInPieces(kind);
  const meshes = pieces.map(({ geometry, material }) => {
    const mesh = new Mesh(geometry, createSurfaceMaterial(finishes[material] ?? plainFinishOf(model!.content)));
    mesh.frustumCulled = false;
    return mesh;
  });
  const positions = pieces[0]!.geometry.getAttribute('position').array;
  try {
    return await photograph(
      renderer,
      new Group().add(...meshes),
      cameraFor(shapeOf(placement, kind), positions, model?.metersPerUnit ?? 1),
    );
  } finally {
    disposeFinishes(finishes);
    // A material that is disposed takes its program along, and the next thumbnail would have to compile that again.
    for (const { geometry } of meshes) geometry.dispose();
  }
}
