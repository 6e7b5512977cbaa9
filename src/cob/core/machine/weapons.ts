// The engine's part in aiming and firing: which call-ins a weapon makes, when, and with what.
import { dot } from '../../../common/camera';
import { clamp, unitVector, type Point } from '../../../common/maths';
import { atan2, cos } from '../../../common/portable-maths';
import type { WeaponDefinition } from '../game/definitions';
import { FRAMES_PER_SECOND, MAX_WEAPONS, OLD_WEAPON_NAMES } from '../program';
import { RADIANS_PER_UNIT } from './animation';
import type { Context } from './context';
import { columnOf } from './matrices';
import type { Rig } from './rig';
import type { Call } from './script';
import { frameOf, pieceOrigin } from './unit-values';

const AIM_EVERY_FRAMES = 15;
const QUERY_EVERY_FRAMES = 15;
/** A target that has moved further than this from the last aim is aimed at anew: 20°. */
const AIM_TOLERANCE = cos(3640 * RADIANS_PER_UNIT);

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
  aim: Call | null;
  aimedFrame: number;
  aimedDirection: Point;
  readyFrame: number;
  shotsLeft: number;
  nextShotFrame: number;
}

export type WeaponStem = 'Query' | 'Aim' | 'AimFrom' | 'Fire';

/** The name under which the script has one of a weapon's call-ins, if it has it. */
export function callInNameOf({ functionIndexes }: Rig, stem: WeaponStem, number: number): string | undefined {
  return [`${stem}Weapon${number}`, `${stem}${OLD_WEAPON_NAMES[number - 1] ?? '?'}`].find((name) =>
    functionIndexes.has(name),
  );
}

export function defaultWeapon(number: number): WeaponDefinition {
  return { number, reloadSeconds: 1, burst: 1, burstSeconds: 0.1 };
}

/** Without a unit's definition, a default weapon for each one that its script can aim. */
export function weaponsInScript(rig: Rig): WeaponDefinition[] {
  // Lua's one function for all weapons does not tell how many there are.
  if (rig.lua && rig.functionIndexes.has('AimWeapon')) return [defaultWeapon(1)];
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

/** Asks the script for the muzzle piece, and perhaps the pivot. If the model lacks one, the other is used for both. */
export function queryWeaponPieces(context: Context, weapon: Weapon, queriesPivot: boolean): void {
  const exists = (piece: number): boolean => (context.rig.modelPieces[piece] ?? -1) >= 0;
  weapon.muzzlePiece = context.script.weaponPiece(context, 'Query', weapon.number);
  if (queriesPivot) {
    weapon.aimFromPiece = context.script.weaponPiece(context, 'AimFrom', weapon.number);
    weapon.queriedFrame = frameOf(context);
  }
  if (!exists(weapon.aimFromPiece)) weapon.aimFromPiece = weapon.muzzlePiece;
  else if (!exists(weapon.muzzlePiece)) weapon.muzzlePiece = weapon.aimFromPiece;
}

/** The engine's quick arctangent, which is up to 0.3° off. */
export function roughHeading({ x, z }: Point): number {
  if (z === 0) return x > 0 ? Math.PI / 2 : -Math.PI / 2;
  const ratio = x / z;
  const acute =
    Math.abs(ratio) > 1
      ? (Math.sign(ratio) * Math.PI) / 2 - ratio / (ratio * ratio + 0.28)
      : ratio / (1 + 0.28 * ratio * ratio);
  return z < 0 ? acute + (x > 0 ? Math.PI : -Math.PI) : acute;
}

/** The heading of a direction on the map, and its pitch as the unit sees it. */
export function radiansToward({ world }: Context, direction: Point): [heading: number, pitch: number] {
  const rise = clamp(dot(direction, columnOf(world.bodyMatrix(), 1)), -1, 1);
  return [roughHeading(direction), atan2(rise, Math.sqrt(1 - rise * rise))];
}

/** The point that a weapon aims from. If its piece is underground, that is 10 elmos above the unit's origin. */
function pivotOf(context: Context, { aimFromPiece }: Weapon): Point {
  const pivot = pieceOrigin(context, aimFromPiece);
  const foot = columnOf(context.world.bodyMatrix(), 3);
  return pivot.y < context.world.groundAt(pivot.x, pivot.z) ? { ...foot, y: foot.y + 10 } : pivot;
}

function shoot(context: Context, weapon: Weapon, direction: Point): void {
  const { script } = context;
  weapon.shotsLeft--;
  weapon.nextShotFrame = frameOf(context) + weapon.burstFrames;
  script.tellWeapon(context, 'Shot', weapon.number);
  queryWeaponPieces(context, weapon, false);
  context.world.emit({ kind: 'shot', piece: context.rig.modelPieces[weapon.muzzlePiece] ?? -1 });
  script.rock(context, { x: -direction.x, y: 0, z: -direction.z });
  if (weapon.shotsLeft === 0) script.tellWeapon(context, 'EndBurst', weapon.number);
}

function mayFire(context: Context, weapon: Weapon): boolean {
  const { aim } = weapon;
  const frame = frameOf(context);
  // The script allows it by returning exactly 1 from the latest aim.
  if (aim?.status !== 'returned' || aim.result !== 1) return false;
  if (weapon.shotsLeft > 0 || weapon.nextShotFrame > frame || weapon.readyFrame > frame) return false;
  return !context.script.isShotBlocked(context, weapon.number);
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
    weapon.aim = context.script.aim(context, weapon.number, direction) ?? null;
  }
  if (mayFire(context, weapon)) {
    weapon.readyFrame = frame + weapon.reloadFrames;
    weapon.shotsLeft = weapon.burst;
    weapon.nextShotFrame = frame;
    context.script.tellWeapon(context, 'Fire', weapon.number);
  }
  if (weapon.shotsLeft > 0 && weapon.nextShotFrame <= frame) shoot(context, weapon, direction);
}
