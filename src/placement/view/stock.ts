// Draws the trees and rocks that can be seen or can cast a shadow into view, each in the detail that its size on screen needs.
import { Frustum, Matrix4, type IUniform, type PerspectiveCamera, type Vector3 } from 'three';
import { clamp, length } from '../../common/maths';
import { haveSameItems } from '../../common/memo';
import type { Frame, Stage } from '../../render/stage';
import type { Quality } from '../../store';
import { PROP_KINDS, STOCK, STOCK_DETAILS, stockMeshOf, type Prop } from '../core';
import { StockBatch } from './stock-batch';
import { NOT_DRAWN, StockCopies } from './stock-copies';
import { COPY_FLOATS } from './stock-materials';

export type StockStage = Pick<Stage, 'scene' | 'camera' | 'canvas' | 'size' | 'daylight'>;

interface StockQuality {
  /** For each detail, how many CSS pixels a copy must measure to get it. One that is smaller than the last is left out. */
  readonly minPixels: readonly number[];
  /** Past this, every copy counts as smaller than it is. */
  readonly maxTriangles: number;
}

export const STOCK_QUALITIES: Readonly<Record<Quality, StockQuality>> = {
  low: { minPixels: [220, 90, 42, 13, 2], maxTriangles: 25_000 },
  medium: { minPixels: [90, 36, 16, 7, 1], maxTriangles: 500_000 },
  high: { minPixels: [56, 20, 10, 5, 0.5], maxTriangles: 2_000_000 },
};

/** Leaves are fully out on a copy this many times the least size that has any. */
const FULL_LEAF_RATIO = 1.5;
/** Under a low sun, shadows count as no longer than this many times a tree's height. */
const MAX_SHADOW_HEIGHTS = 6;
/** Copies at this detail and coarser are too small on screen to hide anything, or to be seen to sway. */
const FIRST_TINY_DETAIL = 3;
const MIN_SIZE_FACTOR = 0.25;
const COARSEST = STOCK_DETAILS - 1;

/** A ball of this diameter, around the middle of a copy's height, holds all of it. */
const DIAMETERS = PROP_KINDS.map((kind) => Math.max(STOCK[kind].max.y + 1, 2 * STOCK[kind].max.x));

/** Fills `pixels` with each copy's size on screen, or 0 where neither it nor its shadow is in view. */
function measure(
  { kinds, floats }: StockCopies,
  camera: PerspectiveCamera,
  heightPixels: number,
  toSun: Vector3,
  pixels: Float32Array,
): void {
  const toClip = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  const shadowHeights = Math.min(1 / Math.max(toSun.y, 1e-3), MAX_SHADOW_HEIGHTS);
  const sides = new Frustum().setFromProjectionMatrix(toClip).planes.map(({ normal, constant }) => ({
    normal,
    constant,
    // How many diameters outside this side a copy's middle may be.
    margin: 0.5 + Math.max(0, -normal.dot(toSun) * shadowHeights),
  }));
  const pixelsPerRadian = (heightPixels * camera.projectionMatrix.elements[5]) / 2;
  const eye = camera.position;
  for (let index = 0; index < kinds.length; index++) {
    pixels[index] = 0;
    if (kinds[index] === NOT_DRAWN) continue;
    const at = index * COPY_FLOATS;
    const diameter = floats[at + 3]! * DIAMETERS[kinds[index]!]!;
    const x = floats[at]!;
    const y = floats[at + 1]! + 0.4 * diameter;
    const z = floats[at + 2]!;
    let isInView = true;
    for (let side = 0; isInView && side < sides.length; side++) {
      const { normal, constant, margin } = sides[side]!;
      isInView = normal.x * x + normal.y * y + normal.z * z + constant > -margin * diameter;
    }
    if (isInView) pixels[index] = (pixelsPerRadian * diameter) / length(x - eye.x, y - eye.y, z - eye.z);
  }
}

function detailFor(pixels: number, minPixels: readonly number[]): number {
  let detail = COARSEST;
  while (detail > 0 && pixels >= minPixels[detail - 1]!) detail--;
  return detail;
}

/** The factor on all sizes that keeps the triangles within the budget, or as near as MIN_SIZE_FACTOR allows. */
function shrinkToFit(kinds: Int8Array, pixels: Float32Array, { minPixels, maxTriangles }: StockQuality): number {
  const costs: number[] = [];
  function trianglesAt(factor: number): number {
    let triangles = 0;
    for (let index = 0; index < kinds.length; index++) {
      if (factor * pixels[index]! < minPixels[COARSEST]!) continue;
      const kind = kinds[index]!;
      const detail = detailFor(factor * pixels[index]!, minPixels);
      triangles += costs[kind * STOCK_DETAILS + detail] ??=
        stockMeshOf(PROP_KINDS[kind]!, 0, detail).indices.length / 3;
    }
    return triangles;
  }
  if (trianglesAt(1) <= maxTriangles) return 1;
  // A factor that moved in large steps would change the detail of many copies at once.
  let fitting = MIN_SIZE_FACTOR;
  for (let step = (1 - MIN_SIZE_FACTOR) / 2; step > 0.01; step /= 2)
    if (trianglesAt(fitting + step) <= maxTriangles) fitting += step;
  return fitting;
}

export type StockView = (frame: Frame, props: readonly Prop[], fades: boolean) => void;

export function createStockView(stage: StockStage, uniforms: Record<string, IUniform>): StockView {
  const { scene, camera, size, daylight } = stage;
  const copies = new StockCopies();
  /** By kind and detail. Each is made when a copy first needs it. */
  const batches: StockBatch[] = [];
  let pixels = new Float32Array(0);
  let shownView: unknown[] = [];

  function fillBatches(quality: StockQuality, heightPixels: number): void {
    const { kinds, floats } = copies;
    const { minPixels } = quality;
    if (pixels.length !== kinds.length) pixels = new Float32Array(kinds.length);
    measure(copies, camera, heightPixels, daylight.sunDirection, pixels);
    const factor = shrinkToFit(kinds, pixels, quality);
    for (let index = 0; index < kinds.length; index++) {
      if (pixels[index]! < minPixels[COARSEST]!) continue;
      const kind = kinds[index]!;
      const countedPixels = factor * pixels[index]!;
      const detail = detailFor(countedPixels, minPixels);
      const leafShare = clamp((countedPixels / minPixels[0]! - 1) / (FULL_LEAF_RATIO - 1), 0, 0.99);
      const slot = kind * STOCK_DETAILS + detail;
      batches[slot] ??= new StockBatch(scene, uniforms, PROP_KINDS[kind]!, detail);
      batches[slot].add(floats, index * COPY_FLOATS, leafShare);
    }
    batches.forEach((batch) => batch.upload());
  }

  return (frame, props, fades) => {
    const quality = STOCK_QUALITIES[frame.quality];
    const heightPixels = frame.isStill ? stage.canvas.height : size.y;
    const view = [
      quality,
      heightPixels,
      ...camera.matrixWorld.elements,
      ...camera.projectionMatrix.elements,
      ...daylight.sunDirection,
    ];
    if (copies.sync(frame.level.terrain, props) || !haveSameItems(view, shownView)) fillBatches(quality, heightPixels);
    shownView = view;
    batches.forEach((batch, slot) => {
      const isLarge = slot % STOCK_DETAILS < FIRST_TINY_DETAIL;
      batch.setFeatures({ SWAYS: !frame.preset.keepsScenery && isLarge, FADES: fades && isLarge });
    });
  };
}
