// The records of war3map.doo and war3mapUnits.doo. Both begin with a type, a variation, a place, an angle and scales.
import { startsWithAscii, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { cursorIn, type Cursor } from './cursor';

export const DOODADS = 'war3map.doo';
export const UNITS = 'war3mapUnits.doo';
export const MAGIC = 'W3do';
const HEADER_BYTES = 16;
export const COUNT_BYTE = 12;
/** Where a field lies in a record. The skin, if there is one, comes before the flags. */
export const FIELD_BYTES = { variation: 4, x: 8, y: 12, z: 16, radians: 20, scales: 24, skin: 36 };
/** Without `notInScript`, the game leaves a destructable for the map's script to create. */
export const FLAGS = { unplayable: 1, notInScript: 2, fixedHeight: 4 };

const VERSIONS = [6, 7, 8];

export interface Layout {
  readonly version: number;
  readonly subversion: number;
  /** Patch 1.32 added a skin to each record without changing the version. */
  readonly hasSkins: boolean;
}

/** In the map's units and coordinates. */
export interface PlacedRecord {
  readonly startByte: number;
  readonly id: string;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly radians: number;
  readonly scale: number;
}

export interface DoodadRecord extends PlacedRecord {
  readonly endByte: number;
  readonly flags: number;
  readonly lifePercent: number;
  /** The World Editor's number for it, by which triggers refer to it. */
  readonly number: number;
}

export interface UnitRecord extends PlacedRecord {
  readonly player: number;
}

export interface DoodadFile extends Layout {
  readonly records: readonly DoodadRecord[];
  /** Where the records end, and the list of cliff doodads begins. */
  readonly endByte: number;
  /** Whether that list ends exactly with the file. */
  readonly isExact: boolean;
}

function readLayout(file: NamedBytes): Layout {
  if (!startsWithAscii(file.bytes, MAGIC)) throw new InputError(`${file.name}: it does not begin with "${MAGIC}".`);
  const cursor = cursorIn(file, MAGIC.length);
  const version = cursor.int('the version');
  if (!VERSIONS.includes(version))
    throw new InputError(`${file.name}: it is doodad version ${version}. Versions 6 to 8 can be read.`);
  // A skin begins with a letter, and flags are small numbers.
  const hasSkins = version >= 7 && (file.bytes[HEADER_BYTES + FIELD_BYTES.skin] ?? 0) >= 0x20;
  return { version, subversion: cursor.int('the subversion'), hasSkins };
}

function readPlace(cursor: Cursor, { hasSkins }: Layout): PlacedRecord {
  const startByte = cursor.at;
  const id = cursor.id('a type');
  cursor.skip('a variation', 4);
  const x = cursor.float('a place');
  const y = cursor.float('a place');
  const z = cursor.float('a height');
  const radians = cursor.float('an angle');
  const scale = cursor.float('a scale');
  cursor.skip('the scales and skin', hasSkins ? 12 : 8);
  return { startByte, id, x, y, z, radians, scale };
}

function skipList(cursor: Cursor, items: string, itemBytes: number): void {
  cursor.skip(`the ${items}`, itemBytes * cursor.count(`the number of ${items}`, itemBytes));
}

function skipItemSets(cursor: Cursor): void {
  for (let sets = cursor.count('the number of item sets', 4); sets > 0; sets--) skipList(cursor, 'dropped items', 8);
}

/** Version 7 has flags and life where version 6 has one byte, and version 8 added the items that are dropped. */
function readDoodad(cursor: Cursor, layout: Layout): DoodadRecord {
  const { startByte, id, x, y, z, radians, scale } = readPlace(cursor, layout);
  const flags = layout.version >= 7 ? cursor.byte('the flags') : FLAGS.notInScript;
  const lifePercent = cursor.byte('the life');
  if (layout.version >= 8) {
    cursor.skip('an item table', 4);
    skipItemSets(cursor);
  }
  const number = cursor.int("a doodad's number");
  return { startByte, id, x, y, z, radians, scale, flags, lifePercent, number, endByte: cursor.at };
}

function readDoodadsAs(file: NamedBytes, layout: Layout): DoodadFile {
  const cursor = cursorIn(file, COUNT_BYTE);
  const length = cursor.count('the number of doodads', FIELD_BYTES.skin);
  const records = Array.from({ length }, () => readDoodad(cursor, layout));
  const endByte = cursor.at;
  const hasList = endByte + 8 <= file.bytes.length;
  const cliffDoodads = hasList ? cursorIn(file, endByte + 4).int('the number of cliff doodads') : NaN;
  return { ...layout, records, endByte, isExact: endByte + 8 + 16 * cliffDoodads === file.bytes.length };
}

/** Whichever layout fills the file is its own. If neither does, the first record tells. */
export function readDoodadFile(file: NamedBytes): DoodadFile {
  const likely = readLayout(file);
  for (const hasSkins of [likely.hasSkins, !likely.hasSkins]) {
    try {
      const doodads = readDoodadsAs(file, { ...likely, hasSkins });
      if (doodads.isExact) return doodads;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return readDoodadsAs(file, likely);
}

function skipRandomChoice(cursor: Cursor): void {
  const mode = cursor.int('the kind of random unit');
  if (mode === 0) cursor.skip('a level', 4);
  else if (mode === 1) cursor.skip('a group of random units', 8);
  else if (mode === 2) skipList(cursor, 'random units', 8);
}

function readUnit(cursor: Cursor, layout: Layout): UnitRecord {
  const { version, subversion } = layout;
  const place = readPlace(cursor, layout);
  cursor.skip('the flags', 1);
  const player = cursor.int('a player');
  cursor.skip('life and mana', 10);
  if (subversion >= 11) cursor.skip('an item table', 4);
  skipItemSets(cursor);
  cursor.skip('gold, range and level', 12);
  if (subversion >= 10) cursor.skip("a hero's attributes", 12);
  skipList(cursor, 'carried items', 8);
  skipList(cursor, 'abilities', 12);
  skipRandomChoice(cursor);
  if (version > 6 && subversion > 7) cursor.skip('a colour, a gate and a number', 12);
  return { ...place, player };
}

/** Units, items and start locations. Only the World Editor reads this file: the game has them from the script. */
export function readUnitFile(file: NamedBytes): UnitRecord[] {
  const layout = readLayout(file);
  const cursor = cursorIn(file, COUNT_BYTE);
  return Array.from({ length: cursor.count('the number of units', FIELD_BYTES.skin) }, () => readUnit(cursor, layout));
}
