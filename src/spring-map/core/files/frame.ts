// Where a map lies on the level. A square is a metre, so a level that is no whole map is padded or cropped.
import { clamp, type Place } from '../../../common/maths';
import { halfExtentOf, MAX_SIDE_SQUARES, type Lattice, type MapFit } from '../../../terrain/core';
import { ELMOS_PER_METER } from '../elmos';
import type { MapSize } from './smf';

/** The engine needs each side to be a multiple of this. */
const SIDE_STEP_SQUARES = 128;
/** A map of 8 × 8, as the game names it, has 512 squares a side. */
const SQUARES_PER_SIZE_UNIT = 64;
/** A level that is this little past a size is taken to be of that size. */
const SLACK_METERS = 1e-3;

export interface MapFrame extends MapSize {
  readonly northWest: Place;
}

export function sizeInGameWords({ squaresEast, squaresSouth }: MapSize): string {
  return `${squaresEast / SQUARES_PER_SIZE_UNIT} × ${squaresSouth / SQUARES_PER_SIZE_UNIT}`;
}

function squaresAlong(meters: number, fit: MapFit): number {
  if (fit === 'pad') return SIDE_STEP_SQUARES * Math.max(Math.ceil((meters - SLACK_METERS) / SIDE_STEP_SQUARES), 1);
  const squares = SIDE_STEP_SQUARES * Math.floor((meters + SLACK_METERS) / SIDE_STEP_SQUARES);
  return clamp(squares, SIDE_STEP_SQUARES, MAX_SIDE_SQUARES);
}

/** The level stays in the middle, to within half a metre, so that its vertices lie on the corners of squares. */
export function mapFrameFor(terrain: Lattice, fit: MapFit): MapFrame {
  const half = halfExtentOf(terrain);
  const squaresEast = squaresAlong(2 * half.x, fit);
  const squaresSouth = squaresAlong(2 * half.z, fit);
  const edge = (squares: number, halfMeters: number): number =>
    -halfMeters - Math.floor(squares / 2 - halfMeters + SLACK_METERS);
  return { squaresEast, squaresSouth, northWest: { x: edge(squaresEast, half.x), z: edge(squaresSouth, half.z) } };
}

/** For the ground of a map that was opened. */
export function wholeFrameOf(terrain: Lattice): MapFrame {
  const half = halfExtentOf(terrain);
  return { squaresEast: terrain.columns - 1, squaresSouth: terrain.rows - 1, northWest: { x: -half.x, z: -half.z } };
}

/** How many metres the map is longer than the level, along each axis. It is negative where the level is cropped. */
export function paddingOf(terrain: Lattice, { squaresEast, squaresSouth }: MapSize): Place {
  const half = halfExtentOf(terrain);
  const beyond = (meters: number): number => (Math.abs(meters) <= SLACK_METERS ? 0 : meters);
  return { x: beyond(squaresEast - 2 * half.x), z: beyond(squaresSouth - 2 * half.z) };
}

export function elmosInFrame({ northWest }: MapFrame, { x, z }: Place): Place {
  return { x: (x - northWest.x) * ELMOS_PER_METER, z: (z - northWest.z) * ELMOS_PER_METER };
}

export function isInFrame({ northWest, squaresEast, squaresSouth }: MapFrame, { x, z }: Place): boolean {
  const isWithin = (meters: number, squares: number): boolean =>
    meters >= -SLACK_METERS && meters <= squares + SLACK_METERS;
  return isWithin(x - northWest.x, squaresEast) && isWithin(z - northWest.z, squaresSouth);
}

export function isEngineSize({ squaresEast, squaresSouth }: MapSize): boolean {
  return squaresEast % SIDE_STEP_SQUARES === 0 && squaresSouth % SIDE_STEP_SQUARES === 0;
}
