// What `get` reads and `set` writes.
import { clamp, length, type Point } from '../../../common/maths';
import { atan2, cos, pow, sin } from '../../../common/portable-maths';
import { FIXED_ONE, FRAME_MS } from '../program';
import { radiansOf, RADIANS_PER_UNIT } from './animation';
import type { Context } from './context';
import { columnOf, originOfPiece, pieceMatrices, transformed } from './matrices';
import { VALUE } from './state';

const PRINT = 81;
const CLOAKED = 76;
const WANT_CLOAK = 77;
/** The unit is alone in its world, so every other id is a unit that does not exist. */
const THIS_UNIT_ID = 1;
const MAX_ID = 31_999;
const MAX_CALL_IN_DEPTH = 64;

/** Kept as 0 or 1: INBUILDSTANCE, BUSY, YARD_OPEN, ARMORED, WANT_CLOAK, UPRIGHT, STEALTH and SONAR_STEALTH. */
const FLAG_IDS = [VALUE.ACTIVATION, 5, 6, 18, 20, WANT_CLOAK, VALUE.UPRIGHT, 96, 108];
/** Kept as they are set: the standing orders, VETERAN_LEVEL, the seven radii, and flanking. */
const NUMBER_IDS = [2, 3, 32, 85, 86, 87, 88, 89, 90, 91, 120, 122, 123, 124];
/** Setting these is accepted and ignored: they need the rest of a game, or do nothing in the engine either. */
const IGNORED_SET_IDS = [4, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 19, 78, 82, 93, 95, 97, 98, 99];

const float32 = Math.fround;

/** As C casts a float: NaN and overflow give the lowest integer. */
function truncate(value: number): number {
  return Math.abs(float32(value)) < 0x80000000 ? float32(value) | 0 : -0x80000000;
}

const toFixedPoint = (value: number): number => truncate(value * FIXED_ONE);
const packXz = ({ x, z }: Point): number => (truncate(x) << 16) + (truncate(z) & 0xffff);
const unpackXz = (packed: number): [x: number, z: number] => [packed >> 16, (packed << 16) >> 16];
const angleUnits = (y: number, x: number): number =>
  float32(float32(atan2(float32(y), float32(x))) * float32(1 / RADIANS_PER_UNIT));
const positionOf = ({ world }: Context): Point => columnOf(world.bodyMatrix(), 3);
const storedValue = ({ machine }: Context, id: number): number => machine.unitValues[id] ?? 0;

/** In the map's elmos. A piece that does not exist is at the unit's own position. */
export function pieceOrigin({ rig, machine, world }: Context, scriptPiece: number): Point {
  return transformed(world.bodyMatrix(), originOfPiece(rig.model, machine, rig.modelPieces[scriptPiece] ?? -1));
}

export function frameOf({ machine }: Context): number {
  return machine.clockMs / FRAME_MS;
}

function isInWater(context: Context): number {
  const { x, z } = positionOf(context);
  return Number(context.world.surfaceAt(x, z) > context.world.groundAt(x, z));
}

type Getter = (context: Context, a: number, b: number) => number;

/** For a value that takes a unit's id, where 0 stands for this unit. */
const ofUnit =
  (get: (context: Context) => number, ofOthers = 0): Getter =>
  (context, id) =>
    id <= 0 || id === THIS_UNIT_ID ? get(context) : ofOthers;

const GETTERS: Readonly<Record<string, readonly [id: number, get: Getter | number]>> = {
  HEALTH: [VALUE.HEALTH, ofUnit((context) => storedValue(context, VALUE.HEALTH))],
  PIECE_XZ: [7, (context, piece) => packXz(pieceOrigin(context, piece))],
  PIECE_Y: [8, (context, piece) => toFixedPoint(pieceOrigin(context, piece).y)],
  UNIT_XZ: [9, ofUnit((context) => packXz(positionOf(context)))],
  UNIT_Y: [10, ofUnit((context) => toFixedPoint(positionOf(context).y))],
  UNIT_HEIGHT: [11, ofUnit(({ rig }) => toFixedPoint(rig.model.radiusElmos))],
  XZ_ATAN: [12, ({ world }, packed) => truncate(float32(angleUnits(...unpackXz(packed)) + 32768) - world.heading())],
  XZ_HYPOT: [13, (_, packed) => toFixedPoint(length(...unpackXz(packed)))],
  ATAN: [14, (_, a, b) => truncate(angleUnits(a, b))],
  HYPOT: [15, (_, a, b) => truncate(length(float32(a), float32(b)))],
  GROUND_HEIGHT: [16, ({ world }, packed) => toFixedPoint(world.surfaceAt(...unpackXz(packed)))],
  BUILD_PERCENT_LEFT: [VALUE.BUILD_PERCENT_LEFT, (context) => storedValue(context, VALUE.BUILD_PERCENT_LEFT)],
  BUGGER_OFF: [19, 0],
  IN_WATER: [28, isInWater],
  CURRENT_SPEED: [29, ({ world }) => toFixedPoint(world.elmosPerFrame())],
  ON_ROAD: [34, 0],
  MAX_ID: [70, MAX_ID],
  MY_ID: [71, THIS_UNIT_ID],
  UNIT_TEAM: [72, 0],
  UNIT_BUILD_PERCENT_LEFT: [
    73,
    (context, id) => (id === THIS_UNIT_ID ? storedValue(context, VALUE.BUILD_PERCENT_LEFT) : 0),
  ],
  UNIT_ALLIED: [74, (_, id) => Number(id === THIS_UNIT_ID)],
  MAX_SPEED: [VALUE.MAX_SPEED, ({ world }) => toFixedPoint(world.maxElmosPerFrame())],
  CLOAKED: [CLOAKED, 0],
  GROUND_WATER_HEIGHT: [78, ({ world }, packed) => toFixedPoint(world.groundAt(...unpackXz(packed)))],
  POW: [80, (_, a, b) => toFixedPoint(pow(float32(a) / FIXED_ONE, float32(b) / FIXED_ONE))],
  HEADING: [82, ofUnit(({ world }) => world.heading(), -1)],
  TARGET_ID: [83, ({ world }, number) => (world.weapon(number) ? -1 - Number(world.weapon(number)?.hasTarget) : -4)],
  LAST_ATTACKER_ID: [84, -1],
  DO_SEISMIC_PING: [92, 0],
  CURRENT_FUEL: [93, 0],
  TRANSPORT_ID: [94, -1],
  SHIELD_POWER: [95, -1],
  CRASHING: [97, 0],
  COB_ID: [100, -1],
  PLAY_SOUND: [101, 1],
  KILL_UNIT: [102, 0],
  SET_WEAPON_UNIT_TARGET: [106, 0],
  SET_WEAPON_GROUND_TARGET: [107, 0],
  REVERSING: [109, 0],
  FLANK_B_DIR: [121, 0],
  WEAPON_RELOADSTATE: [125, ({ world }, number) => world.weapon(Math.abs(number))?.readyFrame ?? -1],
  WEAPON_RELOADTIME: [126, ({ world }, number) => world.weapon(Math.abs(number))?.reloadFrames ?? -1],
  ...Object.fromEntries(
    ['ACCURACY', 'SPRAY', 'RANGE', 'PROJECTILE_SPEED'].map((name, index): [string, [number, Getter]] => [
      `WEAPON_${name}`,
      [127 + index, ({ world }, number) => (world.weapon(Math.abs(number)) ? 0 : -1)],
    ]),
  ),
  MIN: [131, (_, a, b) => Math.min(a, b)],
  MAX: [132, (_, a, b) => Math.max(a, b)],
  ABS: [133, (_, a) => Math.abs(a) | 0],
  GAME_FRAME: [134, frameOf],
  KSIN: [135, (_, angle) => truncate(1024 * sin(radiansOf(angle)))],
  KCOS: [136, (_, angle) => truncate(1024 * cos(radiansOf(angle)))],
  KTAN: [137, (_, angle) => truncate((1024 * sin(radiansOf(angle))) / cos(radiansOf(angle)))],
  SQRT: [138, (_, a) => truncate(Math.sqrt(float32(a)))],
};

const GETTERS_BY_ID = new Map<number, Getter | number>([
  ...[...FLAG_IDS, ...NUMBER_IDS].map((id): [number, Getter] => [id, (context) => storedValue(context, id)]),
  ...Object.values(GETTERS),
]);

/** Where a piece's own z points, in the model. */
function frontOf({ rig, machine }: Context, scriptPiece: number): Point {
  return columnOf(pieceMatrices(rig.model, machine)(rig.modelPieces[scriptPiece] ?? -1), 2);
}

/** The engine's own approximation of an arctangent, which is out by up to 0.3°. */
function headingOf({ x, z }: Point): number {
  const slope = x / (z + 0.000001 * (2 * z - 1));
  const side = x > 0 ? 1 : -1;
  const steep = (Math.sign(slope) * Math.PI) / 2 - slope / (slope * slope + 0.28);
  const ahead = Math.abs(slope) > 1 ? steep : slope / (1 + 0.28 * slope * slope);
  const radians = z === 0 ? (side * Math.PI) / 2 : ahead + (z < 0 ? side * Math.PI : 0);
  return Math.max(truncate(radians / RADIANS_PER_UNIT), -32767) % 32768;
}

function pitchOf({ y }: Point): number {
  return truncate(angleUnits(y, Math.sqrt(Math.max(0, 1 - y * y))));
}

/** Recoil gives 0 for what is no number, and the nearest integer for what is too large. */
const saturate = (value: number): number => clamp(Math.trunc(float32(value)) || 0, -0x80000000, 0x7fffffff);

/** Where Recoil differs, and what it adds. */
const RECOIL_GETTERS: typeof GETTERS = {
  POW: [80, (_, a, b) => saturate(pow(float32(a) / FIXED_ONE, float32(b) / FIXED_ONE) * FIXED_ONE)],
  SQRT: [138, (_, a) => saturate(Math.sqrt(float32(a)))],
  PIECE_HEADING: [139, (context, piece) => headingOf(frontOf(context, piece))],
  PIECE_PITCH: [140, (context, piece) => pitchOf(frontOf(context, piece))],
};
const RECOIL_GETTERS_BY_ID = new Map([...GETTERS_BY_ID, ...Object.values(RECOIL_GETTERS)]);

/** Undefined for an id that the engine does not know. */
export function getUnitValue(
  context: Context,
  id: number,
  a: number,
  b: number,
  c: number,
  d: number,
): number | undefined {
  if (id === PRINT) {
    context.world.print([a, b, c, d]);
    return 0;
  }
  const getter = (context.rig.engine === 'recoil' ? RECOIL_GETTERS_BY_ID : GETTERS_BY_ID).get(id);
  return typeof getter === 'function' ? getter(context, a, b) : getter;
}

/** False for an id that the engine does not know. */
export function setUnitValue(context: Context, id: number, value: number): boolean {
  const { unitValues } = context.machine;
  const wasActive = storedValue(context, VALUE.ACTIVATION);
  if (FLAG_IDS.includes(id) || id === CLOAKED) unitValues[id === CLOAKED ? WANT_CLOAK : id] = Number(value !== 0);
  else if (NUMBER_IDS.includes(id)) unitValues[id] = value;
  else if (id === VALUE.MAX_SPEED) unitValues[id] = Math.abs(value);
  else return IGNORED_SET_IDS.includes(id);
  if (storedValue(context, VALUE.ACTIVATION) !== wasActive && context.callInDepth < MAX_CALL_IN_DEPTH)
    context.script.tell(context, wasActive ? 'Deactivate' : 'Activate');
  return true;
}
