// A Warcraft map's trees: where they stand (war3map.doo), and what its custom types are based on (war3map.w3b).
import { byteReader, startsWithAscii, type ByteReader, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { clamp, RADIANS_PER_DEGREE, wrapAngle } from '../../../common/maths';
import { mapFrameOf } from '../map-frame';
import { placeOfVertex, type Terrain } from '../terrain';
import type { MapTree, TerrainImport } from './format';

type TreeType = Pick<MapTree, 'kind' | 'flyOverUnits'>;

const CANOPY_UNITS = 256;
/** Our models are about twice the size of the game's. */
const MODEL_SCALE = 0.5;

const typesOf = (ids: string, type: TreeType): [string, TreeType][] => ids.split(' ').map((id) => [id, type]);
const STOCK_TYPES: ReadonlyMap<string, TreeType> = new Map([
  ...typesOf('LTlt WTtw WTst NTtw ITtw KTtw VTlt YTst YTwt', { kind: 'fir' }),
  ...typesOf('ATtr BTtw CTtr DTsh GTsh JTct JTtw OTtw YTct ZTtw', { kind: 'oak' }),
  ...typesOf('FTtw YTft', { kind: 'birch' }),
  ...typesOf('ATtc BTtc CTtc ITtc NTtc ZTtc', { kind: 'oak', flyOverUnits: CANOPY_UNITS }),
  ...typesOf('LTrc DTrc', { kind: 'rock' }),
]);

const idAt = (reader: ByteReader, at: number): string => String.fromCharCode(...reader.slice('a type', at, 4));

/** The stock types with the map's changes to their fly-over height, and the custom types that are based on them. */
function readTypes(file: NamedBytes): ReadonlyMap<string, TreeType> {
  const reader = byteReader(file);
  const types = new Map(STOCK_TYPES);
  let at = 0;
  function nextInt(field: string): number {
    const value = reader.int32(field, at);
    at += 4;
    return value;
  }
  function nextId(): string {
    const id = idAt(reader, at);
    at += 4;
    return id;
  }
  const hasSets = nextInt('the version') >= 3;
  for (const isCustom of [false, true]) {
    for (let objects = nextInt('the number of types'); objects > 0; objects--) {
      const baseId = nextId();
      const customId = nextId();
      let type = STOCK_TYPES.get(baseId);
      for (let sets = hasSets ? nextInt('the number of sets') : 1; sets > 0; sets--) {
        if (hasSets) at += 4;
        for (let changes = nextInt('the number of changes'); changes > 0; changes--) {
          const field = nextId();
          const isText = nextInt('the kind of a change') === 3;
          const [units = NaN] = field === 'bflh' && !isText ? reader.float32s('a fly-over height', at, 1) : [];
          if (type && Number.isFinite(units)) type = { ...type, flyOverUnits: clamp(units, 0, 10_000) };
          const end = isText ? file.bytes.indexOf(0, at) : at + 3;
          if (end < 0) reader.fail(`the text at byte ${at} never ends`);
          // Past the last byte of the value, and the four bytes that close each change.
          at = end + 5;
        }
      }
      if (type) types.set(isCustom ? customId : baseId, type);
    }
  }
  return types;
}

/** The type, variation, position, angle and scale, with which every record begins. */
const PLACEMENT_BYTES = 36;
const SKIN_BYTES = 4;
const FIRST_RECORD_BYTE = 16;
const VERSIONS = [6, 7, 8];

interface Doodad {
  readonly startByte: number;
  readonly lifePercent: number;
}

/** Version 7 added a byte of flags before the life, and version 8 the items that a destructable drops. */
function readRecords(file: NamedBytes, version: number, skinBytes: number): { doodads: Doodad[]; endByte: number } {
  const reader = byteReader(file);
  const count = reader.int32('the number of doodads', 12);
  const bytesToLife = PLACEMENT_BYTES + skinBytes + (version >= 7 ? 1 : 0);
  const doodads: Doodad[] = [];
  let at = FIRST_RECORD_BYTE;
  while (doodads.length < count) {
    const record = reader.slice(`doodad ${doodads.length + 1}`, at, bytesToLife + 1);
    doodads.push({ startByte: at, lifePercent: record[bytesToLife]! });
    at += record.length;
    if (version >= 8) {
      const sets = reader.int32('the number of item sets', at + 4);
      at += 8;
      for (let set = 0; set < sets; set++)
        at += 4 + reader.slice('an item set', at + 4, 8 * reader.int32('the number of items', at)).length;
    }
    at += reader.slice("a doodad's number", at, 4).length;
  }
  return { doodads, endByte: at };
}

/** Whether the list of cliff doodads, which follows the records, then ends exactly with the file. */
function fillsFile(file: NamedBytes, version: number, skinBytes: number): boolean {
  try {
    const { endByte } = readRecords(file, version, skinBytes);
    return endByte + 8 + 16 * byteReader(file).int32('the number of cliff doodads', endByte + 4) === file.bytes.length;
  } catch {
    return false;
  }
}

function readDoodads(file: NamedBytes): Doodad[] {
  if (!startsWithAscii(file.bytes, 'W3do')) throw new InputError(`${file.name}: it does not begin with "W3do".`);
  const version = byteReader(file).int32('the version', 4);
  if (!VERSIONS.includes(version))
    throw new InputError(`${file.name}: it is doodad version ${version}. Versions 6 to 8 can be read.`);
  // Patch 1.32 added a skin to each record without changing the version. Where the file's length does not tell, the
  // first record does: a skin begins with a letter, and flags are small numbers.
  const hasLetter = version >= 7 && (file.bytes[FIRST_RECORD_BYTE + PLACEMENT_BYTES] ?? 0) >= 0x20;
  const skinBytes = [0, SKIN_BYTES].find((bytes) => fillsFile(file, version, bytes)) ?? (hasLetter ? SKIN_BYTES : 0);
  return readRecords(file, version, skinBytes).doodads;
}

/** Living trees and rock chunks. Other doodads and destructables are passed over. */
function readTrees(terrain: Terrain, file: NamedBytes, types: ReadonlyMap<string, TreeType>): MapTree[] {
  const reader = byteReader(file);
  const { westUnits, southUnits, cellUnits } = mapFrameOf(terrain);
  return readDoodads(file).flatMap(({ startByte: at, lifePercent }) => {
    const type = types.get(idAt(reader, at));
    const [x = NaN, y = NaN, , radians = NaN, scale = NaN] = reader.float32s('a doodad', at + 8, 5);
    const column = (x - westUnits) / cellUnits;
    const row = (y - southUnits) / cellUnits;
    const isOnMap = column >= 0 && column <= terrain.columns - 1 && row >= 0 && row <= terrain.rows - 1;
    if (!type || !isOnMap || lifePercent === 0 || !Number.isFinite(radians + scale)) return [];
    const headingDegrees = Math.round(wrapAngle(90 - (radians % (2 * Math.PI)) / RADIANS_PER_DEGREE, 360));
    return [
      { ...type, ...placeOfVertex(terrain, column, row), headingDegrees, scale: clamp(scale * MODEL_SCALE, 0.05, 10) },
    ];
  });
}

/** The ground is worth having without its trees, and the stock trees without the custom ones, so faults only warn. */
export function withTrees(ground: TerrainImport, member: (extension: string) => NamedBytes | undefined): TerrainImport {
  const warnings = [...ground.warnings];
  function readOrWarn<Result>(extension: string, loss: string, read: (file: NamedBytes) => Result): Result | undefined {
    try {
      const file = member(extension);
      return file && read(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`${error.message} The map opened without its ${loss}.`);
      return undefined;
    }
  }
  const types = readOrWarn('w3b', 'custom types of tree', readTypes) ?? STOCK_TYPES;
  const trees = readOrWarn('doo', 'trees', (file) => readTrees(ground.terrain, file, types));
  return { ...ground, warnings, ...(trees && { trees }) };
}
