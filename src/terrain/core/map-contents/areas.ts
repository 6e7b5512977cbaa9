// A map's regions (war3map.w3r), and its playable area and players (war3map.w3i), in the map's units and coordinates.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { cursorIn, type Cursor } from './cursor';

export interface Sides {
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
  readonly top: number;
}

export interface RegionRecord extends Sides {
  readonly name: string;
  readonly colour: number;
}

const LEAST_REGION_BYTES = 17;

function readRegion(cursor: Cursor, version: number): RegionRecord {
  const side = (): number => (version >= 3 ? cursor.float("a region's side") : cursor.int("a region's side"));
  const sides = { left: side(), bottom: side(), right: side(), top: side() };
  const name = cursor.text("a region's name");
  cursor.skip("a region's number", 4);
  if (version >= 3) cursor.skip("a region's weather", 4);
  if (version >= 4) cursor.text("a region's sound");
  const colour = version >= 5 ? cursor.int("a region's colour") & 0xffffff : 0x8080ff;
  return { ...sides, name, colour };
}

export function readRegions(file: NamedBytes): RegionRecord[] {
  const cursor = cursorIn(file);
  const version = cursor.int('the version');
  if (version < 2 || version > 5)
    throw new InputError(`${file.name}: it is region version ${version}. Versions 2 to 5 can be read.`);
  const length = cursor.count('the number of regions', LEAST_REGION_BYTES);
  return Array.from({ length }, () => readRegion(cursor, version));
}

export interface PlayerRecord {
  readonly player: number;
  readonly x: number;
  readonly y: number;
}

export interface MapInfo {
  readonly editorVersion: number;
  /** Whether it was saved by patch 1.32 or later, which expects a skin in each doodad's record. */
  readonly hasSkins: boolean;
  /** The tiles outside the playable area, on each side. The oldest versions have only the camera's bounds. */
  readonly marginTiles: Sides | undefined;
  readonly cameraBounds: Sides;
  /** It may throw, since protected maps damage what comes after the bounds. */
  readPlayers(): PlayerRecord[];
}

function skipTexts(cursor: Cursor, field: string, count: number): void {
  for (let text = 0; text < count; text++) cursor.text(field);
}

/** The loading screen and the prologue, to which nearly every version added something. */
function skipScreens(cursor: Cursor, version: number): void {
  for (const firstVersion of [10, 11]) {
    if (version >= 18) cursor.skip("a screen's number", 4);
    if (version >= 23 || version === 15) cursor.text("a screen's picture");
    if (version >= firstVersion) skipTexts(cursor, "a screen's text", version >= 15 ? 3 : 2);
  }
}

function readPlayers(cursor: Cursor, version: number): PlayerRecord[] {
  cursor.skip('the size, flags and tileset', version === 8 ? 17 : 13);
  skipScreens(cursor, version);
  if (version >= 23) {
    cursor.skip('the fog and weather', version >= 25 ? 24 : 20);
    cursor.text('the sound environment');
    cursor.skip('the light and water', 5);
  }
  const laterWords = [28, 31, 31, 32, 32, 33].filter((firstVersion) => version >= firstVersion).length;
  cursor.skip('the language, modes and zoom', 4 * laterWords);
  return Array.from({ length: cursor.count('the number of players', 33) }, () => {
    const player = cursor.int('a player');
    cursor.skip("a player's race", 12);
    cursor.text("a player's name");
    const x = cursor.float('a start location');
    const y = cursor.float('a start location');
    cursor.skip("a player's priorities", version >= 31 ? 16 : 8);
    return { player, x, y };
  });
}

export function readMapInfo(file: NamedBytes): MapInfo {
  const cursor = cursorIn(file);
  const version = cursor.int('the version');
  if (version < 8 || version > 33)
    throw new InputError(`${file.name}: it is map info of version ${version}. Versions 8 to 33 can be read.`);
  if (version >= 18) cursor.skip('the number of saves', 4);
  const editorVersion = version >= 18 ? cursor.int("the editor's version") : 0;
  if (version >= 27) cursor.skip("the game's version", 16);
  skipTexts(cursor, 'the description', 4);
  if (version === 8) cursor.skip('the settings', 24);
  const side = (): number => cursor.float("the camera's bounds");
  const cameraBounds = { left: side(), bottom: side(), right: side(), top: side() };
  cursor.skip("the camera's other corners", 16);
  const tiles = (): number => cursor.int('a margin');
  const marginTiles = version >= 15 ? { left: tiles(), right: tiles(), bottom: tiles(), top: tiles() } : undefined;
  const { at } = cursor;
  return {
    editorVersion,
    hasSkins: version >= 29,
    marginTiles,
    cameraBounds,
    readPlayers: () => readPlayers(cursorIn(file, at), version),
  };
}
