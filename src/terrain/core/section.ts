import type { NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { integerIn, metersSchema, numberIn, v } from '../../common/schema';
import type { Section, SectionSource } from '../../common/section';
import { openW3e } from './formats/w3e-file';
import { sameSize, TILE_SIDE, tileCount, type GridSize, type Layer } from './layer';
import {
  CELL_METERS_RANGE,
  checkGridSize,
  CLIMATES,
  DRY_METERS,
  MAX_HEIGHT_METERS,
  MAX_SIDE_VERTICES,
  type Origin,
  type Terrain,
} from './terrain';

const TILE_BYTES = TILE_SIDE * TILE_SIDE * 4;
const ORIGINAL_PATH = 'original.w3e';

const side = integerIn({ min: 2, max: MAX_SIDE_VERTICES });
/** For each place, the number of the file that holds its tile. Places that share a tile name the same file. */
const tileNumbers = v.array(integerIn({ min: 0, max: 1 << 16 }));
const coordinate = v.pipe(v.number(), v.finite());
const schema = v.object({
  columns: side,
  rows: side,
  cellMeters: numberIn(CELL_METERS_RANGE),
  shading: v.object({ climate: v.picklist(CLIMATES), valleyMeters: metersSchema, summitMeters: metersSchema }),
  origin: v.nullable(
    v.variant('kind', [
      v.object({ kind: v.literal('w3e') }),
      v.object({
        kind: v.literal('asc'),
        anchor: v.picklist(['corner', 'center']),
        west: coordinate,
        south: coordinate,
      }),
    ]),
  ),
  layers: v.object({ height: tileNumbers, water: tileNumbers }),
});

function writeLayer(layer: Layer, folder: string, files: Record<string, Uint8Array>): number[] {
  const numbers = new Map<Float32Array, number>();
  return layer.tiles.map((tile, index) => {
    if (!numbers.has(tile)) {
      numbers.set(tile, index);
      files[`${folder}/${index}.f32`] = new Uint8Array(tile.buffer);
    }
    return numbers.get(tile)!;
  });
}

function readTile({ name, bytes }: NamedBytes, mayBeDry: boolean): Float32Array {
  if (bytes.length !== TILE_BYTES)
    throw new InputError(`${name}: a tile has ${TILE_BYTES} bytes, not ${bytes.length}.`);
  const tile = new Float32Array(new Uint8Array(bytes).buffer);
  const bad = tile.findIndex(
    (meters) => !(Math.abs(meters) <= MAX_HEIGHT_METERS || (mayBeDry && meters === DRY_METERS)),
  );
  if (bad >= 0) throw new InputError(`${name}: value ${bad} is ${tile[bad]!}, which is no height.`);
  return tile;
}

function readLayer(source: SectionSource, size: GridSize, folder: 'height' | 'water', numbers: number[]): Layer {
  const count = tileCount(size.columns) * tileCount(size.rows);
  if (numbers.length !== count) {
    throw new InputError(
      `${source.name}: layers.${folder} lists ${numbers.length} tiles, and the size needs ${count}.`,
    );
  }
  const distinct = [...new Set(numbers)];
  const tiles = new Map(distinct.map((n) => [n, readTile(source.file(`${folder}/${n}.f32`), folder === 'water')]));
  return { ...size, tiles: numbers.map((number) => tiles.get(number)!) };
}

function readOriginal(source: SectionSource, size: GridSize): Origin {
  const file = source.file(ORIGINAL_PATH);
  if (!sameSize(openW3e(file), size)) throw new InputError(`${file.name}: its size is not the terrain's.`);
  return { kind: 'w3e', bytes: file.bytes };
}

export const TERRAIN_SECTION: Section<Terrain> = {
  version: 1,
  write({ columns, rows, cellMeters, shading, origin, heightMeters, waterMeters }) {
    const files: Record<string, Uint8Array> = origin?.kind === 'w3e' ? { [ORIGINAL_PATH]: origin.bytes } : {};
    const layers = {
      height: writeLayer(heightMeters, 'height', files),
      water: writeLayer(waterMeters, 'water', files),
    };
    const storedOrigin = origin?.kind === 'w3e' ? { kind: origin.kind } : origin;
    return { data: { columns, rows, cellMeters, shading, origin: storedOrigin, layers }, files };
  },
  read(source) {
    const { columns, rows, cellMeters, shading, origin, layers } = source.data(schema);
    const size = { columns, rows };
    checkGridSize(source.name, size);
    return {
      ...size,
      cellMeters,
      heightMeters: readLayer(source, size, 'height', layers.height),
      waterMeters: readLayer(source, size, 'water', layers.water),
      shading,
      origin: origin?.kind === 'w3e' ? readOriginal(source, size) : origin,
    };
  },
};
