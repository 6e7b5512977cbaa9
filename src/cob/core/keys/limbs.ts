// What a model's piece tree says of its anatomy: which pieces mirror each other, and which joints make up a limb.
import { dot } from '../../../common/camera';
import { length, pointAlong, RADIANS_PER_DEGREE, type Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { atan2 } from '../../../common/portable-maths';
import { distanceInSpace, ORIGIN } from '../../../common/vectors';
import { channelOf, CHANNELS_PER_PIECE, type Channel } from '../bench/channels';
import { feetOf, FOOT_NAME, restMatricesOf, soleOf } from '../bench/feet';
import type { PieceModel } from '../formats/model';
import { columnOf, IDENTITY, transformed } from '../machine/matrices';
import type { PieceValues } from './clip';
import { pieceNamed } from './pose';

const MAX_JOINTS = 4;
/** A last piece that is shorter than this share of the limb above it is a foot, and a longer one a shin. */
const FOOT_SHARE = 0.6;
/** A leg that reaches outward by more than this share of its height sprawls, like a spider's. */
const SPRAWL_SHARE = 0.7;
const MIRROR_TOLERANCE_SHARE = 0.02;
const X_AXIS = 0;
const Y_AXIS = 1;
const Z_AXIS = 2;
const AXES: readonly Point[] = [0, 1, 2].map((axis) => columnOf(IDENTITY, axis));

/** A knee or an elbow, which turns about one axis and to one side. */
export interface Hinge {
  readonly channel: number;
  /** The channel's value at which the limb is straight. */
  readonly straightDegrees: number;
  /** The sign of the values that bend it as a person's knee bends. */
  readonly usualSide: number;
}

interface SignedChannel {
  readonly channel: number;
  readonly sign: number;
}

export interface Limb {
  /** The foot or the hand. */
  readonly end: number;
  /** From the hip down to the end. */
  readonly pieces: readonly number[];
  /** The middle of the end's underside, in its own space. */
  readonly sole: Point;
  /** The same in the model's space, at rest. Its height is where the ground is for this foot. */
  readonly restSole: Point;
  /** Whether the end keeps its attitude while the limb moves, as a foot does and the tip of a spider's leg does not. */
  readonly hasAnkle: boolean;
  /** The turns that bring the end to a place. */
  readonly turns: readonly number[];
  /** Only a limb without a knee has these. It slides in and out of the body in place of bending. */
  readonly slides: readonly number[];
  readonly hinges: readonly Hinge[];
  readonly lengthElmos: number;
}

const restPivotOf = (model: PieceModel, piece: number): Point => columnOf(restMatricesOf(model)(piece), 3);

/** Which way a channel's positive values go at rest, in the model's space. In Recoil, a piece may have axes of its own. */
function directionOfChannel(model: PieceModel, channel: number): Point {
  const { piece, verb, axis, sign } = channelOf(channel);
  const space = restMatricesOf(model)(verb === 'turn' ? piece : model.pieces[piece]!.parent);
  return pointAlong(ORIGIN, columnOf(space, axis), sign);
}

/** The move or turn of a piece that goes most nearly along a direction, and with −1 against it. */
function channelAlong(model: PieceModel, piece: number, verb: Channel['verb'], direction: Point): SignedChannel {
  const first = CHANNELS_PER_PIECE * piece + (verb === 'turn' ? 3 : 0);
  const shares = [0, 1, 2].map((axis) => dot(directionOfChannel(model, first + axis), direction));
  const best = shares.reduce((most, share) => (Math.abs(share) > Math.abs(most) ? share : most));
  return { channel: first + shares.indexOf(best), sign: best < 0 ? -1 : 1 };
}

/** The names that the piece on the other side might have: lthigh, LeftThigh, thigh_l, legl1 and so on. */
function mirroredNames(name: string): string[] {
  const others: Record<string, string> = { left: 'right', right: 'left', l: 'r', r: 'l' };
  return [/left|right/g, /[lr]/g].flatMap((side) =>
    Array.from(
      name.matchAll(side),
      ({ 0: word, index }) => name.slice(0, index) + others[word]! + name.slice(index + word.length),
    ),
  );
}

/** For each piece, the one on the other side of the model, or else itself. Names go first, then places. */
export const twinsOf = memoByIdentity((model: PieceModel): readonly number[] => {
  const { pieces } = model;
  const twins = pieces.map((_, piece) => piece);
  const pivots = pieces.map((_, piece) => restPivotOf(model, piece));
  const toleranceElmos = MIRROR_TOLERANCE_SHARE * model.radiusElmos;
  for (const [piece, { name, parent }] of pieces.entries()) {
    if (twins[piece] !== piece) continue;
    const pivot = pivots[piece]!;
    const isFree = (other: number): boolean => other !== piece && twins[other] === other;
    const isOpposite = (other: number): boolean =>
      pieces[other]!.parent === twins[parent] &&
      Math.abs(pivot.x) > toleranceElmos &&
      distanceInSpace(pivots[other]!, { ...pivot, x: -pivot.x }) < toleranceElmos;
    const named = mirroredNames(name.toLowerCase()).map((other) => pieceNamed(model, other));
    const twin =
      named.find((other) => isFree(other) && pivots[other]!.x * pivot.x <= 0) ??
      twins.findIndex((_, other) => isFree(other) && isOpposite(other));
    if (twin < 0) continue;
    twins[piece] = twin;
    twins[twin] = piece;
  }
  return twins;
});

/** 1 for a piece on the unit's left, −1 for one on its right, and 0 for one that has no twin. */
export function sideOf(model: PieceModel, piece: number): number {
  const twin = twinsOf(model)[piece]!;
  return Math.sign(restPivotOf(model, piece).x - restPivotOf(model, twin).x || twin - piece);
}

/** A piece's values as its twin takes them in a mirror image of the unit. */
export function mirroredValues(model: PieceModel, piece: number, values: PieceValues): PieceValues {
  const mirrored = values.map(() => 0);
  for (const [index, value] of values.entries()) {
    const { verb } = channelOf(index);
    const direction = directionOfChannel(model, CHANNELS_PER_PIECE * piece + index);
    const { channel, sign } = channelAlong(model, twinsOf(model)[piece]!, verb, { ...direction, x: -direction.x });
    // A mirror also reverses the sense of a turn.
    mirrored[channel % CHANNELS_PER_PIECE] = (verb === 'turn' ? -sign : sign) * value + 0;
  }
  return mirrored;
}

function ancestorsOf({ pieces }: PieceModel, piece: number): number[] {
  const ancestors: number[] = [];
  for (let parent = pieces[piece]!.parent; parent >= 0; parent = pieces[parent]!.parent) ancestors.push(parent);
  return ancestors;
}

/** From the top down. A limb starts below the first piece that also carries its twin or another foot. */
function jointsAbove(model: PieceModel, end: number): number[] {
  const own = ancestorsOf(model, end);
  const others = [twinsOf(model)[end]!, ...feetOf(model).map(({ piece }) => piece)].filter(
    (other) => other !== end && !own.includes(other) && !ancestorsOf(model, other).includes(end),
  );
  const shared = new Set([own.at(-1), ...others.flatMap((other) => ancestorsOf(model, other))]);
  return own
    .filter((piece) => !shared.has(piece))
    .slice(0, MAX_JOINTS)
    .reverse();
}

function hingeOf(model: PieceModel, piece: number, axis: number, [above, pivot, below]: readonly Point[]): Hinge {
  const [first, second] = axis === X_AXIS ? (['y', 'z'] as const) : (['x', 'y'] as const);
  const angleOf = (from: Point, to: Point): number => atan2(to[second] - from[second], to[first] - from[first]);
  const bendDegrees = (angleOf(pivot!, below!) - angleOf(above!, pivot!)) / RADIANS_PER_DEGREE;
  const { channel, sign } = channelAlong(model, piece, 'turn', AXES[axis]!);
  return { channel, straightDegrees: -sign * bendDegrees, usualSide: sign };
}

/** The limb that ends in a piece. */
export function limbOf(model: PieceModel, end: number): Limb {
  const geometry = model.pieces[end]!;
  const sole = geometry.triangles.length > 0 ? soleOf(model, end) : ORIGIN;
  const restSole = transformed(restMatricesOf(model)(end), sole);
  const above = jointsAbove(model, end);
  const pieces = [...above, end];
  const points = [...pieces.map((piece) => restPivotOf(model, piece)), restSole];
  const bones = points.slice(1).map((point, index) => distanceInSpace(point, points[index]!));
  const lengthElmos = bones.reduce((sum, bone) => sum + bone);
  const endElmos = bones.at(-1)!;
  const hasAnkle =
    above.length === 0 ? FOOT_NAME.test(geometry.name) : endElmos < FOOT_SHARE * (lengthElmos - endElmos);
  const [hip, ...knees] = hasAnkle ? above : pieces;
  const limb = { end, pieces, sole, restSole, hasAnkle, lengthElmos };
  const slides = knees.length > 0 ? [] : [0, 1, 2].map((axis) => CHANNELS_PER_PIECE * (hip ?? end) + axis);
  if (hip === undefined) return { ...limb, slides, hinges: [], turns: [] };

  const top = points[0]!;
  const outward = { x: Math.abs(restSole.x - top.x), z: Math.abs(restSole.z - top.z) };
  const sprawls = length(outward.x, outward.z) > SPRAWL_SHARE * Math.abs(restSole.y - top.y);
  const bend = sprawls && outward.x > outward.z ? Z_AXIS : X_AXIS;
  const hinges = knees.map((knee, index) => hingeOf(model, knee, bend, points.slice(index, index + 3)));
  const atHip = [bend, sprawls ? Y_AXIS : Z_AXIS].map((axis) => channelAlong(model, hip, 'turn', AXES[axis]!));
  return { ...limb, slides, hinges, turns: [...atHip, ...hinges].map(({ channel }) => channel) };
}

/** Where some feet come in pairs, any other piece that was taken for a foot is a gun or a tail that hangs low. */
export const legsOf = memoByIdentity((model: PieceModel): readonly Limb[] => {
  const feet = feetOf(model).map(({ piece }) => piece);
  const paired = feet.filter((foot) => twinsOf(model)[foot] !== foot);
  return (paired.length > 0 ? paired : feet).map((foot) => limbOf(model, foot));
});

/** The leg that a piece is part of, or else the limb that ends in it, if it is one of a pair. */
export function limbWith(model: PieceModel, piece: number): Limb | undefined {
  const leg = legsOf(model).find(({ pieces }) => pieces.includes(piece));
  return leg ?? ((twinsOf(model)[piece] ?? piece) === piece ? undefined : limbOf(model, piece));
}
