// Straight ramps. A ramp is two or more lanes side by side, and a lane is three vertices: its top, middle and foot.
import type { Place } from '../../../common/maths';
import { valueAt } from '../layer';
import { columnAt, rowAt, type Terrain } from '../terrain';
import type { Vertex } from '../tools/vertex';
import {
  cliffTypeOfCorner,
  isRampAt,
  layerAt,
  RAMP_FLAG,
  SIDES,
  withCliffType,
  type Corners,
  type Offset,
} from './corners';
import { changeCorner, isOnGrid, verticesUnder, warcraftPartsOf, type CornersDraft } from './edit';

export interface Lane {
  readonly top: Vertex;
  readonly downhill: Offset;
}

/** Lanes side by side, in order. */
export type Ramp = readonly Lane[];

const PROBLEMS = {
  noCliff: 'A ramp needs a cliff. Point at the edge of one.',
  tooHigh: 'This cliff is two layers high, and a ramp climbs one.',
  noRoom: 'A ramp needs two tiles of level ground below the edge.',
  notStraight: 'A ramp needs a straight stretch of cliff, away from inner corners.',
  crossing: 'Another ramp is in the way.',
  mapEdge: "A ramp cannot lie on the map's edge.",
} as const;

/** How far from the pointer a cliff still counts as meant. */
const REACH_CELLS = 2.5;

/** `down` counts from the top, and `across` from the lane to its left as one looks downhill. */
export function vertexOfLane({ top, downhill: [east, north] }: Lane, down: number, across = 0): Vertex {
  return { column: top.column + down * east - across * north, row: top.row + down * north + across * east };
}

function verticesOfLane(lane: Lane, across = 0): Vertex[] {
  return [0, 1, 2].map((down) => vertexOfLane(lane, down, across));
}

function laneBeside(lane: Lane, across: number): Lane {
  return { ...lane, top: vertexOfLane(lane, 0, across) };
}

/**
 * The game has models for a ramp's side only where the ground beside it is on the lower layer, or has the cliff's edge
 * in line with the ramp's top.
 */
function problemOfLane(corners: Corners, lane: Lane): string | undefined {
  const lines = [0, -1, 1].map((across) => verticesOfLane(lane, across));
  if (!lines.flat().every((vertex) => isOnGrid(corners, vertex))) return PROBLEMS.mapEdge;
  const { column, row } = vertexOfLane(lane, 1);
  const lowLayer = layerAt(corners, column, row);
  for (const [index, line] of lines.entries()) {
    const [top, middle, foot] = line.map((vertex) => layerAt(corners, vertex.column, vertex.row) - lowLayer);
    if (index === 0 && top !== 1) return top! > 1 ? PROBLEMS.tooHigh : PROBLEMS.notStraight;
    if (middle !== 0 || (top !== 0 && top !== 1)) return PROBLEMS.notStraight;
    if (foot !== 0) return PROBLEMS.noRoom;
    const flagCount = line.filter((vertex) => isRampAt(corners, vertex.column, vertex.row)).length;
    if (flagCount !== 0 && (flagCount !== 3 || top !== 1)) return PROBLEMS.crossing;
  }
  return undefined;
}

/** Each way down a cliff from these vertices, whether or not a ramp can take it. */
function lanesFrom(corners: Corners, tops: readonly Vertex[]): Lane[] {
  return tops.flatMap((top) => {
    const { column, row } = top;
    const isLower = ([east, north]: Offset): boolean =>
      layerAt(corners, column + east, row + north) < layerAt(corners, column, row);
    return SIDES.filter(isLower).map((downhill) => ({ top, downhill }));
  });
}

/** A sound lane, with the sound ones in a row on either side of it. */
function widestRampThrough(corners: Corners, lane: Lane): Ramp {
  const isSound = (across: number): boolean => problemOfLane(corners, laneBeside(lane, across)) === undefined;
  let first = 0;
  let last = 0;
  while (isSound(first - 1)) first--;
  while (isSound(last + 1)) last++;
  return Array.from({ length: last - first + 1 }, (_, index) => laneBeside(lane, first + index));
}

/** The stretches of cliff near a place where a ramp is, or can go. */
export function rampSitesNear(terrain: Terrain, place: Place, radiusMeters: number): Ramp[] {
  const { corners } = warcraftPartsOf(terrain);
  const keyOf = ({ top, downhill }: Lane): string => [top.column, top.row, ...downhill].join();
  const seen = new Set<string>();
  const sites: Ramp[] = [];
  for (const lane of lanesFrom(corners, verticesUnder(terrain, place, { radiusMeters }))) {
    if (seen.has(keyOf(lane)) || problemOfLane(corners, lane)) continue;
    const site = widestRampThrough(corners, lane);
    for (const other of site) seen.add(keyOf(other));
    if (site.length >= 2) sites.push(site);
  }
  return sites;
}

/** The ramp that a brush at this place would make, as wide as the brush where there is room, or why there is none. */
export function rampAt(terrain: Terrain, place: Place, radiusMeters: number): { ramp: Ramp } | { problem: string } {
  const { corners } = warcraftPartsOf(terrain);
  const column = columnAt(terrain, place.x);
  const row = rowAt(terrain, place.z);
  function squaredDistanceTo(lane: Lane): number {
    const face = vertexOfLane(lane, 0.5);
    return (face.column - column) ** 2 + (face.row - row) ** 2;
  }
  const nearestFirst = (lanes: Ramp): Lane[] => lanes.toSorted((a, b) => squaredDistanceTo(a) - squaredDistanceTo(b));
  const tops = verticesUnder(terrain, place, { radiusMeters: REACH_CELLS * terrain.cellMeters });
  const lanes = nearestFirst(lanesFrom(corners, tops));
  for (const lane of lanes) {
    const site = problemOfLane(corners, lane) ? [] : widestRampThrough(corners, lane);
    if (site.length < 2) continue;
    const laneCount = Math.max(Math.round((2 * radiusMeters) / terrain.cellMeters), 2);
    const chosen = new Set(nearestFirst(site).slice(0, laneCount));
    return { ramp: site.filter((other) => chosen.has(other)) };
  }
  return { problem: lanes[0] ? (problemOfLane(corners, lanes[0]) ?? PROBLEMS.notStraight) : PROBLEMS.noCliff };
}

export function addRamp(draft: CornersDraft, ramp: Ramp): void {
  for (const lane of ramp) {
    const cliffType = cliffTypeOfCorner(valueAt(draft, lane.top.column, lane.top.row));
    for (const vertex of verticesOfLane(lane))
      changeCorner(draft, vertex, (corner) => withCliffType(corner | RAMP_FLAG, cliffType));
  }
}

/** Takes away each ramp that has one of these vertices. A part of a ramp may be a shape that the game cannot draw. */
export function removeRampsAt(draft: CornersDraft, vertices: readonly Vertex[]): void {
  const queue = [...vertices];
  for (const vertex of queue) {
    const { column, row } = vertex;
    if (!isOnGrid(draft, vertex) || !isRampAt(draft, column, row)) continue;
    changeCorner(draft, vertex, (corner) => corner & ~RAMP_FLAG);
    queue.push(...SIDES.map(([east, north]) => ({ column: column + east, row: row + north })));
  }
}
