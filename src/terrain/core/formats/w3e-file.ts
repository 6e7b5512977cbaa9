// The bytes of war3map.w3e: its header and the fields of a vertex.
import { asciiBytes, byteReader, startsWithAscii, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import type { GridSize } from '../grid';
import { checkGridSize, WARCRAFT_TILE_UNITS } from '../terrain';

export const W3E_MAGIC = 'W3E!';
/** Ground and water fields are 14 bits, in quarter units, with zero in the middle. */
export const FIELD_ZERO = 8192;
export const FIELD_MAX = 0x3fff;
export const STEPS_PER_UNIT = 4;
export const GROUND_LAYER = 2;
export const LAYER_UNITS = 128;

export function unitsOfField(field: number): number {
  return (field - FIELD_ZERO) / STEPS_PER_UNIT;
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
  readonly westUnits: number;
  readonly southUnits: number;
  readonly spareBytes: number;
  groundField(vertex: number): number;
  setGroundField(vertex: number, field: number): void;
  waterField(vertex: number): number;
  hasWater(vertex: number): boolean;
  hasRamp(vertex: number): boolean;
  hasBlight(vertex: number): boolean;
  texture(vertex: number): number;
  cliffLayer(vertex: number): number;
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
  for (const list of ['ground textures', 'cliff types']) {
    at += 4 + reader.slice(`the list of ${list}`, at + 4, 4 * reader.int32(`the number of ${list}`, at)).length;
  }
  const size = { columns: reader.int32('the width', at), rows: reader.int32('the height', at + 4) };
  checkGridSize(file.name, size);
  const [westUnits = NaN, southUnits = NaN] = reader.float32s('the map offset', at + 8, 2);
  if (!Number.isFinite(westUnits + southUnits)) reader.fail(`the map offset at byte ${at + 8} is not a number`);
  const { recordBytes, rampFlag, waterFlag } = layout;
  const byteCount = size.columns * size.rows * recordBytes;
  const records = viewOf(reader.slice(`its ${size.columns} × ${size.rows} vertices`, at + 16, byteCount));
  const word = (vertex: number, byte: number): number => records.getUint16(vertex * recordBytes + byte, true);
  return {
    ...size,
    tileset: String.fromCharCode(file.bytes[8]!),
    textures: Array.from(
      { length: Math.min(reader.int32('the number of ground textures', 13), rampFlag) },
      (_, index) => String.fromCharCode(...file.bytes.subarray(17 + 4 * index, 21 + 4 * index)),
    ),
    westUnits,
    southUnits,
    spareBytes: file.bytes.length - at - 16 - byteCount,
    groundField: (vertex) => word(vertex, 0),
    setGroundField: (vertex, field) => records.setUint16(vertex * recordBytes, field, true),
    waterField: (vertex) => word(vertex, 2) & FIELD_MAX,
    hasWater: (vertex) => (word(vertex, 4) & waterFlag) !== 0,
    hasRamp: (vertex) => (word(vertex, 4) & rampFlag) !== 0,
    // The texture's bits lie below the ramp flag, and the blight flag just above it.
    hasBlight: (vertex) => (word(vertex, 4) & (rampFlag << 1)) !== 0,
    texture: (vertex) => word(vertex, 4) & (rampFlag - 1),
    cliffLayer: (vertex) => records.getUint8((vertex + 1) * recordBytes - 1) & 0x0f,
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
