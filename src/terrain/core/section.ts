import { InputError } from '../../common/errors';
import { PURPOSES } from '../../common/purpose';
import { integerIn, metersSchema, numberIn, v } from '../../common/schema';
import type { Section, SectionSource } from '../../common/section';
import { openSmf } from './formats/smf-file';
import { openW3e } from './formats/w3e-file';
import { withAshenvaleOffset } from './formats/w3e-water';
import { sameSize, tileCount, type GridSize } from './grid';
import { uniformLayer, type Layer, type Tile } from './layer';
import { materialsSchema, readMaterials, writeMaterials } from './materials/section';
import type { Origin } from './origin';
import { isUnpainted, unpainted } from './paint';
import { pictureSchema, readPicture, writePicture } from './picture/section';
import { readStack, stackSchema, writeStack } from './stack/section';
import { stackOf } from './stack/stack';
import { layerStatistics } from './statistics';
import { bytesOfTile, readMetersTile, readTileBuffer } from './stored-tiles';
import {
  CELL_METERS_RANGE,
  checkGridSize,
  CLIMATES,
  DRY_METERS,
  MAX_HEIGHT_METERS,
  MAX_SIDE_VERTICES,
  type Terrain,
} from './terrain';
import { groundFrom } from './warcraft/ground';

const ENDINGS = {
  height: 'f32',
  pictured: 'f32',
  water: 'f32',
  paint: 'rgba',
  morePaint: 'rgba',
  colour: 'rgba',
  corners: 'u32',
} as const;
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
  /** Since version 4. Without it, the origin tells. */
  purpose: v.optional(v.picklist(PURPOSES)),
  layers: v.object({
    height: tileNumbers,
    water: tileNumbers,
    paint: v.optional(tileNumbers),
    colour: v.optional(tileNumbers),
    /** Since version 4. */
    morePaint: v.optional(tileNumbers),
    /** Since version 4: the heights that `picture` was painted for. */
    pictured: v.optional(tileNumbers),
    /** Since version 4. Without it, a Warcraft terrain has its origin's. */
    corners: v.optional(tileNumbers),
  }),
  /** Since version 4. */
  picture: v.optional(pictureSchema),
  /** Since version 4. Without them, the climate's are used. */
  materials: v.optional(materialsSchema),
  /** Since version 4. With it, `layers` holds the base's heights, and the water and paint beneath the paths. */
  stack: v.optional(stackSchema),
});

function writeLayer(layer: Layer<Tile>, name: LayerName, files: Record<string, Uint8Array>): number[] {
  const numbers = new Map<Tile, number>();
  return layer.tiles.map((tile, index) => {
    if (!numbers.has(tile)) {
      numbers.set(tile, index);
      files[`${name}/${index}.${ENDINGS[name]}`] = bytesOfTile(tile);
    }
    return numbers.get(tile)!;
  });
}

function readLayer<Values extends Tile>(
  source: SectionSource,
  size: GridSize,
  name: LayerName,
  numbers: number[],
  readTile: (path: string) => Values,
): Layer<Values> {
  const count = tileCount(size.columns) * tileCount(size.rows);
  if (numbers.length !== count) {
    throw new InputError(`${source.name}: layers.${name} lists ${numbers.length} tiles, and the size needs ${count}.`);
  }
  const tiles = new Map([...new Set(numbers)].map((n) => [n, readTile(`${name}/${n}.${ENDINGS[name]}`)]));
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

function usedMorePaintOf({ morePaint }: Terrain): Terrain['morePaint'] {
  return morePaint && !isUnpainted(morePaint) ? morePaint : undefined;
}

/** The oldest version that holds all of it, so that as many releases as possible can open it. */
function versionFor(terrain: Terrain): number {
  const { stack, shading, origin } = terrain;
  if (terrain.purpose || terrain.picture || terrain.warcraft) return 4;
  if (stack || shading.materials || usedMorePaintOf(terrain)) return 4;
  return (origin?.kind === 'w3e' && origin.isW3m) || (origin?.kind === 'smf' && origin.override) ? 3 : 2;
}

export const TERRAIN_SECTION: Section<Terrain> = {
  version: 4,
  write(terrain) {
    const { columns, rows, cellMeters, origin, seaMeters, colour, stack } = terrain;
    const { materials, ...shading } = terrain.shading;
    const morePaint = usedMorePaintOf(terrain);
    const { baseMeters, beneath } = stackOf(terrain);
    const files: Record<string, Uint8Array> = {};
    const layers = {
      height: writeLayer(baseMeters, 'height', files),
      water: writeLayer(beneath.waterMeters, 'water', files),
      paint: writeLayer(beneath.paint, 'paint', files),
      colour: colour && writeLayer(colour, 'colour', files),
      morePaint: morePaint && writeLayer(morePaint, 'morePaint', files),
      pictured: terrain.picture && writeLayer(terrain.picture.groundMeters, 'pictured', files),
      corners: terrain.warcraft && writeLayer(terrain.warcraft.corners, 'corners', files),
    };
    const stored = {
      origin: origin && writeOrigin(origin, files),
      purpose: terrain.purpose,
      seaMeters: seaMeters === DRY_METERS ? null : seaMeters,
      picture: terrain.picture && writePicture(terrain.picture, files),
      stack: stack && writeStack(stack, files),
      materials: materials && writeMaterials(materials, files),
    };
    return { data: { version: versionFor(terrain), columns, rows, cellMeters, shading, layers, ...stored }, files };
  },
  read(source) {
    const stored = source.data(schema);
    const { columns, rows, cellMeters, shading, materials, layers, seaMeters, stack } = stored;
    const size = { columns, rows };
    checkGridSize(source.name, size);
    const meters = (name: 'height' | 'water' | 'pictured'): Layer =>
      readLayer(source, size, name, layers[name] ?? [], (path) =>
        readMetersTile(source, path, MAX_HEIGHT_METERS, name === 'water'),
      );
    const colours = (name: 'paint' | 'morePaint' | 'colour' | 'corners', numbers: number[]): Layer<Uint32Array> =>
      readLayer(source, size, name, numbers, (path) => new Uint32Array(readTileBuffer(source, path)));
    const heightMeters = meters('height');
    const storedWater = meters('water');
    const origin = stored.origin && readOrigin(source, size, stored.origin);
    const waterMeters = origin?.kind === 'w3e' ? withAshenvaleOffset(storedWater, origin.bytes) : storedWater;
    const base = {
      ...size,
      cellMeters,
      heightMeters,
      ...(seaMeters === undefined
        ? waterOfVersion1(waterMeters, origin)
        : { waterMeters, seaMeters: seaMeters ?? DRY_METERS }),
      paint: layers.paint ? colours('paint', layers.paint) : unpainted(size),
      ...(layers.colour && { colour: colours('colour', layers.colour) }),
      ...(layers.morePaint && { morePaint: colours('morePaint', layers.morePaint) }),
      ...(stored.picture && { picture: readPicture(source, stored.picture, meters('pictured')) }),
      shading: materials ? { ...shading, materials: readMaterials(source, materials) } : shading,
      origin,
      ...(layers.corners &&
        origin?.kind === 'w3e' && { warcraft: groundFrom(colours('corners', layers.corners), origin.bytes) }),
      ...(stored.purpose && { purpose: stored.purpose }),
    };
    return stack ? readStack(source, stack, base) : base;
  },
};
