// The one door for files going out.
import { extensionOf, joinedBytes, MAX_FILE_BYTES } from '../common/bytes';
import { InputError } from '../common/errors';
import type { Place } from '../common/maths';
import { encodeText, shortestFloat32 } from '../common/text';
import { byteCountOf, MAX_UNPACKED_BYTES } from '../common/zip';
import { flyCsv } from '../flight/core';
import {
  formatNamed,
  groundAt,
  loadPresetWriter,
  reshapeTerrain,
  sameSize,
  spanMetersOf,
  TERRAIN_FORMATS,
  type ExportOptions,
  type PresetName,
  type Terrain,
  type TerrainExport,
} from '../terrain/core';
import { extensionsInWords, readUserFile } from './files';
import { airspaceOf, type Level } from './level';
import { LEVEL_EXTENSION, levelEntries, writeLevelFile } from './level-file';
import { nameOfThing, routeOf, stanceOf, thingsIn, withPlacesMapped } from './things';

export const FLY_GRID_EXTENSION = 'csv';
export const EXPORT_EXTENSIONS = [
  LEVEL_EXTENSION,
  ...TERRAIN_FORMATS.flatMap(({ writer, extensions }) => (writer ? extensions : [])),
  FLY_GRID_EXTENSION,
];

export interface WriteOptions extends ExportOptions {
  readonly preset?: PresetName;
}

function placedList(level: Level): object {
  const onGround = ({ x, z }: Place): object => ({
    x: shortestFloat32(x),
    y: shortestFloat32(groundAt(level.terrain, { x, z })),
    z: shortestFloat32(z),
  });
  const things = thingsIn(level).map((thing) => {
    const { item, kind } = thing;
    // A unit's files stay behind; its model's name stands for them. Its number is among all units.
    const own =
      'type' in item
        ? {
            name: `${item.type.name} ${thing.index + 1}`,
            model: item.type.model?.name,
            elmosPerSecond: item.elmosPerSecond,
          }
        : item;
    return {
      kind,
      name: nameOfThing(level, thing),
      ...own,
      ...stanceOf(item),
      ...onGround(stanceOf(item)),
      route: routeOf(item)?.map(onGround),
    };
  });
  return { placed: [...things, ...level.placement.props.map((prop) => ({ ...prop, ...onGround(prop) }))] };
}

/** A map that is written back keeps the doodads that it had. */
async function placementWarnings(
  { terrain: { origin }, placement: { props, boxes } }: Level,
  name: string,
): Promise<string[]> {
  const map =
    origin?.kind === 'w3e' && origin.archive ? await readUserFile({ name, bytes: origin.archive }) : undefined;
  const had = (map?.kind === 'terrain' && map.trees) || [];
  const isSame =
    boxes.length === 0 &&
    props.length === had.length &&
    props.every(({ x, z }, index) => x === had[index]!.x && z === had[index]!.z);
  return isSame
    ? []
    : [`${name}: only the terrain is written, not the trees, rocks and boxes that were placed or erased here.`];
}

/** Each unit is within its own limits, but enough of them can pass those of a level file. */
function sizeWarnings(level: Level, name: string, zip: Uint8Array): string[] {
  const unpackedBytes = byteCountOf(levelEntries(level));
  const sizes = zip.length > MAX_FILE_BYTES ? [zip.length, MAX_FILE_BYTES] : [unpackedBytes, MAX_UNPACKED_BYTES];
  const [has, limit] = sizes.map((count) => Math.ceil(count / 2 ** 20)) as [number, number];
  return has > limit
    ? [`${name}: it holds ${has} MiB, and only ${limit} can be opened again. Remove scenery or units, and save anew.`]
    : [];
}

function resizedLevel(level: Level, { size }: WriteOptions): Level {
  if (!size || sameSize(size, level.terrain)) return level;
  const cellMeters = spanMetersOf(level.terrain) / (Math.max(size.columns, size.rows) - 1);
  return withReshapedTerrain(level, reshapeTerrain(level.terrain, { kind: 'resize', size, cellMeters }));
}

/** Stretches what is placed along with a terrain that was resampled. */
export function withReshapedTerrain(level: Level, terrain: Terrain): Level {
  const scale = (key: 'columns' | 'rows'): number =>
    ((terrain[key] - 1) * terrain.cellMeters) / ((level.terrain[key] - 1) * level.terrain.cellMeters);
  return withPlacesMapped({ ...level, terrain }, ({ x, z }) => ({ x: x * scale('columns'), z: z * scale('rows') }));
}

/** The format follows the name's extension. */
export async function writeUserFile(whole: Level, name: string, options: WriteOptions = {}): Promise<TerrainExport> {
  if (options.preset)
    return (await loadPresetWriter())(whole.terrain, name, options.preset, placedList(whole), options);
  const extension = extensionOf(name);
  const format = formatNamed(name);
  // A mesh can have cells of any shape, so it resamples for itself.
  const level = extension === 'glb' ? whole : resizedLevel(whole, options);
  if (extension === LEVEL_EXTENSION) {
    const bytes = writeLevelFile(level);
    return { bytes, warnings: sizeWarnings(level, name, bytes) };
  }
  if (extension === FLY_GRID_EXTENSION) {
    return {
      bytes: joinedBytes(Array.from(flyCsv(airspaceOf(level), options.onProgress), encodeText)),
      warnings: [],
      nameSuffix: '_fly',
    };
  }
  if (!format?.writer)
    throw new InputError(`${name}: its kind is not known. Sandtable writes ${extensionsInWords(EXPORT_EXTENSIONS)}.`);
  const written = (await format.writer())(level.terrain, name, options);
  const isMap = extension === 'w3e' || format.isOriginOf !== undefined;
  return isMap ? { ...written, warnings: [...written.warnings, ...(await placementWarnings(level, name))] } : written;
}

/** What to tell whoever loads it, in one line. */
export function figuresInWords(name: string, { figures }: TerrainExport): string[] {
  return figures ? [`${name}: ${figures.map(([label, value]) => `${label} ${value}`).join('; ')}.`] : [];
}
