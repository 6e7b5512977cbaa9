// A Warcraft map's trees: where they stand (war3map.doo), and what its custom types are based on (war3map.w3b).
import { byteReader, startsWithAscii, type ByteReader, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { clamp, RADIANS_PER_DEGREE, wrapAngle } from '../../../common/maths';
import { mapFrameOf } from '../map-frame';
import { placeOfVertex, type Terrain } from '../terrain';
import type { MapTree } from './format';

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

/** The first byte of each record. It fails unless they end where the list of cliff doodads fills the rest of the file. */
function recordStarts(file: NamedBytes, skinBytes: number): number[] {
  const reader = byteReader(file);
  const [version = 0, , count = 0] = reader.int32s('the header', 4, 3);
  const starts: number[] = [];
  let at = 16;
  while (starts.length < count) {
    starts.push(at);
    at += reader.slice(`doodad ${starts.length}`, at, 38 + skinBytes).length;
    if (version > 7) {
      const sets = reader.int32('the number of item sets', at + 4);
      at += 8;
      for (let set = 0; set < sets; set++)
        at += 4 + reader.slice('an item set', at + 4, 8 * reader.int32('the number of items', at)).length;
    }
    at += 4;
  }
  if (at + 8 + 16 * reader.int32('the number of cliff doodads', at + 4) !== file.bytes.length)
    reader.fail('its records do not fill it');
  return starts;
}

/** Living trees and rock chunks. Other doodads and destructables are passed over. */
export function readTrees(terrain: Terrain, doodads: NamedBytes, customTypes?: NamedBytes): MapTree[] {
  if (!startsWithAscii(doodads.bytes, 'W3do')) throw new InputError(`${doodads.name}: it does not begin with "W3do".`);
  // Patch 1.32 added a skin to each record without changing the version.
  let skinBytes = 0;
  let starts: number[];
  try {
    starts = recordStarts(doodads, skinBytes);
  } catch {
    skinBytes = 4;
    starts = recordStarts(doodads, skinBytes);
  }
  const reader = byteReader(doodads);
  const types = customTypes ? readTypes(customTypes) : STOCK_TYPES;
  const { westUnits, southUnits, cellUnits } = mapFrameOf(terrain);
  return starts.flatMap((at) => {
    const type = types.get(idAt(reader, at));
    const [x = NaN, y = NaN, , radians = NaN, scale = NaN] = reader.float32s('a doodad', at + 8, 5);
    const column = (x - westUnits) / cellUnits;
    const row = (y - southUnits) / cellUnits;
    const isOnMap = column >= 0 && column <= terrain.columns - 1 && row >= 0 && row <= terrain.rows - 1;
    if (!type || !isOnMap || doodads.bytes[at + 37 + skinBytes] === 0 || !Number.isFinite(radians + scale)) return [];
    const headingDegrees = Math.round(wrapAngle(90 - (radians % (2 * Math.PI)) / RADIANS_PER_DEGREE, 360));
    return [
      { ...type, ...placeOfVertex(terrain, column, row), headingDegrees, scale: clamp(scale * MODEL_SCALE, 0.05, 10) },
    ];
  });
}
