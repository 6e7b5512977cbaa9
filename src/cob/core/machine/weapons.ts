// The engine's part in aiming and firing: which call-ins a weapon makes, when, and with what.
import { dot } from '../../../common/camera';
import { clamp, length, unitVector, type Point } from '../../../common/maths';
import { atan2, cos } from '../../../common/portable-maths';
import type { WeaponDefinition } from '../game/definitions';
import { FIXED_ONE, FRAMES_PER_SECOND, MAX_WEAPONS, OLD_WEAPON_NAMES } from '../program';
import { RADIANS_PER_UNIT } from './animation';
import type { Context } from './context';
import { outputParameter, callIn } from './interpreter';
import { columnOf, transformed } from './matrices';
import type { Rig } from './rig';
import { isAlive, type Thread } from './state';
import { frameOf, pieceOrigin } from './unit-values';

const AIM_EVERY_FRAMES = 15;
const QUERY_EVERY_FRAMES = 15;
/** A target that has moved further than this from the last aim is aimed at anew: 20°. */
const AIM_TOLERANCE = cos(3640 * RADIANS_PER_UNIT);
const IMPULSE_LENGTH = 500;

export interface Weapon {
  readonly number: number;
  readonly reloadFrames: number;
  readonly burst: number;
  readonly burstFrames: number;
  hasTarget: boolean;
  /** The script's pieces. */
  aimFromPiece: number;
  muzzlePiece: number;
  queriedFrame: number;
  aim: Thread | null;
  aimedFrame: number;
  aimedDirection: Point;
  readyFrame: number;
  shotsLeft: number;
  nextShotFrame: number;
}

/** The name under which the script has one of a weapon's call-ins, if it has it. */
function callInNameOf(
  { functionIndexes }: Rig,
  stem: 'Query' | 'Aim' | 'AimFrom' | 'Fire',
  number: number,
): string | undefined {
  return [`${stem}Weapon${number}`, `${stem}${OLD_WEAPON_NAMES[number - 1] ?? '?'}`].find((name) =>
    functionIndexes.has(name),
  );
}

export function defaultWeapon(number: number): WeaponDefinition {
  return { number, reloadSeconds: 1, burst: 1, burstSeconds: 0.1 };
}

/** Without a unit's definition, a default weapon for each one that its script can aim. */
export function weaponsInScript(rig: Rig): WeaponDefinition[] {
  return Array.from({ length: MAX_WEAPONS }, (_, index) => index + 1)
    .filter((number) => callInNameOf(rig, 'Aim', number))
    .map(defaultWeapon);
}

export function createWeapon({ number, reloadSeconds, burst, burstSeconds }: WeaponDefinition): Weapon {
  const framesOf = (seconds: number): number => Math.trunc(Math.fround(Math.fround(seconds) * FRAMES_PER_SECOND));
  return {
    number,
    reloadFrames: Math.max(framesOf(reloadSeconds), 1),
    burst,
    burstFrames: framesOf(burstSeconds),
    hasTarget: false,
    aimFromPiece: -1,
    muzzlePiece: -1,
    queriedFrame: 0,
    aim: null,
    aimedFrame: -AIM_EVERY_FRAMES,
    aimedDirection: { x: 0, y: -1, z: 0 },
    readyFrame: 0,
    shotsLeft: 0,
    nextShotFrame: 0,
  };
}

function callWeaponCallIn(
  context: Context,
  stem: Parameters<typeof callInNameOf>[1],
  { number }: Weapon,
  values: number[],
): Thread | undefined {
  const name = callInNameOf(context.rig, stem, number);
  return name === undefined ? undefined : callIn(context, name, values);
}

/** Asks the script for the muzzle piece, and perhaps the pivot. If the model lacks one, the other is used for both. */
export function queryWeaponPieces(context: Context, weapon: Weapon, queriesPivot: boolean): void {
  const exists = (piece: number): boolean => (context.rig.modelPieces[piece] ?? -1) >= 0;
  weapon.muzzlePiece = outputParameter(callWeaponCallIn(context, 'Query', weapon, [-1]), 0, -1);
  if (queriesPivot) {
    weapon.aimFromPiece = outputParameter(callWeaponCallIn(context, 'AimFrom', weapon, [-1]), 0, -1);
    weapon.queriedFrame = frameOf(context);
  }
  if (!exists(weapon.aimFromPiece)) weapon.aimFromPiece = weapon.muzzlePiece;
  else if (!exists(weapon.muzzlePiece)) weapon.muzzlePiece = weapon.aimFromPiece;
}

/** The engine's quick arctangent, which is up to 0.3° off. */
function roughHeading({ x, z }: Point): number {
  if (z === 0) return x > 0 ? Math.PI / 2 : -Math.PI / 2;
  const ratio = x / z;
  const acute =
    Math.abs(ratio) > 1
      ? (Math.sign(ratio) * Math.PI) / 2 - ratio / (ratio * ratio + 0.28)
      : ratio / (1 + 0.28 * ratio * ratio);
  return z < 0 ? acute + (x > 0 ? Math.PI : -Math.PI) : acute;
}

/** The heading and pitch that a call-in gets for a direction on the map. */
export function anglesToward({ world }: Context, direction: Point): [heading: number, pitch: number] {
  const heading = roughHeading(direction) / RADIANS_PER_UNIT - world.heading();
  const rise = clamp(dot(direction, columnOf(world.bodyMatrix(), 1)), -1, 1);
  const toInt16 = (units: number): number => (Math.trunc(units) << 16) >> 16;
  return [toInt16(heading + 2 * FIXED_ONE), toInt16(atan2(rise, Math.sqrt(1 - rise * rise)) / RADIANS_PER_UNIT)];
}

/** What RockUnit and HitByWeapon get for a push along a direction on the map. */
export function impulseAlong({ world }: Context, { x, z }: Point): [z: number, x: number] {
  const scale = IMPULSE_LENGTH / (length(x, z) || 1);
  // The engine turns it as if it were in the unit's own space, with x to the right.
  const turned = transformed(world.bodyMatrix(), { x: -x * scale, y: 0, z: z * scale }, 0);
  return [Math.trunc(turned.z) + 0, Math.trunc(turned.x) + 0];
}

/** The point that a weapon aims from. If its piece is underground, that is 10 elmos above the unit's origin. */
function pivotOf(context: Context, { aimFromPiece }: Weapon): Point {
  const pivot = pieceOrigin(context, aimFromPiece);
  const foot = columnOf(context.world.bodyMatrix(), 3);
  return pivot.y < context.world.groundAt(pivot.x, pivot.z) ? { ...foot, y: foot.y + 10 } : pivot;
}

function shoot(context: Context, weapon: Weapon, direction: Point): void {
  weapon.shotsLeft--;
  weapon.nextShotFrame = frameOf(context) + weapon.burstFrames;
  callIn(context, `Shot${weapon.number}`, [0]);
  queryWeaponPieces(context, weapon, false);
  context.world.emit({ kind: 'shot', piece: context.rig.modelPieces[weapon.muzzlePiece] ?? -1 });
  callIn(context, 'RockUnit', impulseAlong(context, { x: -direction.x, y: 0, z: -direction.z }));
  if (weapon.shotsLeft === 0) callIn(context, `EndBurst${weapon.number}`);
}

function mayFire(context: Context, weapon: Weapon): boolean {
  const { aim } = weapon;
  const frame = frameOf(context);
  // The script allows it by returning exactly 1 from the latest aim.
  if (!aim || isAlive(aim) || aim.status === 'killed' || aim.result !== 1) return false;
  if (weapon.shotsLeft > 0 || weapon.nextShotFrame > frame || weapon.readyFrame > frame) return false;
  return outputParameter(callIn(context, `BlockShot${weapon.number}`, [0, 0, 1]), 1, 0) === 0;
}

export function dropTarget(weapon: Weapon): void {
  weapon.hasTarget = false;
  weapon.aim = null;
  weapon.shotsLeft = 0;
}

/** One frame of a weapon, before the script's tick. The target is in the map's elmos. */
export function updateWeapon(context: Context, weapon: Weapon, target: Point): void {
  const frame = frameOf(context);
  const hadTarget = weapon.hasTarget;
  weapon.hasTarget = true;
  const isDue = !hadTarget || frame >= weapon.aimedFrame + AIM_EVERY_FRAMES;
  if (frame >= weapon.queriedFrame + QUERY_EVERY_FRAMES) queryWeaponPieces(context, weapon, true);
  const direction = unitVector(pivotOf(context, weapon), target);
  if (isDue || dot(direction, weapon.aimedDirection) <= AIM_TOLERANCE) {
    weapon.aimedFrame = frame;
    weapon.aimedDirection = direction;
    weapon.aim = callWeaponCallIn(context, 'Aim', weapon, anglesToward(context, direction)) ?? null;
  }
  if (mayFire(context, weapon)) {
    weapon.readyFrame = frame + weapon.reloadFrames;
    weapon.shotsLeft = weapon.burst;
    weapon.nextShotFrame = frame;
    callWeaponCallIn(context, 'Fire', weapon, []);
  }
  if (weapon.shotsLeft > 0 && weapon.nextShotFrame <= frame) shoot(context, weapon, direction);
}
