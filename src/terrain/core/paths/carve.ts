// What paths do to one tile. Ramps and roads are graded first and rivers cut after them, so a road never dams a river.
import { clamp, lerp, smoothstep } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { cliffMetersOf } from '../cliffs';
import { TILE_VALUES } from '../layer';
import { coated } from '../paint';
import { DRY_METERS, MAX_HEIGHT_METERS, type Terrain } from '../terrain';
import { measureTile, memoByGrid, PAINT_FADE_CELLS, reachesTile, vergeMetersOf } from './footprint';
import { freeboardMetersOf, type Path } from './path';

/** What some paths together ask of one vertex. Heights leave out a Warcraft map's cliff steps. */
interface Cut {
  readonly slot: number;
  heightMeters: number;
  /** How far the ground moves to that height, from 0 to 1. */
  share: number;
  /** The sum of the weights with which the paths' heights were blended. */
  weight: number;
  /** How much of it is painted, from 0 to 1. */
  cover: number;
  waterMeters: number;
}

/** Where ramps or roads overlap, their heights blend. Where rivers do, the deeper bed wins. */
function cutsOf(paths: readonly Path[], terrain: Terrain, tile: number): Cut[] {
  const cuts: Cut[] = [];
  // For each vertex, its place in `cuts`, counted from 1.
  const numbers = new Uint16Array(paths.length > 0 ? TILE_VALUES : 0);
  const fadeMeters = PAINT_FADE_CELLS * terrain.cellMeters;
  for (const path of paths) {
    const vergeMeters = vergeMetersOf(path, terrain);
    for (const vertex of measureTile(path, terrain, tile)) {
      const { slot, outsideMeters, halfWidthMeters, nearestMeters, shoulderWeight } = vertex;
      if (numbers[slot] === 0) {
        cuts.push({ slot, heightMeters: nearestMeters, share: 0, weight: 0, cover: 0, waterMeters: DRY_METERS });
        numbers[slot] = cuts.length;
      }
      const cut = cuts[numbers[slot]! - 1]!;
      if (path.kind !== 'ramp') cut.cover = Math.max(cut.cover, smoothstep(fadeMeters, -fadeMeters, outsideMeters));

      const insideMeters = vergeMeters - outsideMeters;
      const isInside = insideMeters >= 0;
      if (!isInside && shoulderWeight === 0) continue;
      const share = isInside ? 1 : smoothstep(path.shoulderMeters, 0, -insideMeters);
      let heightMeters = isInside ? nearestMeters : vertex.shoulderSum / shoulderWeight;
      // The path whose middle is nearest counts for most, and a shoulder for next to nothing on another's surface.
      const inwardness = 1 + Math.max(insideMeters, 0) / terrain.cellMeters;
      const weight = (inwardness * inwardness * share) / (1.001 - share);
      if (path.kind === 'river' && isInside) {
        heightMeters -= path.depthMeters * smoothstep(0, 0.8 * halfWidthMeters, insideMeters);
        const isInAnother = cut.waterMeters > DRY_METERS;
        cut.heightMeters = isInAnother ? Math.min(cut.heightMeters, heightMeters) : heightMeters;
        cut.waterMeters = Math.max(cut.waterMeters, nearestMeters - freeboardMetersOf(path));
      } else if (weight > 0 && cut.waterMeters === DRY_METERS) {
        cut.weight += weight;
        cut.heightMeters = lerp(cut.heightMeters, heightMeters, weight / cut.weight);
      }
      cut.share = Math.max(cut.share, share);
    }
  }
  return cuts;
}

/** All that can be worked out for a tile without the ground, since a brush under a road carves it again at each dab. */
interface Carving {
  readonly graded: readonly Cut[];
  readonly rivers: readonly Cut[];
  /** For each of `rivers`, how much of it a road covers. */
  readonly roadCovers: readonly number[];
  paint(beneath: Uint32Array): Uint32Array;
  /** Keyed by the water beneath. Cliff steps are not in the key, as a map keeps them for as long as it keeps its paths. */
  readonly waters: WeakMap<Float32Array, Float32Array>;
}

function carvingOf(paths: readonly Path[], terrain: Terrain, tile: number): Carving {
  const near = paths.filter((path) => reachesTile(path, terrain, tile));
  const isRiver = ({ kind }: Path): boolean => kind === 'river';
  const graded = cutsOf(
    near.filter((path) => !isRiver(path)),
    terrain,
    tile,
  );
  const rivers = cutsOf(near.filter(isRiver), terrain, tile);
  const covers = new Map(rivers.length > 0 ? graded.map(({ slot, share }) => [slot, share]) : []);
  const paint = memoByIdentity((beneath: Uint32Array) => {
    if (near.every(({ kind }) => kind === 'ramp')) return beneath;
    const coats = beneath.slice();
    for (const { slot, cover } of graded) if (cover > 0) coats[slot] = coated(coats[slot]!, 'dirt', cover);
    for (const { slot, cover } of rivers) if (cover > 0) coats[slot] = coated(coats[slot]!, 'sand', cover);
    return coats;
  });
  return { graded, rivers, roadCovers: rivers.map(({ slot }) => covers.get(slot) ?? 0), paint, waters: new WeakMap() };
}

const carvingsOf = memoByGrid<readonly Path[], Map<number, Carving>>(() => new Map());

function carvedHeights({ graded, rivers, roadCovers }: Carving, beneath: Terrain, tile: number): Float32Array {
  const ground = beneath.heightMeters.tiles[tile]!;
  if (graded.length + rivers.length === 0) return ground;
  const lakes = beneath.waterMeters.tiles[tile]!;
  const cliffs = cliffMetersOf(beneath)?.tiles[tile];
  const heights = ground.slice();
  function movedToward({ slot, heightMeters, share }: Cut): number {
    const target = clamp(heightMeters + (cliffs ? cliffs[slot]! : 0), -MAX_HEIGHT_METERS, MAX_HEIGHT_METERS);
    return share === 1 ? target : lerp(heights[slot]!, target, share);
  }
  for (const cut of graded) heights[cut.slot] = movedToward(cut);
  for (const [index, cut] of rivers.entries()) {
    const { slot } = cut;
    const before = heights[slot]!;
    let meters = movedToward(cut);
    // A road keeps its height right up to the water, where a bridge can take over.
    if (cut.waterMeters === DRY_METERS && meters < before) meters = lerp(meters, before, roadCovers[index]!);
    // A river builds no banks in the lake that it runs into.
    const isFlooded = Math.max(beneath.seaMeters, lakes[slot]!) > ground[slot]!;
    heights[slot] = isFlooded ? Math.min(meters, before) : meters;
  }
  return heights;
}

function carvedWater({ rivers, waters }: Carving, beneath: Terrain, tile: number): Float32Array {
  const lakes = beneath.waterMeters.tiles[tile]!;
  if (rivers.length === 0) return lakes;
  if (!waters.has(lakes)) {
    const cliffs = cliffMetersOf(beneath)?.tiles[tile];
    const levels = lakes.slice();
    for (const { slot, waterMeters } of rivers) {
      if (waterMeters === DRY_METERS) continue;
      const level = clamp(waterMeters + (cliffs ? cliffs[slot]! : 0), -MAX_HEIGHT_METERS, MAX_HEIGHT_METERS);
      levels[slot] = Math.max(levels[slot]!, level);
    }
    waters.set(lakes, levels);
  }
  return waters.get(lakes)!;
}

export interface CarvedTile {
  readonly heights: Float32Array;
  readonly water: Float32Array;
  readonly paint: Uint32Array;
}

/** One tile of `beneath` with the paths in it. A layer that they leave alone keeps its tile. */
export function carveTile(beneath: Terrain, paths: readonly Path[], tile: number): CarvedTile {
  const carvings = carvingsOf(paths, beneath);
  if (!carvings.has(tile)) carvings.set(tile, carvingOf(paths, beneath, tile));
  const carving = carvings.get(tile)!;
  return {
    heights: carvedHeights(carving, beneath, tile),
    water: carvedWater(carving, beneath, tile),
    paint: carving.paint(beneath.paint.tiles[tile]!),
  };
}
