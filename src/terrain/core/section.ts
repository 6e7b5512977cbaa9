import type { NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { memoByIdentity } from '../../common/memo';
import { integerIn, metersSchema, numberIn, v } from '../../common/schema';
import type { Section, SectionSource } from '../../common/section';
import { openSmf } from './formats/smf-file';
import { openW3e } from './formats/w3e-file';
import { withAshenvaleOffset } from './formats/w3e-water';
import { sameSize, tileCount, type GridSize } from './grid';
import { TILE_VALUES, uniformLayer, type Layer, type Tile } from './layer';
import type { Origin } from './origin';
import { unpainted } from './paint';
import { layerStatistics } from './statistics';
import {
  CELL_METERS_RANGE,
  checkGridSize,
  CLIMATES,
  DRY_METERS,
  MAX_HEIGHT_METERS,
  MAX_SIDE_VERTICES,
  type Terrain,
} from './terrain';

const TILE_BYTES = TILE_VALUES * 4;
const ENDINGS = { height: 'f32', water: 'f32', paint: 'rgba', colour: 'rgba' } as const;
type LayerName = keyof typeof ENDINGS;

const side = integerIn({ min: 2, max: MAX_SIDE_VERTICES });
/** For each place, the number of the file that holds its tile. Places that share a tile name the same file. */
const tileNumbers = v.array(integerIn({ min: 0, max: 1 << 16 }));
const coordinate = v.pipe(v.number(), v.finite());
const heightSchema = numberIn({ min: -MAX_HEIGHT_METERS, max: MAX_HEIGHT_METERS });

// What is optional came with version 2, but for `isW3m` and `override`, which came with version 3.
const originSchema = v.variant('kind', [
  v.object({ kind: v.literal('w3e'), hasArchive: v.optional(v.boolean(), false), isW3m: v.optional(v.literal(true)) }),
  v.object({
    kind: v.literal('smf'),
    override: v.exactOptional(v.object({ minElmos: heightSchema, maxElmos: heightSchema })),
  }),
  v.object({ kind: v.literal('integers'), min: heightSchema, max: heightSchema }),
  v.object({
    kind: v.literal('asc'),
    anchor: v.picklist(['corner', 'center']),
    west: coordinate,
    south: coordinate,
    epsg: v.optional(v.nullable(integerIn({ min: 1, max: 32_766 })), null),
  }),
]);
const schema = v.object({
  columns: side,
  rows: side,
  cellMeters: numberIn(CELL_METERS_RANGE),
  seaMeters: v.optional(v.nullable(heightSchema)),
  shading: v.object({ climate: v.picklist(CLIMATES), valleyMeters: metersSchema, summitMeters: metersSchema }),
  origin: v.nullable(originSchema),
  layers: v.object({
    height: tileNumbers,
    water: tileNumbers,
    paint: v.optional(tileNumbers),
    colour: v.optional(tileNumbers),
  }),
});

const bytesOf = memoByIdentity((tile: Tile) => new Uint8Array(tile.buffer));

function writeLayer(layer: Layer<Tile>, name: LayerName, files: Record<string, Uint8Array>): number[] {
  const numbers = new Map<Tile, number>();
  return layer.tiles.map((tile, index) => {
    if (!numbers.has(tile)) {
      numbers.set(tile, index);
      files[`${name}/${index}.${ENDINGS[name]}`] = bytesOf(tile);
    }
    return numbers.get(tile)!;
  });
}

function checkedHeights(name: string, tile: Float32Array, mayBeDry: boolean): Float32Array {
  const bad = tile.findIndex(
    (meters) => !(Math.abs(meters) <= MAX_HEIGHT_METERS || (mayBeDry && meters === DRY_METERS)),
  );
  if (bad >= 0) throw new InputError(`${name}: value ${bad} is ${tile[bad]!}, which is no height.`);
  return tile;
}

function readLayer<Values extends Tile>(
  source: SectionSource,
  size: GridSize,
  name: LayerName,
  numbers: number[],
  tileOf: (buffer: ArrayBuffer, fileName: string) => Values,
): Layer<Values> {
  const count = tileCount(size.columns) * tileCount(size.rows);
  if (numbers.length !== count) {
    throw new InputError(`${source.name}: layers.${name} lists ${numbers.length} tiles, and the size needs ${count}.`);
  }
  function readTile(file: NamedBytes): Values {
    if (file.bytes.length !== TILE_BYTES)
      throw new InputError(`${file.name}: a tile has ${TILE_BYTES} bytes, not ${file.bytes.length}.`);
    return tileOf(new Uint8Array(file.bytes).buffer, file.name);
  }
  const tiles = new Map([...new Set(numbers)].map((n) => [n, readTile(source.file(`${name}/${n}.${ENDINGS[name]}`))]));
  return { ...size, tiles: numbers.map((number) => tiles.get(number)!) };
}

function readOrigin(source: SectionSource, size: GridSize, stored: v.InferOutput<typeof originSchema>): Origin {
  if (stored.kind !== 'w3e' && stored.kind !== 'smf') return stored;
  const file = source.file(`original.${stored.kind}`);
  if (!sameSize(stored.kind === 'w3e' ? openW3e(file) : openSmf(file), size))
    throw new InputError(`${file.name}: its size is not the terrain's.`);
  if (stored.kind === 'smf') return { ...stored, bytes: file.bytes };
  const archive = stored.hasArchive ? source.file('original.w3x').bytes : null;
  return { kind: 'w3e', bytes: file.bytes, archive, ...(stored.isW3m && { isW3m: true }) };
}

function writeOrigin(origin: Origin, files: Record<string, Uint8Array>): object {
  if (origin.kind !== 'w3e' && origin.kind !== 'smf') return origin;
  files[`original.${origin.kind}`] = origin.bytes;
  if (origin.kind === 'smf') return { kind: 'smf', ...(origin.override && { override: origin.override }) };
  if (origin.archive) files['original.w3x'] = origin.archive;
  return { kind: 'w3e', hasArchive: origin.archive !== null, isW3m: origin.isW3m };
}

/** Version 1 kept a sea as the same water level at every vertex. */
function waterOfVersion1(waterMeters: Layer, origin: Origin | null): Pick<Terrain, 'waterMeters' | 'seaMeters'> {
  const { min, max } = layerStatistics(waterMeters);
  const isSea = min === max && origin?.kind !== 'w3e';
  return isSea
    ? { waterMeters: uniformLayer(waterMeters, DRY_METERS), seaMeters: min }
    : { waterMeters, seaMeters: DRY_METERS };
}

export const TERRAIN_SECTION: Section<Terrain> = {
  version: 3,
  write({ columns, rows, cellMeters, shading, origin, heightMeters, waterMeters, seaMeters, paint, colour }) {
    const files: Record<string, Uint8Array> = {};
    const layers = {
      height: writeLayer(heightMeters, 'height', files),
      water: writeLayer(waterMeters, 'water', files),
      paint: writeLayer(paint, 'paint', files),
      colour: colour && writeLayer(colour, 'colour', files),
    };
    const stored = {
      origin: origin && writeOrigin(origin, files),
      seaMeters: seaMeters === DRY_METERS ? null : seaMeters,
    };
    // A level that needs nothing of version 3 stays one that the first release can open.
    const version = (origin?.kind === 'w3e' && origin.isW3m) || (origin?.kind === 'smf' && origin.override) ? 3 : 2;
    return { data: { version, columns, rows, cellMeters, shading, layers, ...stored }, files };
  },
  read(source) {
    const { columns, rows, cellMeters, shading, layers, seaMeters, origin: storedOrigin } = source.data(schema);
    const size = { columns, rows };
    checkGridSize(source.name, size);
    const meters = (name: 'height' | 'water'): Layer =>
      readLayer(source, size, name, layers[name], (buffer, file) =>
        checkedHeights(file, new Float32Array(buffer), name === 'water'),
      );
    const heightMeters = meters('height');
    const storedWater = meters('water');
    const origin = storedOrigin && readOrigin(source, size, storedOrigin);
    const waterMeters = origin?.kind === 'w3e' ? withAshenvaleOffset(storedWater, origin.bytes) : storedWater;
    return {
      ...size,
      cellMeters,
      heightMeters,
      ...(seaMeters === undefined
        ? waterOfVersion1(waterMeters, origin)
        : { waterMeters, seaMeters: seaMeters ?? DRY_METERS }),
      paint: layers.paint
        ? readLayer(source, size, 'paint', layers.paint, (buffer) => new Uint32Array(buffer))
        : unpainted(size),
      ...(layers.colour && {
        colour: readLayer(source, size, 'colour', layers.colour, (buffer) => new Uint32Array(buffer)),
      }),
      shading,
      origin,
    };
  },
};
