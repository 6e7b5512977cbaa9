// Between a record of war3map.doo and a tree of the level.
import { clamp, RADIANS_PER_DEGREE, wrapAngle, type Place } from '../../../common/maths';
import { mapFrameOf } from '../map-frame';
import { groundAt, placeOfVertex, WARCRAFT_UNITS_PER_METER, type Terrain } from '../terrain';
import { MAP_TREE_SCALE, MAX_MAP_TREES, type MapTree, type TreeType } from './contents';
import { FLAGS, type DoodadRecord } from './records';

/** A fixed height that is nearer to the ground than this counts as on it. */
const ON_GROUND_METERS = 1 / WARCRAFT_UNITS_PER_METER;
const MAX_LIFT_METERS = 1000;

/** Turns the map's coordinates into a place. One that is off the map, or not a number, gives nothing. */
export function placeFinderOn(terrain: Terrain): (point: { x: number; y: number }) => Place | undefined {
  const { westUnits, southUnits, cellUnits } = mapFrameOf(terrain);
  return ({ x, y }) => {
    const column = (x - westUnits) / cellUnits;
    const row = (y - southUnits) / cellUnits;
    const isOnMap = column >= 0 && column <= terrain.columns - 1 && row >= 0 && row <= terrain.rows - 1;
    return isOnMap ? placeOfVertex(terrain, column, row) : undefined;
  };
}

/** The game's angle runs anticlockwise from east. */
export function headingOf(radians: number): number {
  return Math.round(wrapAngle(90 - (radians % (2 * Math.PI)) / RADIANS_PER_DEGREE, 360));
}

export function radiansOf(headingDegrees: number): number {
  return ((450 - wrapAngle(headingDegrees, 360)) % 360) * RADIANS_PER_DEGREE;
}

export function isInScript({ flags }: DoodadRecord): boolean {
  return (flags & FLAGS.notInScript) === 0;
}

function treeOf(terrain: Terrain, place: Place, record: DoodadRecord, type: TreeType, mapRecord: number): MapTree {
  const aboveGround = record.z / WARCRAFT_UNITS_PER_METER - groundAt(terrain, place);
  const isLifted = (record.flags & FLAGS.fixedHeight) !== 0 && Math.abs(aboveGround) >= ON_GROUND_METERS;
  const liftMeters = Math.round(1000 * clamp(aboveGround, -MAX_LIFT_METERS, MAX_LIFT_METERS)) / 1000;
  return {
    kind: type.kind,
    x: place.x,
    z: place.z,
    headingDegrees: headingOf(record.radians),
    scale: clamp(record.scale * MAP_TREE_SCALE, 0.05, 10),
    mapType: type.id,
    mapRecord,
    ...(type.flyOverUnits !== undefined && { flyOverUnits: type.flyOverUnits }),
    ...(isLifted && { liftMeters }),
    // An edit of its record would not reach the game, so the eraser must not take it by accident.
    ...(isInScript(record) && { isLocked: true, name: `${type.name}, in the script` }),
  };
}

/** The living trees and rock chunks, on the ground as it was opened. */
export function treesAmong(terrain: Terrain, records: readonly DoodadRecord[], types: readonly TreeType[]): MapTree[] {
  const typesById = new Map(types.map((type) => [type.id, type]));
  const placeOf = placeFinderOn(terrain);
  const trees: MapTree[] = [];
  for (const [index, record] of records.entries()) {
    const type = typesById.get(record.id);
    const place = type && placeOf(record);
    const isSound = record.lifePercent > 0 && Number.isFinite(record.radians + record.scale);
    if (place && isSound && trees.length < MAX_MAP_TREES) trees.push(treeOf(terrain, place, record, type, index));
  }
  return trees;
}
