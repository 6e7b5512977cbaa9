// Bakes any part of the ground into pictures without a GPU. A pixel depends only on its place and its size, so pictures
// that are baked side by side fit together.
import { clamp, length, lerp, smoothstep } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { PROMINENCE, roadColourAt, TONE } from '../materials/ground-colour';
import { displayedByteOf } from '../materials/linear-colour';
import { materialsOf } from '../materials/stock';
import { MATERIALS } from '../paint';
import { pathsOf } from '../stack/stack';
import type { Terrain } from '../terrain';
import { GroundPoint } from './ground-point';
import { MaterialBlend } from './material-blend';
import { PictureReader } from './picture-reader';
import { pixelMetersOf, softStep, type PixelGrid } from './pixel-grid';
import { metersOutsideRoads } from './road-distances';
import { vertexBlockUnder } from './vertex-block';

export type { PixelGrid } from './pixel-grid';

export interface BakedGround {
  /** Red, green and blue for each pixel, as displayed and before any light. */
  readonly colours: Uint8Array;
  /** The x, y and z of a unit vector for each pixel, on the level's axes. */
  readonly normals: Float32Array;
}

/** What turf is multiplied by, less 1, where it thins around rock and where it is worn beside a road. */
const THIN_TURF = [0.16, -0.04, 0.12] as const;
const WORN_TURF = [0.4, 0.08, 0.15] as const;
const VERGE_METERS = 2.4;

/** sRGB's curve is too slow to work out for each pixel. */
const CURVE = { steps: 8191 };
const displayedBytesOf = memoByIdentity(({ steps }: typeof CURVE) =>
  new Uint8Array(steps + 1).map((_, step) => displayedByteOf(step / steps)),
);

/** Multiplies the blend's colour by the tones and patterns. `canDry` is false where the ground has colours of its own. */
function shade(blend: MaterialBlend, point: GroundPoint, canDry: boolean): void {
  const { colour, turfShare, rockShare } = blend;
  // Turf is lush in hollows and by water, and dry on rises and heights. Paler drifts have a crisp and ragged border.
  const prominence = point.prominence - 0.7 * smoothstep(4.4, 1, point.aboveWaterMeters);
  const clumps = 1.2 * point.farClumps + 0.7 * point.nearClumps;
  const driftNoise = point.middleNoise + 0.35 * point.smoothNoise + 0.3 * point.farClumps + 0.1 * point.tone;
  const drift = 0.3 * (softStep(0.06, driftNoise, 0.05 + 0.05 * point.pixelMeters) - 0.33);
  const broadTone = Math.min(point.tone + PROMINENCE.turfTone * prominence, TONE.maxTurfTone);
  const turfTone = clamp(broadTone + 0.5 * point.convexity + 0.7 * point.middleNoise + clumps + drift, -1.4, 1.2);
  const onRise = smoothstep(TONE.dryRange[0], TONE.dryRange[1], prominence + point.tone + drift + 0.7 * clumps);
  const upland = smoothstep(TONE.uplandAltitudes[0], TONE.uplandAltitudes[1], point.altitude);
  const dryness = canDry ? Math.max(onRise, upland) : 0;
  const thinness = turfShare * smoothstep(0.1, 0.24, blend.steepness);
  const wetShade = lerp(0.7, 1, smoothstep(0, 0.22, point.aboveWaterMeters + 0.2 * point.edgeNoise));
  const hollowShade = lerp(0.8, 1, smoothstep(-0.35, 0, point.convexity));
  for (let channel = 0; channel < 3; channel++) {
    const turf = (1 + turfTone * TONE.turfSwing[channel]!) * lerp(1, TONE.dryTint[channel]!, dryness);
    const tone = lerp(1 + point.tone * TONE.otherSwing[channel]!, turf, turfShare);
    const rock = lerp(1, point.rockShade[channel]!, rockShare);
    colour[channel]! *= tone * rock * (1 + thinness * THIN_TURF[channel]!) * wetShade * hollowShade;
  }
}

/** Returns how much of the pixel the road covers. */
function layRoad(terrain: Terrain, blend: MaterialBlend, point: GroundPoint, outsideMeters: number): number {
  const ragged = outsideMeters + 0.35 + 0.7 * point.smoothNoise + 0.5 * point.farClumps + 0.68 * point.nearClumps;
  const cover = 1 - softStep(0, Math.max(ragged, outsideMeters - 0.15), point.pixelMeters);
  const wear = blend.turfShare * smoothstep(VERGE_METERS, -0.3, outsideMeters);
  const dirt = roadColourAt(materialsOf(terrain.shading)[MATERIALS.indexOf('dirt')]!, point, point.pixelMeters);
  const dirtShade = 1 + 0.22 * point.farClumps + 0.1 * point.tone;
  for (let channel = 0; channel < 3; channel++) {
    const verge = blend.colour[channel]! * (1 + wear * WORN_TURF[channel]!);
    blend.colour[channel] = lerp(verge, dirt[channel]! * dirtShade, cover);
  }
  return cover;
}

/** Bakes the pixels of a picture one at a time, in any order. It holds all the vertices under the picture at once. */
class PixelBaker {
  readonly colours: Uint8Array;
  readonly #terrain: Terrain;
  readonly #grid: PixelGrid;
  readonly #point: GroundPoint;
  readonly #blend: MaterialBlend;
  readonly #picture: PictureReader | undefined;
  readonly #canDry: boolean;
  readonly #roadReachMeters: number;
  readonly #outsideRoads: Float32Array | undefined;
  readonly #displayedBytes = displayedBytesOf(CURVE);
  /** How much of the rock's tilt shows at the pixel that was baked last. */
  #relief = 0;

  constructor(terrain: Terrain, grid: PixelGrid) {
    const pixelMeters = pixelMetersOf(grid);
    const block = vertexBlockUnder(terrain, grid);
    const paths = pathsOf(terrain);
    this.colours = new Uint8Array(3 * grid.width * grid.height);
    this.#terrain = terrain;
    this.#grid = grid;
    this.#point = new GroundPoint(terrain, block.shape, pixelMeters);
    this.#blend = new MaterialBlend(terrain, block);
    this.#picture = terrain.picture && new PictureReader(terrain.picture, block.tints!, grid);
    this.#canDry = !block.tiles;
    this.#roadReachMeters = VERGE_METERS + pixelMeters;
    this.#outsideRoads = paths.length > 0 ? metersOutsideRoads(paths, grid, this.#roadReachMeters) : undefined;
  }

  bake(column: number, row: number): void {
    const grid = this.#grid;
    const point = this.#point;
    const blend = this.#blend;
    const pixel = row * grid.width + column;
    point.moveTo(grid.west + column * grid.pixelWidthMeters, grid.north + row * grid.pixelHeightMeters);
    blend.fillAt(point);
    // Snow softens the rock under it, and is smooth where it lies deep.
    this.#relief = blend.rockShare + 0.8 * blend.snowShare * clamp(blend.steepness, 0, 0.4);
    if (this.#relief > 0) point.readRock();
    shade(blend, point, this.#canDry);
    this.#picture?.addTo(blend.colour, point, 1 - blend.paintedShare);
    const outsideMeters = this.#outsideRoads?.[pixel] ?? Infinity;
    if (outsideMeters < this.#roadReachMeters) this.#relief *= 1 - layRoad(this.#terrain, blend, point, outsideMeters);
    for (let channel = 0; channel < 3; channel++) {
      const step = Math.round(CURVE.steps * clamp(blend.colour[channel]!, 0, 1));
      this.colours[3 * pixel + channel] = this.#displayedBytes[step]!;
    }
  }

  /** Of the pixel that was baked last. */
  writeNormal(normals: Float32Array, at: number): void {
    const { normal, rockTilt } = this.#point;
    for (let axis = 0; axis < 3; axis++) normals[at + axis] = normal[axis]! + this.#relief * rockTilt[axis]!;
    const size = length(normals[at]!, normals[at + 1]!, normals[at + 2]);
    for (let axis = 0; axis < 3; axis++) normals[at + axis]! /= size;
  }
}

/** Bake a large level in tiles. */
export function bakeGround(terrain: Terrain, grid: PixelGrid): BakedGround {
  const baker = new PixelBaker(terrain, grid);
  const normals = new Float32Array(baker.colours.length);
  for (let row = 0, at = 0; row < grid.height; row++) {
    for (let column = 0; column < grid.width; column++, at += 3) {
      baker.bake(column, row);
      baker.writeNormal(normals, at);
    }
  }
  return { colours: baker.colours, normals };
}

/**
 * The colours alone, for a picture with even sides and very many pixels. Every other pixel of every other row is baked.
 * One between those is blended from its neighbours if no channel of theirs differs by more than `tolerance`, and is
 * baked too if one does. So borders stay sharp. A negative tolerance bakes every pixel.
 */
export function bakeColours(terrain: Terrain, grid: PixelGrid, tolerance: number): Uint8Array {
  // The last pixels need neighbours too.
  const width = grid.width + 1;
  const height = grid.height + 1;
  const baker = new PixelBaker(terrain, { ...grid, width, height });
  const { colours } = baker;

  /** `step` is how many bytes away its two neighbours are. */
  function fillBetween(column: number, row: number, step: number): void {
    const start = 3 * (row * width + column);
    for (let at = start; at < start + 3; at++) {
      if (Math.abs(colours[at - step]! - colours[at + step]!) > tolerance) {
        baker.bake(column, row);
        return;
      }
      colours[at] = (colours[at - step]! + colours[at + step]! + (column & 1)) >> 1;
    }
  }

  for (let row = 0; row < height; row += 2) {
    for (let column = 0; column < width; column += 2) baker.bake(column, row);
    for (let column = 1; column < width; column += 2) fillBetween(column, row, 3);
  }
  const picture = new Uint8Array(3 * grid.width * grid.height);
  for (let row = 0; row < grid.height; row++) {
    if (row % 2 === 1) for (let column = 0; column < grid.width; column++) fillBetween(column, row, 3 * width);
    picture.set(colours.subarray(3 * row * width, 3 * (row * width + grid.width)), 3 * row * grid.width);
  }
  return picture;
}
