// Writes the level's trees into war3map.doo, and lets all that stands on the map follow the ground. A record that
// neither was edited nor stands on changed ground keeps its bytes.
import { asciiBytes, concatBytes, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import type { Place } from '../../../common/maths';
import { nextRandom } from '../../../common/random';
import { counted } from '../../../common/text';
import type { MapChanges, MapMembers } from '../formats/format';
import { readW3e } from '../formats/w3e';
import { warcraftPlaceOf } from '../map-frame';
import { groundAt, surfaceAt, WARCRAFT_UNITS_PER_METER, type Terrain } from '../terrain';
import { readMapInfo } from './areas';
import { MAP_TREE_SCALE, type MapArea, type MapTree, type TreeType } from './contents';
import { COUNT_BYTE, DOODADS, FIELD_BYTES, FLAGS, MAGIC, readDoodadFile, readUnitFile, UNITS } from './records';
import type { DoodadFile, DoodadRecord, Layout, PlacedRecord } from './records';
import { isInScript, placeFinderOn, radiansOf, treesAmong } from './trees';

/** The level as it is to be written. */
export interface Planting {
  readonly terrain: Terrain;
  readonly trees: readonly MapTree[];
  /** The types whose records became trees when the map was opened. Only those can have been erased. */
  readonly openedTypes: readonly TreeType[];
  readonly bounds: MapArea | undefined;
  variationsOf(tree: MapTree): number;
}

/** The ground as it was opened, and as it is. */
interface Grounds {
  readonly before: Terrain;
  readonly after: Terrain;
}

const FULL_LIFE = 100;
const NO_ITEM_TABLE = -1;
/** What lies this near the water's surface floats on it. */
const AFLOAT_METERS = 0.25;
const MOST_NAMED = 3;
const SCRIPTS = ['war3map.j', 'scripts\\war3map.j', 'war3map.lua', 'war3map.wtg', 'war3map.wct'];

const wordBytes = (...words: number[]): Uint8Array => new Uint8Array(Int32Array.from(words).buffer);

/** Undefined for a member that is missing, or that cannot be read. Opening the map has said why. */
function readOpened<Result>(opened: MapMembers, name: string, read: (file: NamedBytes) => Result): Result | undefined {
  try {
    const bytes = opened(name);
    return bytes && read({ name, bytes });
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** The World Editor's variables for the destructables that triggers use, such as gg_dest_LTlt_0012, by their numbers. */
function variablesIn(opened: MapMembers): Map<number, string> {
  const texts = SCRIPTS.map((name) => readOpened(opened, name, ({ bytes }) => new TextDecoder().decode(bytes)) ?? '');
  const matches = texts.flatMap((text) => [...text.matchAll(/gg_dest_\w{4}_(\d{1,9})/g)]);
  return new Map(matches.map(([variable, number]) => [Number(number), variable]));
}

/** Each keeps its height above the ground, or stays on the water if it floated. */
function followGround({ before, after }: Grounds, bytes: Uint8Array, records: readonly PlacedRecord[]): void {
  const view = viewOf(bytes);
  const placeOf = placeFinderOn(before);
  for (const record of records) {
    const place = placeOf(record);
    if (!place) continue;
    const surface = surfaceAt(before, place);
    const isAfloat =
      surface > groundAt(before, place) && Math.abs(record.z / WARCRAFT_UNITS_PER_METER - surface) < AFLOAT_METERS;
    const heightAt = isAfloat ? surfaceAt : groundAt;
    const riseUnits = (heightAt(after, place) - heightAt(before, place)) * WARCRAFT_UNITS_PER_METER;
    if (riseUnits !== 0) view.setFloat32(record.startByte + FIELD_BYTES.z, record.z + riseUnits, true);
  }
}

function isWithin(area: MapArea | undefined, { x, z }: Place): boolean {
  return !area || (x >= area.northWest.x && x <= area.southEast.x && z >= area.northWest.z && z <= area.southEast.z);
}

/** Writes the fields of a record in which a tree differs from what it was opened as. False if there are none. */
function writeTree(planting: Planting, layout: Layout, record: Uint8Array, tree: MapTree, opened?: MapTree): boolean {
  const view = viewOf(record);
  const { liftMeters = 0 } = tree;
  const isMoved = tree.x !== opened?.x || tree.z !== opened.z || liftMeters !== (opened.liftMeters ?? 0);
  const isTurned = tree.headingDegrees !== opened?.headingDegrees;
  const isScaled = tree.scale !== opened?.scale;
  if (isMoved) {
    const { x, y } = warcraftPlaceOf(planting.terrain, tree);
    view.setFloat32(FIELD_BYTES.x, x, true);
    view.setFloat32(FIELD_BYTES.y, y, true);
    view.setFloat32(FIELD_BYTES.z, (groundAt(planting.terrain, tree) + liftMeters) * WARCRAFT_UNITS_PER_METER, true);
  }
  if (isMoved && layout.version >= 7) {
    const at = FIELD_BYTES.skin + (layout.hasSkins ? 4 : 0);
    const kept = view.getUint8(at) & ~(FLAGS.unplayable | FLAGS.fixedHeight);
    const unplayable = isWithin(planting.bounds, tree) ? 0 : FLAGS.unplayable;
    view.setUint8(at, kept | unplayable | (liftMeters === 0 ? 0 : FLAGS.fixedHeight));
  }
  if (isTurned) view.setFloat32(FIELD_BYTES.radians, radiansOf(tree.headingDegrees), true);
  if (isScaled) {
    // A tree that was stretched along one axis keeps its proportions.
    const scales = [0, 4, 8].map((axis) => view.getFloat32(FIELD_BYTES.scales + axis, true));
    for (const [axis, scale] of scales.entries()) {
      const proportion = scales[0]! > 0 ? scale / scales[0]! : 1;
      view.setFloat32(FIELD_BYTES.scales + 4 * axis, (proportion * tree.scale) / MAP_TREE_SCALE, true);
    }
  }
  return isMoved || isTurned || isScaled;
}

function newRecord(planting: Planting, layout: Layout, tree: MapTree, number: number): Uint8Array {
  const id = asciiBytes(tree.mapType);
  const variation = Math.floor(planting.variationsOf(tree) * nextRandom({ seed: number }));
  const record = concatBytes([
    id,
    wordBytes(variation),
    new Uint8Array(FIELD_BYTES.skin - FIELD_BYTES.x),
    ...(layout.hasSkins ? [id] : []),
    layout.version >= 7 ? Uint8Array.of(FLAGS.notInScript, FULL_LIFE) : Uint8Array.of(FLAGS.notInScript),
    ...(layout.version >= 8 ? [wordBytes(NO_ITEM_TABLE, 0)] : []),
    wordBytes(number),
  ]);
  writeTree(planting, layout, record, tree);
  return record;
}

function scriptWarnings(name: string, edited: readonly DoodadRecord[], variables: Map<number, string>): string[] {
  const scripted = edited.filter((record) => isInScript(record) || variables.has(record.number));
  if (scripted.length === 0) return [];
  const names = scripted.slice(0, MOST_NAMED).map(({ id, number }) => variables.get(number) ?? `${id} ${number}`);
  return [
    `${name}: the map's script uses ${counted(scripted.length, 'tree')} that you changed or erased, such as ${names.join(', ')}. ` +
      'The script is as it was, so check the triggers in the World Editor, and save the map there.',
  ];
}

function writeDoodads(
  planting: Planting,
  grounds: Grounds,
  file: NamedBytes & DoodadFile,
  opened: MapMembers,
): { bytes: Uint8Array; warnings: string[] } {
  const { records } = file;
  const bytes = file.bytes.slice();
  followGround(grounds, bytes, records);
  const openedTrees = treesAmong(grounds.before, records, planting.openedTypes);
  const erased = new Map(openedTrees.map((tree) => [tree.mapRecord, tree]));
  const recordBytes = ({ startByte, endByte }: DoodadRecord): Uint8Array => bytes.subarray(startByte, endByte);
  const planted: MapTree[] = [];
  const changed: DoodadRecord[] = [];
  for (const tree of planting.trees) {
    const openedTree = erased.get(tree.mapRecord);
    if (openedTree?.mapType !== tree.mapType) {
      planted.push(tree);
      continue;
    }
    erased.delete(tree.mapRecord);
    const record = records[tree.mapRecord!]!;
    if (writeTree(planting, file, recordBytes(record), tree, openedTree)) changed.push(record);
  }
  if (planted.length + changed.length + erased.size === 0) return { bytes, warnings: [] };

  // No number is given out twice, so a trigger that used an erased tree never gets another one in its place.
  const variables = variablesIn(opened);
  const taken = new Set([...records.map(({ number }) => number), ...variables.keys()]);
  let number = records.reduce((most, record) => Math.max(most, record.number), -1) % 2 ** 30;
  function nextNumber(): number {
    do number++;
    while (taken.has(number));
    return number;
  }
  const written = [
    ...records.filter((_, index) => !erased.has(index)).map(recordBytes),
    ...planted.map((tree) => newRecord(planting, file, tree, nextNumber())),
  ];
  return {
    bytes: concatBytes([
      bytes.subarray(0, COUNT_BYTE),
      wordBytes(written.length),
      ...written,
      bytes.subarray(file.endByte),
    ]),
    warnings: scriptWarnings(file.name, [...changed, ...records.filter((_, index) => erased.has(index))], variables),
  };
}

/** The two files of the opened map that say what stands where. `name` is the exported map's, for messages. */
export function writeContents(planting: Planting, w3e: Uint8Array, name: string, opened: MapMembers): MapChanges {
  const grounds = { before: readW3e({ name, bytes: w3e }).terrain, after: planting.terrain };
  const members: NamedBytes[] = [];
  readOpened(opened, UNITS, (file) => {
    const bytes = file.bytes.slice();
    followGround(grounds, bytes, readUnitFile(file));
    members.push({ name: UNITS, bytes });
  });
  const file = readOpened(opened, DOODADS, (member) => ({ ...member, ...readDoodadFile(member), name }));
  if (!file) {
    const lost = `${name}: the map has no ${DOODADS} that can be read, so the trees that you planted were not written.`;
    return { members, warnings: planting.trees.length > 0 ? [lost] : [] };
  }
  // A file without records cannot show its layout, so the editor that saved the map tells.
  const hasSkins = file.records.length > 0 ? file.hasSkins : !!readOpened(opened, 'war3map.w3i', readMapInfo)?.hasSkins;
  const { bytes, warnings } = writeDoodads(planting, grounds, { ...file, hasSkins }, opened);
  return { members: [...members, { name: DOODADS, bytes }], warnings };
}

/** For a level without a map around it, in the layout of patch 1.32 and later. */
export function writeNewDoodads(planting: Planting): Uint8Array {
  const layout = { version: 8, subversion: 11, hasSkins: true };
  const records = planting.trees.map((tree, number) => newRecord(planting, layout, tree, number));
  const header = [asciiBytes(MAGIC), wordBytes(layout.version, layout.subversion, records.length)];
  return concatBytes([...header, ...records, wordBytes(0, 0)]);
}
