// Reads all that stands on a map. The ground is worth having without any of it, so a member that fails only warns.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { clamp, RADIANS_PER_DEGREE, type Place } from '../../../common/maths';
import { openMpq, readMember, type Mpq } from '../../../common/mpq';
import { cosDegrees } from '../../../common/portable-maths';
import { readW3e } from '../formats/w3e';
import { mapFrameOf } from '../map-frame';
import { placeOfVertex, type Terrain } from '../terrain';
import { readMapInfo, readRegions, type MapInfo, type Sides } from './areas';
import { doodadTypeOf, START_LOCATION, treeTypeOf, unitTypeOf, type Catalogue } from './catalogue';
import { MAX_MAP_TREES, MAX_MARKERS, MAX_REGIONS, NEUTRAL_HOSTILE } from './contents';
import type { MapArea, MapContents, MapRegion, MapTree, Marker, MarkerType, MemberReader, TreeType } from './contents';
import { readObjectData, type ObjectData } from './object-data';
import { DOODADS, readDoodadFile, readUnitFile, UNITS, type DoodadRecord } from './records';
import { nameFrom, readStrings, type Strings } from './strings';
import { placeFinderOn, treesAmong } from './trees';

export interface ReadContents {
  /** Absent if the map has no war3map.doo that can be read. */
  readonly trees?: readonly MapTree[];
  readonly contents: MapContents;
  readonly warnings: readonly string[];
}

/** Reads one member, or says what the map opened without. */
type ReadOrWarn = <Result>(name: string, loss: string, read: (file: NamedBytes) => Result) => Result | undefined;

/** A record of either file, for the marker that it gives. */
interface Placed {
  readonly id: string;
  readonly x: number;
  readonly y: number;
  readonly radians?: number;
  readonly lifePercent?: number;
  readonly player?: number;
}

/** Before patch 1.29 there were 12 players, and the neutral ones came next. */
const OLD_NEUTRAL_HOSTILE = 12;
const FIRST_EDITOR_WITH_24_PLAYERS = 6060;
const LAST_PLAYER = 27;

export function membersIn(mpq: Mpq): MemberReader {
  return (name) => {
    const bytes = readMember(mpq, name);
    return bytes && { name: `${mpq.file.name} (${name})`, bytes };
  };
}

function readCatalogue(readOrWarn: ReadOrWarn): Catalogue {
  function objects(extension: string, loss: string): ObjectData {
    const data: ObjectData = new Map();
    for (const stem of ['war3map', 'war3mapSkin'])
      readOrWarn(`${stem}.${extension}`, loss, (file) => readObjectData(file, extension === 'w3d', data));
    return data;
  }
  return {
    destructables: objects('w3b', 'custom types of tree and destructable'),
    doodads: objects('w3d', 'names for doodads'),
    units: objects('w3u', 'names for units'),
    items: objects('w3t', 'names for items'),
    strings: readOrWarn('war3map.wts', 'own names', readStrings) ?? new Map(),
  };
}

/** Those that it uses, with the commonest first, and then those that it only defines. */
function treeTypesIn(catalogue: Catalogue, records: readonly DoodadRecord[]): TreeType[] {
  const counts = new Map([...catalogue.destructables.keys()].map((id) => [id, 0]));
  for (const { id } of records) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a).flatMap(([id]) => treeTypeOf(catalogue, id) ?? []);
}

function markersOf(
  terrain: Terrain,
  catalogue: Catalogue,
  placed: readonly Placed[],
): Pick<MapContents, 'markerTypes' | 'markers'> {
  const placeOf = placeFinderOn(terrain);
  const markerTypes: MarkerType[] = [];
  const typeIndices = new Map<string, number>();
  const markers = placed.flatMap((record): Marker | [] => {
    const { id, radians = 0, lifePercent, player } = record;
    const place = placeOf(record);
    if (!place) return [];
    const isUnit = player !== undefined;
    const key = `${id} ${isUnit} ${lifePercent === 0}`;
    if (!typeIndices.has(key)) {
      typeIndices.set(key, markerTypes.length);
      markerTypes.push(isUnit ? unitTypeOf(catalogue, id) : doodadTypeOf(catalogue, id, lifePercent === 0));
    }
    const type = typeIndices.get(key)!;
    const isTurned = markerTypes[type]!.cells && Math.abs(cosDegrees(radians / RADIANS_PER_DEGREE)) > 0.75;
    return { type, ...place, ...(isTurned && { isTurned }), ...(isUnit && { player: clamp(player, 0, LAST_PLAYER) }) };
  });
  return { markerTypes, markers };
}

/** The part of it that is on the map. */
function areaOn(terrain: Terrain, { left, bottom, right, top }: Sides): MapArea | undefined {
  if (!Number.isFinite(left + bottom + right + top)) return undefined;
  const { westUnits, southUnits, cellUnits } = mapFrameOf(terrain);
  const corner = (x: number, y: number): Place =>
    placeOfVertex(
      terrain,
      clamp((x - westUnits) / cellUnits, 0, terrain.columns - 1),
      clamp((y - southUnits) / cellUnits, 0, terrain.rows - 1),
    );
  return {
    northWest: corner(Math.min(left, right), Math.max(bottom, top)),
    southEast: corner(Math.max(left, right), Math.min(bottom, top)),
  };
}

function boundsOf(terrain: Terrain, { marginTiles, cameraBounds }: MapInfo): MapArea | undefined {
  if (!marginTiles) return areaOn(terrain, cameraBounds);
  const { westUnits, southUnits, cellUnits } = mapFrameOf(terrain);
  return areaOn(terrain, {
    left: westUnits + cellUnits * marginTiles.left,
    right: westUnits + cellUnits * (terrain.columns - 1 - marginTiles.right),
    bottom: southUnits + cellUnits * marginTiles.bottom,
    top: southUnits + cellUnits * (terrain.rows - 1 - marginTiles.top),
  });
}

function regionsIn(terrain: Terrain, strings: Strings, file: NamedBytes): MapRegion[] {
  return readRegions(file).flatMap((region) => {
    const area = areaOn(terrain, region);
    return area ? { ...area, name: nameFrom(strings, region.name) ?? 'Region', colour: region.colour } : [];
  });
}

/** A protected map has no file of units, but its players still have their start locations. */
function unitsIn(readOrWarn: ReadOrWarn, info: MapInfo | undefined): Placed[] {
  const hasTwelve = info !== undefined && info.editorVersion < FIRST_EDITOR_WITH_24_PLAYERS;
  const units = (readOrWarn(UNITS, 'units', readUnitFile) ?? []).map(({ id, x, y, radians, player }) => {
    const isNeutral = hasTwelve && player >= OLD_NEUTRAL_HOSTILE;
    return { id, x, y, radians, player: isNeutral ? player + NEUTRAL_HOSTILE - OLD_NEUTRAL_HOSTILE : player };
  });
  if (!info || units.some(({ id }) => id === START_LOCATION)) return units;
  const players = readOrWarn('war3map.w3i', 'start locations', () => info.readPlayers()) ?? [];
  return [...players.map((start) => ({ ...start, id: START_LOCATION })), ...units];
}

/** `terrain` is the map's ground as it was opened, and `mapName` is for messages. */
export function readContents(terrain: Terrain, mapName: string, member: MemberReader): ReadContents {
  const warnings: string[] = [];
  const readOrWarn: ReadOrWarn = (name, loss, read) => {
    try {
      const file = member(name);
      return file && file.bytes.length > 0 ? read(file) : undefined;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      warnings.push(`${error.message} The map opened without its ${loss}.`);
      return undefined;
    }
  };
  function firstOf<Item>(items: readonly Item[], limit: number, noun: string): readonly Item[] {
    if (items.length > limit)
      warnings.push(
        `${mapName}: only the first ${limit.toLocaleString('en')} ${noun} are shown. Export keeps them all.`,
      );
    return items.slice(0, limit);
  }

  const catalogue = readCatalogue(readOrWarn);
  const records = readOrWarn(DOODADS, 'trees and doodads', readDoodadFile)?.records;
  const treeTypes = treeTypesIn(catalogue, records ?? []);
  const trees = records && treesAmong(terrain, records, treeTypes);
  if (trees?.length === MAX_MAP_TREES)
    warnings.push(
      `${mapName}: only ${MAX_MAP_TREES.toLocaleString('en')} trees can be edited. Any others are markers.`,
    );
  const treeRecords = new Set(trees?.map(({ mapRecord }) => mapRecord));
  const info = readOrWarn('war3map.w3i', 'playable bounds', readMapInfo);
  const placed = [...unitsIn(readOrWarn, info), ...(records ?? []).filter((_, index) => !treeRecords.has(index))];
  const regions = readOrWarn('war3map.w3r', 'regions', (file) => regionsIn(terrain, catalogue.strings, file));
  const bounds = info && boundsOf(terrain, info);
  const contents = {
    treeTypes,
    ...markersOf(terrain, catalogue, firstOf(placed, MAX_MARKERS, 'units and doodads')),
    regions: firstOf(regions ?? [], MAX_REGIONS, 'regions'),
    ...(bounds && { bounds }),
  };
  return { ...(trees && { trees }), contents, warnings };
}

/** The first release opened a map without any trees unless both of their files were just as it expected. */
function hadTreesInFirstRelease(member: MemberReader): boolean {
  try {
    const types = member('war3map.w3b');
    if (types) readObjectData(types, false);
    const file = member(DOODADS);
    const doodads = file && readDoodadFile(file);
    return doodads !== undefined && doodads.isExact && doodads.version >= 7;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** For a level that was stored with its map, before more than the trees was read of that. */
export function readStoredMap(w3e: NamedBytes, archive: NamedBytes): ReadContents & { readonly hadTrees: boolean } {
  const member = membersIn(openMpq(archive));
  return { ...readContents(readW3e(w3e).terrain, archive.name, member), hadTrees: hadTreesInFirstRelease(member) };
}
