import { distanceBetween, lerp, type Place } from '../../../common/maths';

export interface StrokeSample extends Place {
  readonly seconds: number;
}

/** A place to dab, and how many full dabs it stands for. */
export interface StrokeMark extends Place {
  readonly dabs: number;
}

export interface Stroke {
  readonly last: StrokeSample;
  /** How far the next mark has come, from 0 to 1. */
  readonly progress: number;
  /** The dabs earned since the last mark. */
  readonly owedDabs: number;
}

const MARKS_PER_SECOND = 60;
const MARKS_PER_RADIUS = 8;
const DABS_PER_SECOND = 2;
const DABS_PER_RADIUS = 2;
/** So that even the shortest click leaves a mark. */
const PRESS_DABS = 0.15;

export function beginStroke(sample: StrokeSample): { stroke: Stroke; marks: StrokeMark[] } {
  return {
    stroke: { last: sample, progress: 0, owedDabs: 0 },
    marks: [{ x: sample.x, z: sample.z, dabs: PRESS_DABS }],
  };
}

/**
 * Marks fall due by time and by distance together, at exact places between the samples. So a flick leaves no gaps,
 * holding still keeps building, and the same movement gives the same marks however often it is sampled.
 */
export function extendStroke(
  { last, progress, owedDabs }: Stroke,
  sample: StrokeSample,
  radiusMeters: number,
): { stroke: Stroke; marks: StrokeMark[] } {
  const seconds = Math.max(sample.seconds - last.seconds, 0);
  const radii = distanceBetween(last, sample) / radiusMeters;
  const dueMarks = seconds * MARKS_PER_SECOND + radii * MARKS_PER_RADIUS;
  const earnedDabs = seconds * DABS_PER_SECOND + radii * DABS_PER_RADIUS;
  const marks: StrokeMark[] = [];
  let paidShare = 0;
  let owed = owedDabs;
  for (let mark = 1; mark <= progress + dueMarks; mark++) {
    const share = (mark - progress) / dueMarks;
    const dabs = owed + (share - paidShare) * earnedDabs;
    marks.push({ x: lerp(last.x, sample.x, share), z: lerp(last.z, sample.z, share), dabs });
    paidShare = share;
    owed = 0;
  }
  const stroke = {
    last: { ...sample, seconds: last.seconds + seconds },
    progress: progress + dueMarks - marks.length,
    owedDabs: owed + (1 - paidShare) * earnedDabs,
  };
  return { stroke, marks };
}

/**
 * Joins each run of marks that stay within a distance of its first. A dab that covers millions of vertices takes
 * longer than the time between marks, and the stroke would fall ever further behind.
 */
export function joinedMarks(marks: readonly StrokeMark[], withinMeters: number): StrokeMark[] {
  const joined: StrokeMark[] = [];
  let first: Place | undefined;
  for (const mark of marks) {
    const run = first && distanceBetween(first, mark) < withinMeters ? joined.pop() : undefined;
    if (!run) first = mark;
    const dabs = mark.dabs + (run?.dabs ?? 0);
    const share = run ? run.dabs / dabs : 0;
    joined.push({ x: lerp(mark.x, run?.x ?? 0, share), z: lerp(mark.z, run?.z ?? 0, share), dabs });
  }
  return joined;
}
