// What a terrain costs the undo history.
import { layersOf, TEXTURE_BYTES, TILE_BYTES, type Terrain, type Tile } from '../core';

/** A tile for each place of the grid, or null. */
type Tiles = readonly (Tile | null)[];

function tileListsOf(terrain: Terrain): Tiles[] {
  const { heightMeters, waterMeters, paint, morePaint, colour, warcraft, stack } = terrain;
  const layers = [heightMeters, waterMeters, paint];
  if (morePaint) layers.push(morePaint);
  if (colour) layers.push(colour);
  if (warcraft) layers.push(warcraft.corners, warcraft.cliffMeters, warcraft.colours);
  if (stack) layers.push(stack.baseMeters, stack.beneath.heightMeters, stack.beneath.waterMeters, stack.beneath.paint);
  return [...layers.map(({ tiles }) => tiles), ...layersOf(terrain).map(({ rises }) => rises)];
}

/** A tile can pass from list to list, as from the ground to the base, but it keeps its place. */
function tileCountOnlyIn(terrain: Terrain, neighbour: Terrain): number {
  const otherLists = tileListsOf(neighbour);
  // Lists share tiles, and a uniform layer uses one tile in many places.
  const own = new Set<Tile>();
  for (const [at, tiles] of tileListsOf(terrain).entries()) {
    if (otherLists.includes(tiles)) continue;
    const twins = otherLists[at] ?? [];
    for (let index = 0; index < tiles.length; index++) {
      const tile = tiles[index];
      if (tile && tile !== twins[index] && !isHeldAt(otherLists, index, tile)) own.add(tile);
    }
  }
  return own.size;
}

function isHeldAt(lists: readonly Tiles[], index: number, tile: Tile): boolean {
  return lists.some((tiles) => tiles[index] === tile);
}

/** The opened map, which is kept so that it can be written back. */
function originBytesOf({ origin }: Terrain): number {
  const fileBytes = origin && 'bytes' in origin ? origin.bytes.length : 0;
  const archiveBytes = origin?.kind === 'w3e' ? (origin.archive?.length ?? 0) : 0;
  return fileBytes + archiveBytes;
}

function texturePixelsOf({ shading }: Terrain): Uint8Array[] {
  return shading.materials?.flatMap(({ texture }) => (texture ? [texture.pixels] : [])) ?? [];
}

export function bytesOnlyIn(terrain: Terrain, neighbour: Terrain): number {
  const originBytes = terrain.origin === neighbour.origin ? 0 : originBytesOf(terrain);
  const tileFiles = terrain.picture?.tileFiles === neighbour.picture?.tileFiles ? [] : terrain.picture?.tileFiles;
  const pictureBytes = tileFiles?.reduce((sum, { bytes }) => sum + bytes.length, 0) ?? 0;
  const sharedPixels = texturePixelsOf(neighbour);
  const textureCount = texturePixelsOf(terrain).filter((pixels) => !sharedPixels.includes(pixels)).length;
  return tileCountOnlyIn(terrain, neighbour) * TILE_BYTES + textureCount * TEXTURE_BYTES + originBytes + pictureBytes;
}
