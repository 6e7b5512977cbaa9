// What `get` reads and `set` writes.
import { length, type Point } from '../../../common/maths';
import { atan2, cos, pow, sin } from '../../../common/portable-maths';
import { FIXED_ONE } from '../program';
import { radiansOf, RADIANS_PER_UNIT } from './animation';
import { pieceMatrices } from './matrices';
import type { Context, World } from './state';

export const ACTIVATION = 1;
export const BUILD_PERCENT_LEFT = 17;
/** ACTIVATION, INBUILDSTANCE, BUSY, YARD_OPEN, ARMORED, CLOAKED, WANT_CLOAK, UPRIGHT and STEALTH. */
const FLAGS = [ACTIVATION, 5, 6, 18, 20, 76, 77, 79, 96];

const single = Math.fround;

/** As C casts a float: NaN and overflow give the lowest integer. */
function truncate(value: number): number {
  return Math.abs(single(value)) < 0x80000000 ? single(value) | 0 : -0x80000000;
}

const fixed = (value: number): number => truncate(value * FIXED_ONE);
const pack = ({ x, z }: Point): number => (truncate(x) << 16) + (truncate(z) & 0xffff);
const unpack = (packed: number): [x: number, z: number] => [packed >> 16, (packed << 16) >> 16];
const angleUnits = (y: number, x: number): number =>
  single(single(atan2(single(y), single(x))) * single(1 / RADIANS_PER_UNIT));

/** Turns a direction in model space by the unit's heading. */
function turnedToWorld({ heading }: World, x: number, y: number, z: number): Point {
  const [sine, cosine] = [sin(heading * RADIANS_PER_UNIT), cos(heading * RADIANS_PER_UNIT)];
  return { x: x * cosine + z * sine, y, z: z * cosine - x * sine };
}

/** The origin, in elmos, and the forward direction of one of the script's pieces, in the world. */
export function pieceInWorld({ rig, machine, world }: Context, scriptPiece: number): { origin: Point; forward: Point } {
  const matrix = pieceMatrices(rig, machine)[rig.modelPieces[scriptPiece] ?? -1];
  const column = (at: number): Point =>
    turnedToWorld(world, matrix?.[at] ?? 0, matrix?.[at + 1] ?? 0, matrix?.[at + 2] ?? 0);
  const [offset, { x, y, z }] = [column(12), world.positionElmos];
  return { origin: { x: x + offset.x, y: y + offset.y, z: z + offset.z }, forward: column(8) };
}

type Getter = (context: Context, a: number, b: number) => number;

const GETTERS: Readonly<Record<string, readonly [id: number, get: Getter]>> = {
  HEALTH: [4, () => 100],
  PIECE_XZ: [7, (context, piece) => pack(pieceInWorld(context, piece).origin)],
  PIECE_Y: [8, (context, piece) => fixed(pieceInWorld(context, piece).origin.y)],
  UNIT_XZ: [9, ({ world }) => pack(world.positionElmos)],
  UNIT_Y: [10, ({ world }) => fixed(world.positionElmos.y)],
  UNIT_HEIGHT: [11, ({ rig }) => fixed(rig.model.radiusElmos)],
  XZ_ATAN: [12, ({ world }, packed) => truncate(single(angleUnits(...unpack(packed)) + 32768) - world.heading)],
  XZ_HYPOT: [13, (_, packed) => fixed(length(...unpack(packed)))],
  ATAN: [14, (_, a, b) => truncate(angleUnits(a, b))],
  HYPOT: [15, (_, a, b) => truncate(length(single(a), single(b)))],
  GROUND_HEIGHT: [16, ({ world }, packed) => fixed(Math.max(world.groundElmosAt(...unpack(packed)), 0))],
  CURRENT_SPEED: [29, ({ world }) => fixed(world.elmosPerFrame)],
  MAX_SPEED: [75, ({ world }) => fixed(world.maxElmosPerFrame)],
  GROUND_WATER_HEIGHT: [78, ({ world }, packed) => fixed(world.groundElmosAt(...unpack(packed)))],
  POW: [80, (_, a, b) => fixed(pow(single(a) / FIXED_ONE, single(b) / FIXED_ONE))],
  HEADING: [82, ({ world }) => world.heading],
  MIN: [131, (_, a, b) => Math.min(a, b)],
  MAX: [132, (_, a, b) => Math.max(a, b)],
  ABS: [133, (_, a) => Math.abs(a) | 0],
  KSIN: [135, (_, angle) => truncate(1024 * sin(radiansOf(angle)))],
  KCOS: [136, (_, angle) => truncate(1024 * cos(radiansOf(angle)))],
  KTAN: [137, (_, angle) => truncate((1024 * sin(radiansOf(angle))) / cos(radiansOf(angle)))],
  SQRT: [138, (_, a) => truncate(Math.sqrt(single(a)))],
};
const GETTERS_BY_ID = new Map(Object.values(GETTERS));
const PRINT = 81;

/** Undefined for an id that is not modelled. */
export function getUnitValue(context: Context, id: number, values: number[]): number | undefined {
  if (FLAGS.includes(id) || id === BUILD_PERCENT_LEFT) return context.machine.unitValues[id] ?? 0;
  if (id !== PRINT) return GETTERS_BY_ID.get(id)?.(context, values[0]!, values[1]!);
  context.world.print(values);
  return 0;
}

/** Returns whether the value changed. As in the engine, setting what cannot be set does nothing. */
export function setUnitValue({ machine }: Context, id: number, value: number): boolean {
  const flag = Number(value !== 0);
  if (!FLAGS.includes(id) || (machine.unitValues[id] ?? 0) === flag) return false;
  machine.unitValues[id] = flag;
  return true;
}
