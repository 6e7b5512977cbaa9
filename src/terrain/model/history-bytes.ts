// What a terrain costs the undo history.
import { changedTiles, TILE_VALUES, type Layer, type Terrain, type Tile } from '../core';

const TILE_BYTES = TILE_VALUES * 4;

function tileBytesOnlyIn(layer: Layer<Tile> | undefined, neighbour: Layer<Tile> | undefined): number {
  if (!layer || layer === neighbour) return 0;
  // A uniform layer uses one tile in many places.
  return new Set(changedTiles(neighbour, layer).map((index) => layer.tiles[index])).size * TILE_BYTES;
}

/** The opened map, which is kept so that it can be written back. */
function originBytesOf({ origin }: Terrain): number {
  const fileBytes = origin && 'bytes' in origin ? origin.bytes.length : 0;
  const archiveBytes = origin?.kind === 'w3e' ? (origin.archive?.length ?? 0) : 0;
  return fileBytes + archiveBytes;
}

export function bytesOnlyIn(terrain: Terrain, neighbour: Terrain): number {
  return (
    tileBytesOnlyIn(terrain.heightMeters, neighbour.heightMeters) +
    tileBytesOnlyIn(terrain.waterMeters, neighbour.waterMeters) +
    tileBytesOnlyIn(terrain.paint, neighbour.paint) +
    tileBytesOnlyIn(terrain.colour, neighbour.colour) +
    (terrain.origin === neighbour.origin ? 0 : originBytesOf(terrain))
  );
}
