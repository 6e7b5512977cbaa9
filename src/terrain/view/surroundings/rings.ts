// The mesh around a level, seen from above: rectangles within each other, which grow coarser outward.
import { lerp, type Place } from '../../../common/maths';

export interface Fineness {
  /** The most steps along a side of the level itself. */
  readonly edgeSteps: number;
  /** Far out, the length of a step as a share of its distance from the level's middle. */
  readonly farStep: number;
}

export interface RingVertex extends Place {
  /** From 0 to 4, anticlockwise from the south-west corner. Each side counts for 1. */
  readonly around: number;
  readonly beyondMeters: number;
}

export interface Rings {
  /** The first `edgeCount` lie on the level's edge, and so do the next as many: the foot and the top of a skirt. */
  readonly vertices: readonly RingVertex[];
  readonly edgeCount: number;
  readonly indices: Uint32Array;
}

/** Which way each corner lies, in x and z. */
const CORNERS = [[-1, 1], [1, 1], [1, -1], [-1, -1], [-1, 1]] as const; // prettier-ignore
/** The land is mostly seen from the level, at a slant, so rings can lie further apart than their vertices. */
const RING_STEPS = 1.25;

export function placeAround(halfSize: Place, around: number, beyondMeters: number): Place {
  const side = Math.floor(around);
  const along = (axis: 0 | 1): number => lerp(CORNERS[side]![axis], CORNERS[side + 1]![axis], around - side);
  return { x: along(0) * (halfSize.x + beyondMeters), z: along(1) * (halfSize.z + beyondMeters) };
}

/** Joins two rings, each given by its first vertex and its count, by always stepping along the one that lags. */
function stitch(indices: number[], inner: number, innerCount: number, outer: number, outerCount: number): void {
  let innerStep = 0;
  let outerStep = 0;
  while (innerStep < innerCount || outerStep < outerCount) {
    indices.push(inner + (innerStep % innerCount), outer + (outerStep % outerCount));
    const stepsInner = (innerStep + 1) * outerCount < (outerStep + 1) * innerCount || outerStep === outerCount;
    indices.push(stepsInner ? inner + (++innerStep % innerCount) : outer + (++outerStep % outerCount));
  }
}

export function ringsAround(halfSize: Place, edgeSteps: number, farStep: number, reachMeters: number): Rings {
  const half = Math.max(halfSize.x, halfSize.z);
  const vertices: RingVertex[] = [];
  const indices: number[] = [];
  let lastCount = 0;
  function addRing(steps: number, beyondMeters: number): void {
    const first = vertices.length;
    for (let step = 0; step < 4 * steps; step++)
      vertices.push({ ...placeAround(halfSize, step / steps, beyondMeters), around: step / steps, beyondMeters });
    if (first > 0) stitch(indices, first - lastCount, lastCount, first, 4 * steps);
    lastCount = 4 * steps;
  }

  addRing(edgeSteps, 0);
  addRing(edgeSteps, 0);
  const edgeStepMeters = (2 * half) / edgeSteps;
  let stepMeters = edgeStepMeters;
  for (let meters = 0; meters < reachMeters;) {
    meters += RING_STEPS * stepMeters;
    stepMeters = Math.min(edgeStepMeters + 0.25 * meters, farStep * (half + meters));
    addRing(Math.ceil((2 * (half + meters)) / stepMeters), meters);
  }
  return { vertices, edgeCount: 4 * edgeSteps, indices: Uint32Array.from(indices) };
}
