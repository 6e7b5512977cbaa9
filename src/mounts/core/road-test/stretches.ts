// What a flag is, and how stations with the same trouble are gathered under one.
import type { Point } from '../../../common/maths';
import { formatDecimal } from '../../../common/text';
import type { Run } from './run';
import { stationIndexAt } from './track';

/** Trouble of one kind that returns within this distance is the same stretch. */
const SAME_STRETCH_METERS = 12;

export type FlagKind =
  'blocked' | 'brushed' | 'grade' | 'water' | 'bend' | 'offRoad' | 'endurance' | 'crest' | 'fog' | 'limit';

export interface Flag {
  readonly kind: FlagKind;
  /** A few words, for its label on the road. */
  readonly title: string;
  /** Why the rider suffers, with the numbers. */
  readonly text: string;
  readonly fromMeters: number;
  readonly toMeters: number;
  /** Where it is worst. */
  readonly meters: number;
  readonly point: Point;
}

export interface Stretch {
  readonly fromMeters: number;
  readonly toMeters: number;
  /** The index of its worst station. Of equals, it is the first. */
  readonly worst: number;
}

export const inMeters = (meters: number): string => `${formatDecimal(meters, meters < 100 ? 1 : 0)} m`;
export const asSpeed = (metersPerSecond: number): string => `${formatDecimal(metersPerSecond, 1)} m/s`;

/** `severities` has a number for each station in trouble, which is higher where it is worse. */
export function stretchesOf(
  { track }: Run,
  severities: readonly (number | undefined)[],
  gapMeters = SAME_STRETCH_METERS,
): Stretch[] {
  const stretches: Stretch[] = [];
  const worseOf = (one: number, other: number): number => (severities[other]! > severities[one]! + 1e-9 ? other : one);
  for (const [index, severity] of severities.entries()) {
    if (severity === undefined) continue;
    const { meters } = track.stations[index]!;
    const last = stretches.at(-1);
    if (last && meters - last.toMeters <= gapMeters)
      stretches[stretches.length - 1] = { ...last, toMeters: meters, worst: worseOf(last.worst, index) };
    else stretches.push({ fromMeters: meters, toMeters: meters, worst: index });
  }
  return stretches;
}

export function flagOn(run: Run, stretch: Stretch, words: Pick<Flag, 'kind' | 'title' | 'text'>): Flag {
  const { meters } = run.track.stations[stretch.worst]!;
  const point = run.points[stretch.worst]!;
  return { ...words, fromMeters: stretch.fromMeters, toMeters: stretch.toMeters, meters, point };
}

/** A stretch whose flag stands at its start. */
export function stretchFrom({ track }: Run, fromMeters: number, toMeters = fromMeters): Stretch {
  return { fromMeters, toMeters, worst: stationIndexAt(track, fromMeters) };
}
