// Scatter on a Warcraft level. Trees stand shoulder to shoulder, as a wall of them does in the game.
import { distanceBetween, lerp, type Place } from '../../../common/maths';
import { nextRandom, valueNoise } from '../../../common/random';
import {
  PATHING_CELL_METERS,
  sizeOfMarker,
  symmetricPlacesOf,
  type MapContents,
  type TreeType,
} from '../../../terrain/core';
import { MAX_PROPS, propsBetween, type Prop } from '../placement';
import { canStand, type Scatter } from '../scatter';
import { isStockKind } from '../shapes';
import { snappedFor, TREE_HEADING_DEGREES, treeOfType, treeTypeOf, type PlacedGround } from './tree-types';

/** New trees go at the middles of tiles. */
const TILE_METERS = 2;
/** What is kept clear around a unit, and around a start location for its town hall. */
const UNIT_METERS = 1;
const START_METERS = 8;
/** How far from a tile's middle another footprint's middle can be and still reach it, for all but the rarest types. */
const NEIGHBOUR_METERS = 5;

interface Taken extends Place {
  readonly widthMeters: number;
  readonly depthMeters: number;
}

function squareAt({ x, z }: Place, meters: number): Taken {
  return { x, z, widthMeters: meters, depthMeters: meters };
}

function footprintOf(type: TreeType | undefined, place: Place): Taken {
  return squareAt(place, Math.max(type?.cells ?? 4, 1) * PATHING_CELL_METERS);
}

function overlap(a: Taken, b: Taken): boolean {
  return (
    2 * Math.abs(a.x - b.x) < a.widthMeters + b.widthMeters && 2 * Math.abs(a.z - b.z) < a.depthMeters + b.depthMeters
  );
}

/** Units, buildings, bridges and start locations. Trees may grow among small doodads. */
function takenByMarkers(map: MapContents | undefined, within: Taken): Taken[] {
  if (!map) return [];
  return map.markers.flatMap((marker) => {
    const type = map.markerTypes[marker.type]!;
    if (type.kind === 'doodad' && !type.cells) return [];
    const taken = {
      ...squareAt(marker, type.kind === 'start' ? START_METERS : UNIT_METERS),
      ...sizeOfMarker(type, marker),
    };
    return overlap(taken, within) ? [taken] : [];
  });
}

/** From 0 to 1. It never changes, so a thin wood stays thin under the brush, and it is the same for mirrored tiles. */
function rollOfTile({ x, z }: Place, seed: number): number {
  const sides = [Math.abs(x), Math.abs(z)];
  return valueNoise(Math.round(Math.min(...sides)), Math.round(Math.max(...sides)), seed);
}

function tilesAround(centre: Place, radiusMeters: number, westMeters: number, northMeters: number): Place[] {
  function along(middle: number, edge: number): number[] {
    const first = Math.max(Math.floor((middle - radiusMeters - edge) / TILE_METERS), 0);
    const last = Math.min(Math.floor((middle + radiusMeters - edge) / TILE_METERS), (-2 * edge) / TILE_METERS - 1);
    return Array.from({ length: last - first + 1 }, (_, index) => edge + (first + index + 0.5) * TILE_METERS);
  }
  // The smallest brush still reaches the tile that it is on.
  const reachMeters = Math.max(radiusMeters, 0.71 * TILE_METERS);
  return along(centre.z, northMeters)
    .flatMap((z) => along(centre.x, westMeters).map((x) => ({ x, z })))
    .filter((place) => distanceBetween(place, centre) <= reachMeters);
}

function treeOnTile({ terrain }: PlacedGround, types: readonly TreeType[], tile: Place): Prop {
  const random = { seed: Math.floor(2 ** 30 * rollOfTile(tile, 2)) };
  const type = types[Math.floor(types.length * nextRandom(random))]!;
  const size = Math.round(50 * lerp(type.minScale, type.maxScale, nextRandom(random))) / 50;
  const headingDegrees = type.kind === 'rock' ? Math.floor(360 * nextRandom(random)) - 179 : TREE_HEADING_DEGREES;
  return treeOfType(type, { ...snappedFor(type, terrain, tile), headingDegrees }, size);
}

/** Of `scatter` it heeds the brush, the density, the slopes and the heights. Returns the same list if there was no room. */
export function plantTrees(level: PlacedGround, types: readonly TreeType[], scatter: Scatter): readonly Prop[] {
  const { terrain, placement } = level;
  const { radiusMeters, density } = scatter;
  const westMeters = (-(terrain.columns - 1) * TILE_METERS) / 2;
  const northMeters = (-(terrain.rows - 1) * TILE_METERS) / 2;
  let { props } = placement;
  for (const centre of symmetricPlacesOf(scatter.symmetry, scatter)) {
    const markers = takenByMarkers(placement.map, squareAt(centre, 2 * (radiusMeters + NEIGHBOUR_METERS)));
    const added: Prop[] = [];
    // Only a type that is wider than a tile can get in the way of its own wood.
    const addedWide: Taken[] = [];
    for (const tile of tilesAround(centre, radiusMeters, westMeters, northMeters)) {
      if (rollOfTile(tile, 1) >= density) continue;
      const tree = treeOnTile(level, types, tile);
      const footprint = footprintOf(treeTypeOf(level, tree), tree);
      const neighbours = propsBetween(
        props,
        { x: tile.x - NEIGHBOUR_METERS, z: tile.z - NEIGHBOUR_METERS },
        { x: tile.x + NEIGHBOUR_METERS, z: tile.z + NEIGHBOUR_METERS },
      );
      const isInWay = (taken: Taken): boolean => overlap(taken, footprint);
      const isBlocked =
        neighbours.some((prop) =>
          isInWay(footprintOf(isStockKind(prop.kind) ? treeTypeOf(level, prop) : undefined, prop)),
        ) ||
        markers.some(isInWay) ||
        addedWide.some(isInWay);
      if (isBlocked || !canStand(terrain, placement, scatter, tree)) continue;
      added.push(tree);
      if (footprint.widthMeters > TILE_METERS) addedWide.push(footprint);
    }
    if (added.length > 0 && props.length < MAX_PROPS) props = props.concat(added).slice(0, MAX_PROPS);
  }
  return props;
}
