// A Spring map file: a header that points at the heights, terrain types, tile list, minimap, metal and features.
// terrain/core reads the heights of one and writes them back. This is for the other parts, and for a new file.
import {
  asciiBytes,
  byteReader,
  concatBytes,
  int32Bytes,
  viewOf,
  type ByteReader,
  type NamedBytes,
} from '../../../common/bytes';
import { MAX_TILE_FILES } from '../../../terrain/core';

/** A terrain type, a value of metal and a tile each cover a square of this many of the map's squares a side. */
export const SQUARES_PER_METAL_CELL = 2;
export const SQUARES_PER_TILE = 4;
export const MINIMAP_BYTES = 699_048;
/** The engine's limits. */
export const MAX_FEATURE_TYPES = 16_384;
export const MAX_FEATURE_TYPE_LENGTH = 30;
const MAX_LISTED_FEATURES = 1_000_000;

const HEADER_BYTES = 80;
const SIZE_BYTE = 24;
const POINTERS = { heights: 52, types: 56, tiles: 60, minimap: 64, metal: 68, features: 72 };
const EXTRA_COUNT_BYTE = 76;
const VEGETATION_HEADER = 1;
const FEATURE_BYTES = 24;

/** In squares. */
export interface MapSize {
  readonly squaresEast: number;
  readonly squaresSouth: number;
}

export interface TileList {
  readonly files: readonly { readonly name: string; readonly tileCount: number }[];
  readonly tileNumbers: Uint8Array;
}

/** In elmos from the north-west corner. The engine uses neither `y` nor `size`. */
export interface MapFeature {
  readonly type: string;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** 65536 is a whole turn. 0 faces south, and a quarter turn east. */
  readonly heading: number;
  readonly size: number;
}

export interface SmfParts {
  readonly tiles: TileList;
  readonly minimap: Uint8Array;
  /** A byte for each metal cell, north row first. */
  readonly metal: Uint8Array;
  readonly features: readonly MapFeature[];
}

export interface NewSmf extends SmfParts, MapSize {
  readonly id: number;
  readonly minElmos: number;
  readonly maxElmos: number;
  /** North row first. */
  readonly heights: Uint16Array;
}

/** A part as it was read, and the bytes that it takes. */
interface Found<Part> {
  readonly part: Part;
  readonly startByte: number;
  readonly endByte: number;
}

export function metalCellCountOf({ squaresEast, squaresSouth }: MapSize): number {
  return Math.floor(squaresEast / SQUARES_PER_METAL_CELL) * Math.floor(squaresSouth / SQUARES_PER_METAL_CELL);
}

export function mapSizeOf(file: NamedBytes): MapSize {
  const [squaresEast = 0, squaresSouth = 0] = byteReader(file).int32s('the header', SIZE_BYTE, 2);
  return { squaresEast, squaresSouth };
}

function checkCount(reader: ByteReader, count: number, max: number, what: string): void {
  if (count < 0 || count > max) reader.fail(`it claims ${count} ${what}`);
}

function findTileList(reader: ByteReader, { squaresEast, squaresSouth }: MapSize): Found<TileList> {
  const startByte = reader.int32('the header', POINTERS.tiles);
  const fileCount = reader.int32('the tile list', startByte);
  checkCount(reader, fileCount, MAX_TILE_FILES, 'tile files');
  let at = startByte + 8;
  const files = Array.from({ length: fileCount }, () => {
    const tileCount = reader.int32('the tile list', at);
    const name = reader.name("a tile file's name", at + 4);
    checkCount(reader, tileCount, Infinity, 'tiles');
    at += 4 + name.length + 1;
    return { name, tileCount };
  });
  const placeCount = Math.floor(squaresEast / SQUARES_PER_TILE) * Math.floor(squaresSouth / SQUARES_PER_TILE);
  const tileNumbers = reader.slice('the tile list', at, 4 * placeCount);
  return { part: { files, tileNumbers }, startByte, endByte: at + tileNumbers.length };
}

function findFeatures(reader: ByteReader): Found<MapFeature[]> {
  const startByte = reader.int32('the header', POINTERS.features);
  const [typeCount = 0, count = 0] = reader.int32s('the features', startByte, 2);
  checkCount(reader, typeCount, MAX_FEATURE_TYPES, 'types of feature');
  checkCount(reader, count, MAX_LISTED_FEATURES, 'features');
  let at = startByte + 8;
  const types = Array.from({ length: typeCount }, () => {
    const name = reader.name('a type of feature', at);
    at += name.length + 1;
    return name;
  });
  const records = viewOf(reader.slice(`its ${count} features`, at, count * FEATURE_BYTES));
  const features = Array.from({ length: count }, (_, index): MapFeature => {
    const typeIndex = records.getInt32(index * FEATURE_BYTES, true);
    const field = (number: number): number => records.getFloat32(index * FEATURE_BYTES + 4 * number, true);
    const type = types[typeIndex] ?? reader.fail(`feature ${index} is of type ${typeIndex}, and it has ${typeCount}`);
    return { type, x: field(1), y: field(2), z: field(3), heading: field(4), size: field(5) };
  });
  return { part: features, startByte, endByte: at + records.byteLength };
}

function findBytes(reader: ByteReader, name: 'minimap' | 'metal', byteCount: number): Found<Uint8Array> {
  const startByte = reader.int32('the header', POINTERS[name]);
  return { part: reader.slice(`its ${name}`, startByte, byteCount), startByte, endByte: startByte + byteCount };
}

function findPart(file: NamedBytes, name: keyof SmfParts): Found<SmfParts[keyof SmfParts]> {
  const reader = byteReader(file);
  if (name === 'tiles') return findTileList(reader, mapSizeOf(file));
  if (name === 'features') return findFeatures(reader);
  return findBytes(reader, name, name === 'minimap' ? MINIMAP_BYTES : metalCellCountOf(mapSizeOf(file)));
}

/** For a file whose header and heights terrain/core has accepted. */
export function readSmfPart<Name extends keyof SmfParts>(file: NamedBytes, name: Name): SmfParts[Name] {
  return findPart(file, name).part as SmfParts[Name];
}

function tileListBytes({ files, tileNumbers }: TileList): Uint8Array {
  const total = files.reduce((sum, { tileCount }) => sum + tileCount, 0);
  const entries = files.flatMap(({ name, tileCount }) => [int32Bytes(tileCount), asciiBytes(`${name}\0`)]);
  return concatBytes([int32Bytes(files.length, total), ...entries, tileNumbers]);
}

function featureBytes(features: readonly MapFeature[]): Uint8Array {
  const types = new Map([...new Set(features.map(({ type }) => type))].map((type, index) => [type, index]));
  const records = new Uint8Array(features.length * FEATURE_BYTES);
  const view = viewOf(records);
  for (const [index, { type, x, y, z, heading, size }] of features.entries()) {
    view.setInt32(index * FEATURE_BYTES, types.get(type)!, true);
    for (const [field, value] of [x, y, z, heading, size].entries())
      view.setFloat32(index * FEATURE_BYTES + 4 * (field + 1), value, true);
  }
  const names = [...types.keys()].map((type) => asciiBytes(`${type}\0`));
  return concatBytes([int32Bytes(types.size, features.length), ...names, records]);
}

export function writeNewSmf(map: NewSmf): Uint8Array {
  const heights = new Uint8Array(2 * map.heights.length);
  const heightView = viewOf(heights);
  map.heights.forEach((value, index) => heightView.setUint16(2 * index, value, true));
  const parts = [
    heights,
    new Uint8Array(metalCellCountOf(map)),
    tileListBytes(map.tiles),
    map.minimap,
    map.metal,
    featureBytes(map.features),
  ];
  const header = new Uint8Array(HEADER_BYTES);
  const view = viewOf(header);
  header.set(asciiBytes('spring map file\0'));
  // The version, the id and the size, and then the elmos of a square, its pixels, and the pixels of a tile.
  header.set(int32Bytes(1, map.id, map.squaresEast, map.squaresSouth, 8, 8, 32), 16);
  view.setFloat32(44, map.minElmos, true);
  view.setFloat32(48, map.maxElmos, true);
  let at = HEADER_BYTES;
  for (const [index, pointerByte] of Object.values(POINTERS).entries()) {
    view.setInt32(pointerByte, at, true);
    at += parts[index]!.length;
  }
  return concatBytes([header, ...parts]);
}

/** Where the file holds a pointer. The only kind of extra header that the engine knows has one, to the grass map. */
function pointerBytesOf(file: NamedBytes): number[] {
  const reader = byteReader(file);
  const found = Object.values(POINTERS);
  for (let left = reader.int32('the header', EXTRA_COUNT_BYTE), at = HEADER_BYTES; left > 0; left--) {
    const [byteCount = 0, kind] = reader.int32s('an extra header', at, 3);
    if (kind === VEGETATION_HEADER) return [...found, at + 8];
    at += Math.max(byteCount, 8);
  }
  return found;
}

/** Throws unless every part can be read, and could be replaced. */
export function checkSmfParts(file: NamedBytes): void {
  const headerEnd = Math.max(...pointerBytesOf(file)) + 4;
  for (const name of ['tiles', 'minimap', 'metal', 'features'] as const)
    if (findPart(file, name).startByte < headerEnd) byteReader(file).fail(`its header overlaps its ${name}`);
}

/** Puts other bytes in a part's place. Every other part keeps its bytes and its order. */
function spliced(file: NamedBytes, name: keyof SmfParts, bytes: Uint8Array): NamedBytes {
  const { startByte, endByte } = findPart(file, name);
  const pointerBytes = pointerBytesOf(file);
  const whole = concatBytes([file.bytes.subarray(0, startByte), bytes, file.bytes.subarray(endByte)]);
  const view = viewOf(whole);
  for (const pointerByte of pointerBytes) {
    const pointer = view.getInt32(pointerByte, true);
    if (pointer >= endByte) view.setInt32(pointerByte, pointer + whole.length - file.bytes.length, true);
  }
  return { name: file.name, bytes: whole };
}

export function smfWithParts(file: NamedBytes, { tiles, minimap, metal, features }: Partial<SmfParts>): Uint8Array {
  let changed = file;
  if (tiles) changed = spliced(changed, 'tiles', tileListBytes(tiles));
  if (minimap) changed = spliced(changed, 'minimap', minimap);
  if (metal) changed = spliced(changed, 'metal', metal);
  if (features) changed = spliced(changed, 'features', featureBytes(features));
  return changed.bytes;
}
