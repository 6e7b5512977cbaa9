// war3map.wpm: where units can walk, fly, build and float, in 4 × 4 cells a tile.
import { byteReader, startsWithAscii, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { unitsOfField, type W3eFile } from '../formats/w3e-file';
import { waterOffsetUnits } from '../formats/w3e-water';
import { valueAt } from '../layer';
import { BLIGHT_FLAG, BOUNDARY_FLAG, isCliffTile, TILE_BITS } from './corners';
import { cornersIn } from './ground';
import { cliffUnits } from './ramp-lift';
import { WADING_UNITS } from './water';

export const CELLS_PER_TILE = 4;
const HEADER_BYTES = 16;

const NO_WALKING = 0x02;
const NO_FLYING = 0x04;
const NO_BUILDING = 0x08;
const BLIGHTED = 0x20;
const NO_FLOATING = 0x40;
const NO_AMPHIBIANS = 0x80;
const WALL = NO_WALKING | NO_BUILDING | NO_FLOATING | NO_AMPHIBIANS;

const UNWALKABLE_TILES = /^(Oaby|cOc1|[DG]lav)$/;
const UNBUILDABLE_MATERIALS =
  /^.(rok|rck|flr|dkr|rds|lvc|snr|cbp|crp|stp|brk|blm|wmb|btl|rtl|til|sqd|sqt|bkb|bsq|rbk|tbk|bkl|bks)$/;
const UNBUILDABLE_TILES = /^([AC]vin|Bdrr|[DG]grs|c[JXYZ]c1|cKc2)$/;

function pathingOfTile(id: string): number {
  if (UNWALKABLE_TILES.test(id)) return NO_WALKING | NO_BUILDING;
  return UNBUILDABLE_MATERIALS.test(id) || UNBUILDABLE_TILES.test(id) ? NO_BUILDING : 0;
}

/** What the terrain alone makes of each cell, row by row from the south-west. */
export function terrainPathingOf(file: W3eFile): Uint8Array {
  const { columns, rows } = file;
  const corners = cornersIn(file);
  const tileFlags = file.textures.map(pathingOfTile);
  const offsetUnits = waterOffsetUnits(file.tileset);
  // Outland's water is an abyss.
  const waterFlags = file.tileset === 'O' ? WALL : NO_BUILDING;
  const depthsUnits = new Float64Array(columns * rows);
  const vertexFlags = new Uint8Array(columns * rows);
  for (let vertex = 0; vertex < columns * rows; vertex++) {
    const column = vertex % columns;
    const row = Math.floor(vertex / columns);
    const corner = valueAt(corners, column, row);
    const groundUnits = unitsOfField(file.groundField(vertex)) + cliffUnits(corners, column, row);
    const depthUnits = file.hasWater(vertex) ? unitsOfField(file.waterField(vertex)) + offsetUnits - groundUnits : 0;
    depthsUnits[vertex] = depthUnits;
    vertexFlags[vertex] =
      (tileFlags[corner & TILE_BITS] ?? 0) |
      (corner & BLIGHT_FLAG ? BLIGHTED : 0) |
      (depthUnits > 0 ? waterFlags : 0) |
      (depthUnits > WADING_UNITS ? NO_WALKING : 0);
  }

  const cellColumns = CELLS_PER_TILE * (columns - 1);
  const cells = new Uint8Array(cellColumns * CELLS_PER_TILE * (rows - 1));
  function fillTile(column: number, row: number): void {
    const southWest = row * columns + column;
    const isOutside = file.isMapEdge(southWest) || (valueAt(corners, column, row) & BOUNDARY_FLAG) !== 0;
    const isCliff = isCliffTile(corners, column, row);
    const isFlooded = [0, 1, columns, columns + 1].every((offset) => depthsUnits[southWest + offset]! > 0);
    for (let north = 0; north < CELLS_PER_TILE; north++) {
      for (let east = 0; east < CELLS_PER_TILE; east++) {
        const nearest = southWest + (north >> 1) * columns + (east >> 1);
        let flags = vertexFlags[nearest]!;
        if (isOutside) flags |= WALL | NO_FLYING;
        else if (isCliff) flags |= isFlooded || depthsUnits[nearest]! > WADING_UNITS ? NO_WALKING | NO_BUILDING : WALL;
        else if (!isFlooded) flags |= NO_FLOATING;
        cells[(CELLS_PER_TILE * row + north) * cellColumns + CELLS_PER_TILE * column + east] = flags;
      }
    }
  }
  for (let row = 0; row < rows - 1; row++) for (let column = 0; column < columns - 1; column++) fillTile(column, row);
  return cells;
}

/** A view on the file's cells, which must be those of this terrain. */
export function pathingCellsIn(wpm: NamedBytes, { columns, rows }: W3eFile): Uint8Array {
  const reader = byteReader(wpm);
  if (!startsWithAscii(wpm.bytes, 'MP3W')) throw new InputError(`${wpm.name}: it does not begin with "MP3W".`);
  const size = [reader.int32('the width', 8), reader.int32('the height', 12)].join(' × ');
  const cellColumns = CELLS_PER_TILE * (columns - 1);
  const cellRows = CELLS_PER_TILE * (rows - 1);
  const wanted = `${cellColumns} × ${cellRows}`;
  if (size !== wanted) throw new InputError(`${wpm.name}: it has ${size} cells, and the terrain needs ${wanted}.`);
  return reader.slice('its cells', HEADER_BYTES, cellColumns * cellRows);
}

/**
 * A cell changes only where the rule says something else of the edited terrain than of the opened one. It then keeps
 * whatever the opened terrain does not explain, which is the footprint of a doodad.
 */
export function updatedPathing(wpm: NamedBytes, opened: W3eFile, edited: W3eFile): Uint8Array {
  const bytes = new Uint8Array(wpm.bytes);
  const cells = pathingCellsIn({ ...wpm, bytes }, opened);
  const before = terrainPathingOf(opened);
  const after = terrainPathingOf(edited);
  for (let cell = 0; cell < cells.length; cell++) {
    if (after[cell] !== before[cell]) cells[cell] = after[cell]! | (cells[cell]! & ~before[cell]!);
  }
  return bytes;
}
