// Which materials show at a pixel, and the sum of their colours. It follows view/ground-look.ts.
import { clamp, length, lerp, smoothstep } from '../../../common/maths';
import { fillByRules } from '../cover';
import { STEEP_TILE } from '../materials/ground-colour';
import { limitsOf } from '../materials/limits';
import { linearOfHex, type Rgb } from '../materials/linear-colour';
import type { GroundMaterial } from '../materials/material';
import { materialsOf } from '../materials/stock';
import { textureColourAt } from '../materials/texture';
import { MATERIALS } from '../paint';
import type { Terrain } from '../terrain';
import type { GroundPoint } from './ground-point';
import { softStep } from './pixel-grid';
import type { VertexBlock, VertexValues } from './vertex-block';

const ROCK = MATERIALS.indexOf('rock');
/** Below this steepness, rock's facets have no say in where materials lie. */
const MIN_FACET_STEEPNESS = 0.08;
/** A Warcraft cliff tile turns to rock at this steepness. */
const STEEP_CLIFF_TILE = 0.06;

/** One is filled again for each pixel. */
export class MaterialBlend {
  /** Linear, before any pattern or tone. */
  readonly colour = new Float64Array(3);
  turfShare = 0;
  rockShare = 0;
  snowShare = 0;
  paintedShare = 0;
  /** With the rock's facets and the noise that makes borders ragged. */
  steepness = 0;

  readonly #terrain: Terrain;
  readonly #block: VertexBlock;
  readonly #rules: ReturnType<typeof limitsOf>;
  readonly #materials: readonly GroundMaterial[];
  readonly #colours: readonly Rgb[];
  readonly #shares = new Float64Array(MATERIALS.length);

  constructor(terrain: Terrain, block: VertexBlock) {
    this.#terrain = terrain;
    this.#block = block;
    this.#rules = limitsOf(terrain.shading);
    this.#materials = materialsOf(terrain.shading);
    this.#colours = this.#materials.map(({ colour }) => linearOfHex(colour));
  }

  fillAt(point: GroundPoint): void {
    const { paint, tiles, tints } = this.#block;
    const shares = this.#shares;
    this.colour.fill(0);
    this.turfShare = 0;
    this.rockShare = 0;
    this.snowShare = 0;
    this.steepness = raggedSteepnessOf(point);
    // The rules' borders are soft enough for vertices. Pixels that are finer than those get sharper ones.
    const softness = clamp(point.pixelMeters / this.#terrain.cellMeters, 0.2, 1);
    if (tiles || tints) {
      shares.fill(0);
    } else {
      const altitude = point.altitude + 0.05 * (point.edgeNoise + point.broadNoise);
      // A shore swells into beaches and thins out between them.
      const aboveWaterMeters =
        point.aboveWaterMeters + 0.8 * point.edgeNoise + clamp(4.5 * point.broadNoise, -0.9, 0.6);
      fillByRules(this.#rules, this.steepness, altitude, aboveWaterMeters, shares, softness);
    }
    this.paintedShare = paint ? this.#layPaint(paint, point) : 0;
    if (tiles) this.#addTile(tiles, point, 1 - this.paintedShare, 0.08 * softness);
    for (let index = 0; index < shares.length; index++) if (shares[index]! > 0) this.#addMaterial(index, point);
  }

  #colourOf(index: number, point: GroundPoint): Rgb {
    const { texture } = this.#materials[index]!;
    return texture ? textureColourAt(texture, point, point.pixelMeters) : this.#colours[index]!;
  }

  #addMaterial(index: number, point: GroundPoint): void {
    const { texture, pattern } = this.#materials[index]!;
    const share = this.#shares[index]!;
    const colour = this.#colourOf(index, point);
    for (let channel = 0; channel < 3; channel++) this.colour[channel]! += share * colour[channel]!;
    if (texture) return;
    if (pattern === 'turf') this.turfShare += share;
    if (pattern === 'rock') this.rockShare += share;
    if (pattern === 'snow') this.snowShare += share;
  }

  /** Returns how much the paint covers. Noise and then a high power let the strongest win along a ragged edge. */
  #layPaint(paint: VertexValues, point: GroundPoint): number {
    const shares = this.#shares;
    const painted = paint.blendAt(point.column, point.row);
    const raggedness = 0.5 * point.farClumps + 0.7 * point.nearClumps;
    let total = 0;
    for (let index = 0; index < painted.length; index++) total += painted[index]!;
    const cover = smoothstep(0.3, 0.52, total * (1 + 1.2 * raggedness));
    if (cover === 0) return 0;
    total = 0;
    for (let index = 0; index < painted.length; index++) {
      const strength = painted[index]! * (1 + (index % 2 === 0 ? raggedness : -raggedness));
      const cube = strength * strength * strength;
      painted[index] = cube * cube;
      total += cube * cube;
    }
    for (let index = 0; index < shares.length; index++)
      shares[index] = lerp(shares[index]!, painted[index]! / total, cover);
    return cover;
  }

  /** Green ground is turf and white ground snow. Cliffs have the rock's colour, but on a planet only where they were green. */
  #addTile(tiles: VertexValues, point: GroundPoint, share: number, borderWidth: number): void {
    const isPlanet = this.#terrain.colour !== undefined;
    const west = Math.floor(point.column);
    const south = Math.floor(point.row);
    const eastward = point.farClumps + 0.5 * point.nearClumps;
    const northward = point.smoothNoise;
    const cliffShare = isPlanet
      ? softStep(STEEP_TILE, this.steepness, borderWidth)
      : Math.round(tiles.blendAt(west, south)[3]!) * softStep(STEEP_CLIFF_TILE, this.steepness, borderWidth);
    // A Warcraft vertex holds its tile type up to a ragged border halfway to the next.
    const tile = isPlanet
      ? tiles.blendAt(point.column + 0.8 * eastward, point.row + 0.8 * northward)
      : tiles.blendAt(
          west + smoothstep(0.4, 0.6, point.column - west + 0.55 * eastward),
          south + smoothstep(0.4, 0.6, point.row - south + 0.55 * northward),
        );
    const greenness = smoothstep(1.05, 1.3, tile[1]! / Math.max(tile[0]!, tile[2]!, 1e-3));
    const recoloured = isPlanet ? cliffShare * greenness : cliffShare;
    const rock = this.#colourOf(ROCK, point);
    for (let channel = 0; channel < 3; channel++)
      this.colour[channel]! += share * lerp(tile[channel]!, 0.8 * rock[channel]!, recoloured);
    this.turfShare += share * (1 - cliffShare) * greenness;
    this.rockShare += share * cliffShare;
    this.snowShare += share * (1 - cliffShare) * smoothstep(0.5, 0.7, Math.min(tile[0]!, tile[2]!));
  }
}

/** On rocky slopes, grass and snow settle on the facets that face up. */
function raggedSteepnessOf(point: GroundPoint): number {
  const { normal, rockTilt } = point;
  const steepness = 1 - normal[1]!;
  const noise = 0.6 * Math.min(steepness, 0.2) * point.edgeNoise;
  if (steepness <= MIN_FACET_STEEPNESS) return steepness + noise;
  point.readRock();
  const share = 0.3 * smoothstep(MIN_FACET_STEEPNESS, 0.28, steepness);
  const up = normal[1]! + share * rockTilt[1]!;
  return 1 - up / length(normal[0]! + share * rockTilt[0]!, up, normal[2]! + share * rockTilt[2]!) + noise;
}
