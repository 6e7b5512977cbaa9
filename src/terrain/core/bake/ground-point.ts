// What the bake knows about one pixel before it chooses materials. It follows view/ground-point.ts, as seen from afar.
import { clamp, length } from '../../../common/maths';
import { sin } from '../../../common/portable-maths';
import { TONE } from '../materials/ground-colour';
import { altitudeOf } from '../materials/limits';
import { columnAt, rowAt, type Terrain } from '../terrain';
import { patternsFor, type Patterns } from './pattern-reader';
import { softStep } from './pixel-grid';
import { SHAPE, type VertexValues } from './vertex-block';

/** How strongly the small stones show, as they do in the view from a hundred metres. */
const STONE_SHARE = 0.7;
const BED_CELLS = 6.5;

/** One is moved from pixel to pixel, since a picture has millions. */
export class GroundPoint {
  x = 0;
  y = 0;
  z = 0;
  column = 0;
  row = 0;
  readonly normal = new Float64Array(3);
  aboveWaterMeters = 0;
  /** Negative in hollows and positive on crests. */
  convexity = 0;
  /** The same over a wider stretch, from -1 to 1. */
  prominence = 0;
  altitude = 0;
  /** -1 in the darkest patches of the level and 1 in the lightest. */
  tone = 0;
  /** The patterns, around 0. */
  broadNoise = 0;
  middleNoise = 0;
  farClumps = 0;
  nearClumps = 0;
  smoothNoise = 0;
  /** Makes the borders between materials ragged. */
  edgeNoise = 0;
  /** `readRock` sets these two: what to add to the normal, and what to multiply the rock's colour by. */
  readonly rockTilt = new Float64Array(3);
  readonly rockShade = new Float64Array(3);

  readonly pixelMeters: number;
  readonly #terrain: Terrain;
  readonly #shape: VertexValues;
  readonly #patterns: Patterns;
  #hasRock = false;

  constructor(terrain: Terrain, shape: VertexValues, pixelMeters: number) {
    this.pixelMeters = pixelMeters;
    this.#terrain = terrain;
    this.#shape = shape;
    this.#patterns = patternsFor(terrain.cellMeters, pixelMeters);
  }

  moveTo(x: number, z: number): void {
    const terrain = this.#terrain;
    const patterns = this.#patterns;
    this.x = x;
    this.z = z;
    this.column = columnAt(terrain, x);
    this.row = rowAt(terrain, z);
    const shape = this.#shape.blendAt(this.column, this.row);
    const size = length(shape[SHAPE.eastSlope]!, shape[SHAPE.northSlope]!, 1);
    this.y = shape[SHAPE.meters]!;
    this.normal[0] = -shape[SHAPE.eastSlope]! / size;
    this.normal[1] = 1 / size;
    this.normal[2] = shape[SHAPE.northSlope]! / size;
    this.aboveWaterMeters = Math.min(shape[SHAPE.aboveWaterMeters]!, this.y - terrain.seaMeters);
    this.convexity = shape[SHAPE.convexity]!;
    this.prominence = shape[SHAPE.prominence]!;
    this.altitude = altitudeOf(terrain.shading, this.y);
    this.broadNoise = patterns.nearTone.at(x, z);
    this.middleNoise = patterns.middle.at(x, z);
    this.farClumps = patterns.farClumps.at(x, z);
    this.nearClumps = patterns.nearClumps.at(x, z);
    this.smoothNoise = patterns.smooth.at(x, z);
    this.tone = clamp(TONE.contrast * (this.broadNoise + patterns.farTone.at(x, z)), -1, 1);
    this.edgeNoise = 0.55 * this.middleNoise + 0.35 * this.farClumps + 0.2 * this.nearClumps;
    this.#hasRock = false;
  }

  /** It costs as much as all the rest, so it is worked out only where it is needed, and once. */
  readRock(): void {
    if (this.#hasRock) return;
    this.#hasRock = true;
    const { slabs, stones } = this.#patterns;
    const { normal, rockTilt, rockShade } = this;
    // The pattern lies on whichever of three planes faces the ground best.
    const eastFacing = Math.abs(normal[0]!) * (1 + 0.5 * this.edgeNoise);
    const isFromAbove = 0.55 * normal[1]! > Math.max(eastFacing, Math.abs(normal[2]!));
    const isFromEast = !isFromAbove && eastFacing > Math.abs(normal[2]!);
    const right = isFromEast ? this.z : this.x;
    const up = isFromAbove ? -this.z : this.y;
    const slab = (sheet: number): number => slabs[sheet]!.at(right, up, 0.05 * this.tone, 0.05 * this.broadNoise);
    const stone = (sheet: number): number => stones[sheet]!.at(right, up, 0.15 * this.tone, 0.15 * this.broadNoise);

    const upward = 2.6 * slab(1) + 1.5 * STONE_SHARE * stone(1);
    rockTilt.fill(0);
    rockTilt[isFromEast ? 2 : 0] = 2.6 * slab(0) + 1.5 * STONE_SHARE * stone(0);
    rockTilt[isFromAbove ? 2 : 1] = isFromAbove ? -upward : upward;

    const slabLightness = slab(2);
    const lightness = 0.75 * slabLightness + 0.45 * STONE_SHARE * stone(2) + 0.22 * rockTilt[1]!;
    const openness = (0.81 + 0.38 * slab(3)) * (1 - 0.55 * STONE_SHARE * (0.5 - stone(3)));
    const bedMeters = BED_CELLS * this.#terrain.cellMeters;
    const depthInBeds = (this.y + 0.09 * this.x) / bedMeters + 0.3 * this.tone + 0.7 * (slabLightness + 0.5);
    const beds = sin(2.1 * depthInBeds) + 0.7 * sin(5.3 * depthInBeds + 1);
    const bedWidth = 0.05 + (3 * this.pixelMeters) / bedMeters;
    const warmth = softStep(-0.6, beds, bedWidth) + softStep(0.55, beds, bedWidth) - 1;
    const shade = 1.04 * openness * (1 + lightness + 0.45 * this.convexity);
    rockShade[0] = shade * (1 + 0.15 * warmth);
    rockShade[1] = shade * (1 + 0.1 * warmth);
    rockShade[2] = shade * (1 + 0.03 * warmth);
  }
}
