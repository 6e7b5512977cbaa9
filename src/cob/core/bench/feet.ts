// Which pieces are feet, and how far they slide while they are on the ground. The method is our own.
import { dot } from '../../../common/camera';
import { length, type Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { boundsOf, FLOATS_PER_VERTEX, type PieceModel } from '../formats/model';
import { columnOf, pieceMatrices, transformed, vertexOf, type Posture } from '../machine/matrices';
import { FRAMES_PER_SECOND } from '../program';
import { maxElmosPerFrameOf } from '../sim/world';
import type { RecordedFrame, Take } from './take';

export const FOOT_NAME = /foot|feet|toe|paw|hoof/i;
const ROLLING_NAME = /wheel|track|tread|wake/i;
/** A foot is down while it is within this share of its lift from its lowest, and is not swinging forward. */
const PLANTED_SHARE = 0.2;
const MIN_STRIDE_ELMOS = 0.5;
const ANALYSED_FRAMES = 120;
const WARM_UP_FRAMES = 10;

export interface Foot {
  readonly piece: number;
  /** The middle of its underside, in the piece's space. */
  readonly sole: Point;
}

export interface Gait {
  readonly frames: readonly RecordedFrame[];
  /** For each foot that strides, its sole in model space and whether it is down, in each frame. */
  readonly tracks: readonly { readonly soles: readonly Point[]; readonly isPlanted: readonly boolean[] }[];
  /** Unknown until two whole steps have been seen. */
  readonly slide?: { readonly elmosPerStep: number; readonly matchingElmosPerSecond: number };
}

export const restPostureOf = memoByIdentity(({ pieces }: PieceModel): Posture => ({
  positions: Float32Array.from(pieces.flatMap(({ offset }) => [...offset])),
  rotations: new Float32Array(3 * pieces.length),
}));

export const restMatricesOf = memoByIdentity((model: PieceModel) => pieceMatrices(model, restPostureOf(model)));

/** The underside is found as the model stands, since a piece's own axes may point anywhere. */
export function soleOf(model: PieceModel, piece: number): Point {
  const geometry = model.pieces[piece]!;
  const atRest = restMatricesOf(model)(piece);
  const points = Array.from({ length: geometry.vertices.length / FLOATS_PER_VERTEX }, (_, index) =>
    transformed(atRest, vertexOf(geometry, index), 0),
  );
  const bounds = (subset: Point[], axis: keyof Point): [number, number] =>
    subset.reduce<[number, number]>(
      ([min, max], point) => [Math.min(min, point[axis]), Math.max(max, point[axis])],
      [Infinity, -Infinity],
    );
  const [bottom, top] = bounds(points, 'y');
  const underside = points.filter(({ y }) => y <= bottom + 0.1 * (top - bottom));
  const middle = (axis: keyof Point): number => bounds(underside, axis).reduce((a, b) => a + b) / 2;
  const sole = { x: middle('x'), y: bottom, z: middle('z') };
  const along = (axis: Point): number => dot(sole, axis) / dot(axis, axis);
  return { x: along(columnOf(atRest, 0)), y: along(columnOf(atRest, 1)), z: along(columnOf(atRest, 2)) };
}

/**
 * The feet are the pieces with a foot's name, except toes that hang from another foot. If no piece has such a name,
 * they are the last piece of each limb that reaches the ground.
 */
export const feetOf = memoByIdentity((model: PieceModel): readonly Foot[] => {
  const { pieces } = model;
  const [, heightElmos] = boundsOf(pieces)[1]!;
  const all = pieces.flatMap((geometry, piece) =>
    geometry.triangles.length > 0 && geometry.parent >= 0 ? { piece, sole: soleOf(model, piece) } : [],
  );
  const isNamed = (piece: number): boolean => FOOT_NAME.test(pieces[piece]?.name ?? '');
  const named = all.filter(({ piece }) => isNamed(piece) && !isNamed(pieces[piece]!.parent));
  if (named.length > 0) return named;
  const low = all.filter(
    ({ piece, sole }) =>
      transformed(restMatricesOf(model)(piece), sole).y < 0.12 * heightElmos && !ROLLING_NAME.test(pieces[piece]!.name),
  );
  return low.filter(({ piece }) => !low.some((other) => pieces[other.piece]!.parent === piece));
});

const spanOf = (values: readonly number[]): number => Math.max(...values) - Math.min(...values);

/** Each time that a foot was down, as the frames from landing to lifting. Steps cut off at either end are left out. */
function stepsOf({ soles, isPlanted }: Gait['tracks'][number]): Point[][] {
  return isPlanted.flatMap((isDown, from) => {
    const to = isDown && isPlanted[from - 1] === false ? isPlanted.indexOf(false, from) : -1;
    return to > from + 1 ? [soles.slice(from, to)] : [];
  });
}

/** The frames must be a stretch of walking. The unit is taken to walk straight, so bends in its route are ignored. */
function gaitOf(model: PieceModel, frames: readonly RecordedFrame[], elmosPerFrame: number): Gait {
  const matrices = frames.map((frame) => pieceMatrices(model, frame));
  const tracks = feetOf(model)
    .map(({ piece, sole }) => matrices.map((matrixOf) => transformed(matrixOf(piece), sole)))
    .filter((soles) => soles.length > 1 && spanOf(soles.map(({ z }) => z)) > MIN_STRIDE_ELMOS)
    .map((soles) => {
      const heights = soles.map(({ y }) => y);
      const ceiling = Math.min(...heights) + PLANTED_SHARE * spanOf(heights);
      const isPushing = (from: number): boolean => (soles[from + 1]?.z ?? Infinity) <= (soles[from]?.z ?? -Infinity);
      return {
        soles,
        isPlanted: heights.map((y, frame) => y <= ceiling && (isPushing(frame - 1) || isPushing(frame))),
      };
    });
  const steps = tracks
    .flatMap(stepsOf)
    .map((soles) => ({ x: soles.at(-1)!.x - soles[0]!.x, z: soles.at(-1)!.z - soles[0]!.z, frames: soles.length - 1 }));
  if (steps.length < 2) return { frames, tracks };
  const sum = (of: (step: (typeof steps)[number]) => number): number =>
    steps.reduce((total, step) => total + of(step), 0);
  const elmosPerStep = sum((step) => length(step.x, step.z + step.frames * elmosPerFrame)) / steps.length;
  return {
    frames,
    tracks,
    slide: {
      elmosPerStep,
      matchingElmosPerSecond: (-FRAMES_PER_SECOND * sum(({ z }) => z)) / sum((step) => step.frames),
    },
  };
}

/** A replay records new frames, so a frame's identity stands for the frames that led up to it too. */
const gaitsByLastFrame = new WeakMap<RecordedFrame, Gait>();

/** The gait over the last few seconds of walking. Undefined if the unit has not walked yet. */
export function latestGait({ sim, frames }: Take): Gait | undefined {
  const last = frames.findLastIndex(({ isMoving }, frame) => isMoving && frame <= sim.frame);
  if (last < 0) return undefined;
  if (!gaitsByLastFrame.has(frames[last]!)) {
    const lastStillFrame = frames.findLastIndex(({ isMoving }, frame) => !isMoving && frame < last);
    const analysed = frames.slice(Math.max(lastStillFrame + WARM_UP_FRAMES, last - ANALYSED_FRAMES), last + 1);
    gaitsByLastFrame.set(frames[last]!, gaitOf(sim.rig.model, analysed, maxElmosPerFrameOf(sim)));
  }
  return gaitsByLastFrame.get(frames[last]!);
}
