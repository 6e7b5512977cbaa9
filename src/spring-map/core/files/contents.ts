// What a map holds besides its ground: its settings, starts, metal and features. This is read when the map is opened,
// and again when it is written, to tell what has been edited.
import { extensionOf, type NamedBytes } from '../../../common/bytes';
import { numberAt, tableAt, textAt, type DataTable } from '../../../common/data-table';
import { InputError } from '../../../common/errors';
import { asDataTable, gamePath, loadLua } from '../../../common/lua';
import { readLuaData } from '../../../common/lua-data';
import { clamp, type Place, type Stance } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { readTdf } from '../../../common/tdf';
import { counted, decodeText } from '../../../common/text';
import { MAX_PROPS } from '../../../placement/core';
import type { Lattice } from '../../../terrain/core';
import { ELMOS_PER_METER, placeOfElmos } from '../elmos';
import { MAX_METAL_SPOTS, MAX_STARTS, MAX_VENTS, METAL_PER_SECOND_RANGE, type MetalSpot } from '../spring-map';
import { headingDegreesOf } from './features';
import type { MapFiles, OpenedMap } from './map-level';
import { findMetalSpots, type FoundSpot, type MetalMap } from './metal';
import { EXTRACTOR_RADIUS_ELMOS, MAP_INFO_PATH } from './new-map-info';
import { mapSizeOf, readSmfPart, type MapFeature } from './smf';

/** Most maps place their features with a gadget that reads this, and many games take their metal from the other. */
export const PLACER_PATH = 'mapconfig/featureplacer/config.lua';
export const METAL_LAYOUT_PATH = 'mapconfig/map_metal_layout.lua';
/** The engine's, for a map whose settings do not say. */
const DEFAULT_MAX_METAL = 0.02;
const DEFAULT_EXTRACTOR_RADIUS_ELMOS = 500;

const filesByGamePath = memoByIdentity(
  (files: MapFiles) => new Map([...files].map(([name, bytes]) => [gamePath(name), { name, bytes }])),
);

/** In any letter case, as the engine finds it. Its name is its path as the map spells it. */
export function findMapFile(files: MapFiles, path: string): NamedBytes | undefined {
  return filesByGamePath(files).get(gamePath(path));
}

export const smdPathOf = (smfPath: string): string => smfPath.replace(/\.[^./]*$/, '.smd');

/** A file that cannot be run gives the tables that it spells out, and the reason. */
async function dataOf(files: MapFiles, file: NamedBytes): Promise<{ data: DataTable; failure?: string }> {
  if (extensionOf(file.name) !== 'lua') return { data: readTdf(decodeText(file.bytes)) };
  const lua = await loadLua();
  try {
    const reachable = {
      read: (path: string) => findMapFile(files, path)?.bytes,
      paths: [...filesByGamePath(files).keys()],
    };
    const result = await lua.runDefinition(file, { files: reachable });
    if (result instanceof Map) return { data: asDataTable(result) };
    throw new InputError(`${file.name}: it returns no table`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { data: readLuaData(decodeText(file.bytes)), failure: error.message };
  }
}

/** An older map's .smd, in the shape of a mapinfo.lua as far as it is read here. */
function settingsOfSmd(smd: DataTable): DataTable {
  const map = tableAt(smd, 'map') ?? new Map<string, undefined>();
  const teams: DataTable = new Map();
  for (const key of map.keys()) {
    const team = tableAt(map, key);
    if (!team || !/^team\d+$/.test(key)) continue;
    const start = new Map([['x', team.get('startposx')], ['z', team.get('startposz')]]); // prettier-ignore
    teams.set(key.slice('team'.length), new Map([['startpos', start]]));
  }
  return new Map([...map, ['teams', teams]]);
}

export interface MapInfo {
  /** Undefined for a map that came without any. */
  readonly settings: DataTable | undefined;
  /** Why its mapinfo.lua could not be run. */
  readonly failure?: string;
}

/** The mapinfo.lua that an older map gets on export leaves most to its .smd. */
export const SMD_BRIDGE = 'return Map and VFS.Include("maphelper/mapinfo.lua") or {}';

export async function readMapInfo({ files, smfPath }: Omit<OpenedMap, 'tileFilePaths'>): Promise<MapInfo> {
  const info = findMapFile(files, MAP_INFO_PATH);
  const smd = findMapFile(files, smdPathOf(smfPath));
  const older = smd && settingsOfSmd((await dataOf(files, smd)).data);
  if (!info) return { settings: older };
  const { data, failure } = await dataOf(files, info);
  const isBridged = older && decodeText(info.bytes).includes(SMD_BRIDGE);
  return { settings: isBridged ? new Map([...older, ...data]) : data, ...(failure && { failure }) };
}

/** The rows of a Lua list, each with its number. */
function rowsOf(list: DataTable | undefined): [number, DataTable][] {
  return [...(list?.keys() ?? [])]
    .flatMap((key): [number, DataTable][] =>
      /^\d+$/.test(key) && tableAt(list, key) ? [[Number(key), tableAt(list, key)!]] : [],
    )
    .sort(([a], [b]) => a - b);
}

function placeIn(table: DataTable | undefined): Place | undefined {
  const x = numberAt(table, 'x');
  const z = numberAt(table, 'z');
  return x === undefined || z === undefined ? undefined : { x, z };
}

export interface OpenedFeature {
  readonly feature: MapFeature;
  /** Its row in the feature placer's list. Without one it is in the .smf. */
  readonly placerRow?: number;
  readonly isVent: boolean;
  /** Undefined for one that the level does not get, and that stays in the map whatever is edited. */
  readonly stance: Stance | undefined;
}

export interface OpenedSpot {
  readonly spot: MetalSpot;
  readonly cells: readonly number[];
}

export interface MapContents {
  readonly starts: readonly Stance[];
  readonly metal: MetalMap;
  readonly spots: readonly OpenedSpot[];
  /** Whether the spots are those of METAL_LAYOUT_PATH, and not of the metal map. */
  readonly hasMetalLayout: boolean;
  readonly features: readonly OpenedFeature[];
  /** The definitions of the types that the map itself defines, by their names in lower case. */
  readonly definitions: DataTable;
  readonly warnings: readonly string[];
}

export async function readMapContents(smf: NamedBytes, files: MapFiles, { settings }: MapInfo): Promise<MapContents> {
  const size = mapSizeOf(smf);
  const lattice: Lattice = { columns: size.squaresEast + 1, rows: size.squaresSouth + 1, cellMeters: 1 };
  const warnings: string[] = [];

  async function dataAt(path: string): Promise<DataTable | undefined> {
    const file = findMapFile(files, path);
    const { data, failure } = file ? await dataOf(files, file) : {};
    if (failure) warnings.push(`${failure}. Only what it spells out was read.`);
    return data;
  }
  const onMap = ({ x, z }: Place): Place => ({
    x: clamp(x, 0, size.squaresEast * ELMOS_PER_METER),
    z: clamp(z, 0, size.squaresSouth * ELMOS_PER_METER),
  });
  const stanceAt = (elmos: Place, headingDegrees = 0): Stance => ({
    ...placeOfElmos(lattice, onMap(elmos)),
    headingDegrees,
  });
  function warnOfLimit(count: number, max: number, noun: string): void {
    if (count > max) warnings.push(`${smf.name}: it has ${counted(count, noun)}, and only ${max} can be edited.`);
  }

  const starts = rowsOf(tableAt(settings, 'teams')).flatMap(([, team]) => placeIn(tableAt(team, 'startpos')) ?? []);
  warnOfLimit(starts.length, MAX_STARTS, 'start');

  const metal = {
    ...size,
    bytes: readSmfPart(smf, 'metal'),
    maxMetal: settings ? (numberAt(settings, 'maxmetal') ?? DEFAULT_MAX_METAL) : 1,
    extractorRadiusElmos: settings
      ? (numberAt(settings, 'extractorradius') ?? DEFAULT_EXTRACTOR_RADIUS_ELMOS)
      : EXTRACTOR_RADIUS_ELMOS,
  };
  const laidOut = rowsOf(tableAt(await dataAt(METAL_LAYOUT_PATH), 'spots')).flatMap(([, row]): FoundSpot[] => {
    const place = placeIn(row);
    return place ? [{ ...place, metalPerSecond: numberAt(row, 'metal') ?? 2, cells: [] }] : [];
  });
  const { spots, fieldCount } = laidOut.length > 0 ? { spots: laidOut, fieldCount: 0 } : findMetalSpots(metal);
  if (fieldCount > 0)
    warnings.push(
      `${smf.name}: its metal lies in ${counted(fieldCount, 'wide field')} too. That is kept, but not shown.`,
    );
  warnOfLimit(spots.length, MAX_METAL_SPOTS, 'metal spot');

  const definitions: DataTable = new Map();
  for (const path of [...filesByGamePath(files).keys()].filter((path) => /^features\/.*\.(lua|tdf)$/.test(path)))
    for (const [name, definition] of (await dataAt(path)) ?? []) definitions.set(name, definition);
  const placed = rowsOf(tableAt(await dataAt(PLACER_PATH), 'objectlist')).flatMap(([placerRow, row]) => {
    const place = placeIn(row);
    const type = textAt(row, 'name');
    return place && type
      ? [{ placerRow, feature: { type, ...place, y: 0, heading: numberAt(row, 'rot') ?? 0, size: 1 } }]
      : [];
  });
  const counts = { vents: 0, props: 0 };
  const features = [...readSmfPart(smf, 'features').map((feature) => ({ feature })), ...placed].map((found) => {
    const { type, x, z } = found.feature;
    const geothermal = tableAt(definitions, type.toLowerCase())?.get('geothermal');
    const isVent = /geovent/i.test(type) || geothermal === true || Number(geothermal) === 1;
    const hasRoom = isVent ? ++counts.vents <= MAX_VENTS : ++counts.props <= MAX_PROPS;
    const isShown = hasRoom && Number.isFinite(x + z);
    return { ...found, isVent, stance: isShown ? stanceAt({ x, z }, headingDegreesOf(found.feature)) : undefined };
  });
  warnOfLimit(counts.vents, MAX_VENTS, 'vent');
  warnOfLimit(counts.props, MAX_PROPS, 'feature');

  const { min, max } = METAL_PER_SECOND_RANGE;
  return {
    starts: starts.slice(0, MAX_STARTS).map((elmos) => stanceAt(elmos)),
    metal,
    spots: spots.slice(0, MAX_METAL_SPOTS).map(({ x, z, metalPerSecond, cells }) => ({
      spot: { ...stanceAt({ x, z }), metalPerSecond: clamp(metalPerSecond, min, max) },
      cells,
    })),
    hasMetalLayout: laidOut.length > 0,
    features,
    definitions,
    warnings,
  };
}
