// The bytes of war3map.w3e: its header and the fields of a vertex.
import { asciiBytes, byteReader, startsWithAscii, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import type { GridSize } from '../grid';
import { checkGridSize, WARCRAFT_TILE_UNITS } from '../terrain';
import { TILE_BITS, WATER_FLAG } from '../warcraft/corners';

export const W3E_MAGIC = 'W3E!';
/** Ground and water fields are 14 bits, in quarter units, with zero in the middle. */
export const FIELD_ZERO = 8192;
export const FIELD_MAX = 0x3fff;
const MAP_EDGE_FLAG = 0x4000;
export const STEPS_PER_UNIT = 4;
export const GROUND_LAYER = 2;
export const LAYER_UNITS = 128;

export function unitsOfField(field: number): number {
  return (field - FIELD_ZERO) / STEPS_PER_UNIT;
}

export function fieldOfUnits(units: number): number {
  return Math.round(units * STEPS_PER_UNIT) + FIELD_ZERO;
}

const LAYOUTS: Readonly<Record<number, { recordBytes: number; rampFlag: number; waterFlag: number }>> = {
  11: { recordBytes: 7, rampFlag: 0x10, waterFlag: 0x40 },
  12: { recordBytes: 8, rampFlag: 0x40, waterFlag: 0x100 },
};

/** Vertices are numbered row by row, from the south-west. */
export interface W3eFile extends GridSize {
  readonly tileset: string;
  /** The four-letter ids of its ground tiles. */
  readonly textures: readonly string[];
  readonly cliffTypes: readonly string[];
  readonly westUnits: number;
  readonly southUnits: number;
  readonly spareBytes: number;
  groundField(vertex: number): number;
  setGroundField(vertex: number, field: number): void;
  waterField(vertex: number): number;
  hasWater(vertex: number): boolean;
  /** Null takes the water away, and leaves its level in the file. */
  setWaterField(vertex: number, field: number | null): void;
  isMapEdge(vertex: number): boolean;
  /** Packed as warcraft/corners.ts describes. */
  corner(vertex: number): number;
  setCorner(vertex: number, corner: number): void;
}

/** A checked view on the bytes; nothing is copied. */
export function openW3e(file: NamedBytes): W3eFile {
  const reader = byteReader(file);
  reader.slice('the header', 0, 8);
  if (!startsWithAscii(file.bytes, W3E_MAGIC)) {
    throw new InputError(`${file.name}: it does not begin with "${W3E_MAGIC}", so it is not a Warcraft III terrain.`);
  }
  const version = reader.int32('the version', 4);
  const layout = LAYOUTS[version];
  if (!layout) throw new InputError(`${file.name}: it is terrain version ${version}. Versions 11 and 12 can be read.`);
  let at = 13;
  function nextIds(list: string, maxCount: number): string[] {
    const ids = reader.slice(`the list of ${list}`, at + 4, 4 * reader.int32(`the number of ${list}`, at));
    at += 4 + ids.length;
    return Array.from({ length: Math.min(ids.length / 4, maxCount) }, (_, index) =>
      String.fromCharCode(...ids.subarray(4 * index, 4 * index + 4)),
    );
  }
  const { recordBytes, rampFlag, waterFlag } = layout;
  // The texture's bits lie below the ramp flag.
  const textures = nextIds('ground textures', rampFlag);
  const cliffTypes = nextIds('cliff types', 15);
  const size = { columns: reader.int32('the width', at), rows: reader.int32('the height', at + 4) };
  checkGridSize(file.name, size);
  const [westUnits = NaN, southUnits = NaN] = reader.float32s('the map offset', at + 8, 2);
  if (!Number.isFinite(westUnits + southUnits)) reader.fail(`the map offset at byte ${at + 8} is not a number`);
  const byteCount = size.columns * size.rows * recordBytes;
  const records = viewOf(reader.slice(`its ${size.columns} × ${size.rows} vertices`, at + 16, byteCount));
  const word = (vertex: number, byte: number): number => records.getUint16(vertex * recordBytes + byte, true);
  const setWord = (vertex: number, byte: number, value: number): void =>
    records.setUint16(vertex * recordBytes + byte, value, true);
  return {
    ...size,
    tileset: String.fromCharCode(file.bytes[8]!),
    textures,
    cliffTypes,
    westUnits,
    southUnits,
    spareBytes: file.bytes.length - at - 16 - byteCount,
    groundField: (vertex) => word(vertex, 0),
    setGroundField: (vertex, field) => setWord(vertex, 0, field),
    waterField: (vertex) => word(vertex, 2) & FIELD_MAX,
    hasWater: (vertex) => (word(vertex, 4) & waterFlag) !== 0,
    setWaterField(vertex, field) {
      if (field !== null) setWord(vertex, 2, (word(vertex, 2) & ~FIELD_MAX) | field);
      setWord(vertex, 4, field === null ? word(vertex, 4) & ~waterFlag : word(vertex, 4) | waterFlag);
    },
    isMapEdge: (vertex) => (word(vertex, 2) & MAP_EDGE_FLAG) !== 0,
    corner(vertex) {
      const stored = word(vertex, 4);
      // Version 11 has two bits fewer for the texture, and all of it in one byte.
      const flags = version === 11 ? (stored & 0x0f) | ((stored & 0xf0) << 2) : stored;
      return ((flags & ~WATER_FLAG) | (word(vertex, recordBytes - 2) << 16)) >>> 0;
    },
    setCorner(vertex, corner) {
      const flags = version === 11 ? (corner & 0x0f) | ((corner & 0xffff & ~TILE_BITS) >> 2) : corner;
      setWord(vertex, 4, (flags & ~waterFlag) | (word(vertex, 4) & waterFlag));
      setWord(vertex, recordBytes - 2, corner >>> 16);
    },
  };
}

/** For bytes that were checked when they were opened. */
export const w3eOf = memoByIdentity((bytes: Uint8Array) => openW3e({ name: 'war3map.w3e', bytes }));

/** A flat, centred Lordaeron Summer terrain of version 11, all on one cliff layer. */
export function blankW3e(
  size: GridSize,
  cliffLayer: number,
  waterFieldOf: (vertex: number) => number | null,
): Uint8Array {
  const { recordBytes, waterFlag } = LAYOUTS[11]!;
  const lists = '\x06\0\0\0LdrtLdroLdrgLrokLgrsLgrd\x02\0\0\0CLdiCLgr';
  const header = asciiBytes(`${W3E_MAGIC}\x0b\0\0\0L\0\0\0\0${lists}`);
  const bytes = new Uint8Array(header.length + 16 + size.columns * size.rows * recordBytes);
  bytes.set(header);
  const view = viewOf(bytes.subarray(header.length));
  for (const [axis, vertices] of [size.columns, size.rows].entries()) {
    view.setInt32(4 * axis, vertices, true);
    view.setFloat32(8 + 4 * axis, (-(vertices - 1) * WARCRAFT_TILE_UNITS) / 2, true);
  }
  for (let vertex = 0; vertex < size.columns * size.rows; vertex++) {
    const at = 16 + vertex * recordBytes;
    const waterField = waterFieldOf(vertex);
    view.setUint16(at, FIELD_ZERO, true);
    view.setUint16(at + 2, waterField ?? FIELD_ZERO, true);
    view.setUint8(at + 4, waterField === null ? 0 : waterFlag);
    view.setUint8(at + 6, 0xf0 | cliffLayer);
  }
  return bytes;
}
