// What paths do to one tile. Ramps and roads are graded first and rivers cut after them, so a road never dams a river.
import { clamp, lerp, smoothstep } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { cliffMetersOf } from '../cliffs';
import { TILE_VALUES } from '../layer';
import { coated, type Material } from '../paint';
import { DRY_METERS, MAX_HEIGHT_METERS, type Terrain } from '../terrain';
import { footprintOf, memoByGrid, PAINT_FADE_CELLS, reachesTile, vergeMetersOf } from './footprint';
import { freeboardMetersOf, type Path } from './path';

/** What some paths together ask of a tile, with an entry in each list for each vertex that they reach. */
interface Cuts {
  readonly count: number;
  readonly slots: Uint16Array;
  /** They leave out a Warcraft map's cliff steps. */
  readonly heightMeters: Float32Array;
  /** How far the ground moves to that height, from 0 to 1. */
  readonly shares: Float32Array;
  /** How much of the vertex is painted, from 0 to 1. */
  readonly covers: Float32Array;
  readonly waterMeters: Float32Array;
}

/** Where ramps or roads overlap, their heights blend. Where rivers do, the deeper bed wins. */
function cutsOf(paths: readonly Path[], terrain: Terrain, tile: number): Cuts {
  const footprints = paths.map((path) => footprintOf(path, terrain, tile));
  const capacity = Math.min(
    footprints.reduce((sum, { slots }) => sum + slots.length, 0),
    TILE_VALUES,
  );
  const slots = new Uint16Array(capacity);
  const heightMeters = new Float32Array(capacity);
  const shares = new Float32Array(capacity);
  const covers = new Float32Array(capacity);
  const waterMeters = new Float32Array(capacity).fill(DRY_METERS);
  const weights = new Float32Array(capacity);
  // For each vertex, its place in those lists, counted from 1. A path on its own meets no vertex twice.
  const numbers = paths.length > 1 ? new Uint16Array(TILE_VALUES) : undefined;
  const fadeMeters = PAINT_FADE_CELLS * terrain.cellMeters;
  let count = 0;
  for (const [pathIndex, path] of paths.entries()) {
    const footprint = footprints[pathIndex]!;
    const vergeMeters = vergeMetersOf(path, terrain);
    for (let index = 0; index < footprint.slots.length; index++) {
      const outsideMeters = footprint.outsideMeters[index]!;
      if (outsideMeters === Infinity) continue;
      const slot = footprint.slots[index]!;
      const at = numbers?.[slot] ? numbers[slot] - 1 : count;
      if (at === count) {
        slots[at] = slot;
        count++;
        if (numbers) numbers[slot] = count;
      }
      if (path.kind !== 'ramp') covers[at] = Math.max(covers[at]!, smoothstep(fadeMeters, -fadeMeters, outsideMeters));

      const insideMeters = vergeMeters - outsideMeters;
      const isInside = insideMeters >= 0;
      const shoulderWeight = footprint.shoulderWeights[index]!;
      if (!isInside && shoulderWeight === 0) continue;
      const share = isInside ? 1 : smoothstep(path.shoulderMeters, 0, -insideMeters);
      const meters = isInside ? footprint.nearestMeters[index]! : footprint.shoulderSums[index]! / shoulderWeight;
      const isInRiver = waterMeters[at]! > DRY_METERS;
      shares[at] = Math.max(shares[at]!, share);
      if (path.kind === 'river' && isInside) {
        const bedMeters =
          meters - path.depthMeters * smoothstep(0, 0.8 * footprint.halfWidthMeters[index]!, insideMeters);
        heightMeters[at] = isInRiver ? Math.min(heightMeters[at]!, bedMeters) : bedMeters;
        waterMeters[at] = Math.max(waterMeters[at]!, meters - freeboardMetersOf(path));
      } else if (share > 0 && !isInRiver) {
        // The path whose middle is nearest counts for most, and a shoulder for next to nothing on another's surface.
        const inwardness = 1 + Math.max(insideMeters, 0) / terrain.cellMeters;
        const weight = (inwardness * inwardness * share) / (1.001 - share);
        heightMeters[at] = lerp(heightMeters[at]!, meters, weight / (weights[at]! + weight));
        weights[at]! += weight;
      }
    }
  }
  return { count, slots, heightMeters, shares, covers, waterMeters };
}

function coat(paint: Uint32Array, { count, slots, covers }: Cuts, material: Material): void {
  for (let at = 0; at < count; at++) {
    if (covers[at]! > 0) paint[slots[at]!] = coated(paint[slots[at]!]!, material, covers[at]!);
  }
}

/** For each vertex of `rivers`, its share in `graded`. */
function sharesAt(rivers: Cuts, graded: Cuts): Float32Array {
  if (rivers.count === 0) return new Float32Array();
  const bySlot = new Float32Array(TILE_VALUES);
  for (let at = 0; at < graded.count; at++) bySlot[graded.slots[at]!] = graded.shares[at]!;
  return Float32Array.from(rivers.slots, (slot) => bySlot[slot]!);
}

/** All that can be worked out for a tile without the ground, since a brush under a road carves it again at each dab. */
interface Carving {
  readonly graded: Cuts;
  readonly rivers: Cuts;
  /** For each vertex of `rivers`, how far a road has moved it. */
  readonly roadShares: Float32Array;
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
  const paint = memoByIdentity((beneath: Uint32Array) => {
    if (near.every(({ kind }) => kind === 'ramp')) return beneath;
    const coats = beneath.slice();
    coat(coats, graded, 'dirt');
    coat(coats, rivers, 'sand');
    return coats;
  });
  return { graded, rivers, roadShares: sharesAt(rivers, graded), paint, waters: new WeakMap() };
}

const carvingsOf = memoByGrid<readonly Path[], Map<number, Carving>>(() => new Map());

function carvedHeights({ graded, rivers, roadShares }: Carving, beneath: Terrain, tile: number): Float32Array {
  const ground = beneath.heightMeters.tiles[tile]!;
  if (graded.count + rivers.count === 0) return ground;
  const lakes = beneath.waterMeters.tiles[tile]!;
  const cliffs = cliffMetersOf(beneath)?.tiles[tile];
  const heights = ground.slice();
  function movedToward({ slots, heightMeters, shares }: Cuts, at: number): number {
    const slot = slots[at]!;
    const target = clamp(heightMeters[at]! + (cliffs ? cliffs[slot]! : 0), -MAX_HEIGHT_METERS, MAX_HEIGHT_METERS);
    return shares[at] === 1 ? target : lerp(heights[slot]!, target, shares[at]!);
  }
  for (let at = 0; at < graded.count; at++) heights[graded.slots[at]!] = movedToward(graded, at);
  for (let at = 0; at < rivers.count; at++) {
    const slot = rivers.slots[at]!;
    const before = heights[slot]!;
    let meters = movedToward(rivers, at);
    // A road keeps its height right up to the water, where a bridge can take over.
    if (rivers.waterMeters[at] === DRY_METERS && meters < before) meters = lerp(meters, before, roadShares[at]!);
    // A river builds no banks in the lake that it runs into.
    const isFlooded = Math.max(beneath.seaMeters, lakes[slot]!) > ground[slot]!;
    heights[slot] = isFlooded ? Math.min(meters, before) : meters;
  }
  return heights;
}

function carvedWater({ rivers, waters }: Carving, beneath: Terrain, tile: number): Float32Array {
  const lakes = beneath.waterMeters.tiles[tile]!;
  if (rivers.count === 0) return lakes;
  if (!waters.has(lakes)) {
    const cliffs = cliffMetersOf(beneath)?.tiles[tile];
    const levels = lakes.slice();
    for (let at = 0; at < rivers.count; at++) {
      const slot = rivers.slots[at]!;
      const waterMeters = rivers.waterMeters[at]!;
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
