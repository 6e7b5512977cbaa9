// One tick of everything that can hit a dummy.
import { directionOf } from '../../../common/camera';
import { distanceBetween, length, pointAlong, unitVector, wrapAngle, type Point } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import type { Terrain } from '../../../terrain/core';
import { chaseCamera, yawOfBoom, type Boom } from '../ride/camera';
import type { Ground } from '../ride/footing';
import type { Attack } from '../tables/columns';
import { activeSaddleOf } from '../tables/saddles';
import { rowOf, type MountTables } from '../tables/tables';
import { CENTIMETERS_PER_METER } from '../tables/tuning';
import { advancedShare, attackRulesOf, tickArms, type Arms } from './arms';
import { pitchToHit, shootArrow, tickArrows, type Arrow } from './arrows';
import { hurtDummy, tickDummy, touchesDummy, type DummySim } from './dummies';
import { landMountBlow, MOUNT_BLOW_SHARE, type Stand } from './snowplow';
import { aimOf, hitBoxOf, metersFromBox, swingOf } from './swing';

/** Without a target, an arrow is aimed at what lies this far along the middle of the view. */
const SIGHT_METERS = 28;
const NEAR_METERS = 15;
/** The bow moves as it is aimed, so the aim is taken again from where it has gone. */
const AIM_PASSES = 3;

export interface Fight {
  arms: Arms;
  dummies: DummySim[];
  arrows: Arrow[];
}

export interface Fighter {
  readonly stand: Stand;
  readonly seat: Stand;
  readonly boom: Boom;
  /** What a drawn bow's sight is on. */
  readonly target: Point | undefined;
}

function aimBowAt(target: Point, arms: Arms, rules: Attack, seat: Stand): void {
  let from: Point = seat;
  for (let pass = 0; pass < AIM_PASSES; pass++) {
    const yawDegrees = wrapAngle(atan2Degrees(target.x - from.x, from.z - target.z) - seat.headingDegrees, 360);
    arms.aim = aimOf(rules, arms.aim.side, yawDegrees, pitchToHit(from, target));
    from = swingOf(rules, arms.aim, seat, rules.HitStart).grip;
  }
}

function takeAim(arms: Arms, rules: Attack, terrain: Terrain, { seat, boom }: Fighter): void {
  let yawDegrees = yawOfBoom(boom);
  let pitchDegrees = boom.pitchDegrees + boom.lookPitchDegrees;
  if (rules.RiderAttack === 'Shoot') {
    const camera = chaseCamera(terrain, boom);
    const sighted = pointAlong(camera, directionOf(camera.yawDegrees, camera.pitchDegrees), SIGHT_METERS);
    const { x, y, z } = unitVector({ ...seat, y: seat.y + 0.5 }, sighted);
    yawDegrees = atan2Degrees(x, -z);
    pitchDegrees = atan2Degrees(y, length(x, z));
  }
  const aim = aimOf(rules, arms.aim.side, wrapAngle(yawDegrees - seat.headingDegrees, 360), pitchDegrees);
  // A blade cannot change sides in the middle of its blow.
  if (!arms.attack || aim.side === arms.aim.side || arms.attack.share < rules.HitStart) arms.aim = aim;
}

export function isStriking(rules: Attack, share: number): boolean {
  return rules.RiderAttack !== 'Shoot' && share >= rules.HitStart && share <= rules.HitEnd;
}

function strike(
  fight: Fight,
  tables: MountTables,
  terrain: Terrain,
  { seat, target }: Fighter,
  shareBefore: number,
): void {
  const { attack, weapon: name, aim } = fight.arms;
  if (!attack || name === null) return;
  const rules = rowOf(tables, 'attacks', attack.row);
  const weapon = rowOf(tables, 'weapons', name);
  const isShooting = rules.RiderAttack === 'Shoot' && shareBefore < rules.HitStart && attack.share >= rules.HitStart;
  if (!isShooting && !isStriking(rules, attack.share)) return;
  // By the tick after HitStart the bow has begun to come down, which would spoil a long shot.
  const swing = swingOf(rules, aim, seat, isShooting && target ? rules.HitStart : attack.share);
  const damage = Math.abs(weapon.Damage * rules.DamageFactor);
  if (isShooting) {
    const halfMeters = Math.abs(weapon.CollisionExtentY) / CENTIMETERS_PER_METER;
    fight.arrows.push(shootArrow(swing.grip, swing.direction, { weapon: name, damage, halfMeters }));
    return;
  }
  const box = hitBoxOf(swing, weapon, rules);
  const metersFrom = (point: Point): number => metersFromBox(box, point);
  for (const dummy of fight.dummies) {
    if (attack.struck.has(dummy) || distanceBetween(dummy, box.centre) > NEAR_METERS) continue;
    if (!touchesDummy(dummy, terrain, metersFrom)) continue;
    attack.struck.add(dummy);
    hurtDummy(dummy, name, damage);
  }
}

function tickMountAttack({ arms, dummies }: Fight, tables: MountTables, terrain: Terrain, stand: Stand): void {
  const before = arms.mountAttackShare;
  const { animal } = activeSaddleOf(tables);
  if (before === null) return;
  const share = advancedShare(before, animal.AttackSeconds);
  if (before < MOUNT_BLOW_SHARE && share >= MOUNT_BLOW_SHARE) landMountBlow(dummies, terrain, stand, animal);
  arms.mountAttackShare = share < 1 ? share : null;
}

export function tickFight(fight: Fight, tables: MountTables, ground: Ground, fighter: Fighter): void {
  const { terrain } = ground;
  const { arms, dummies } = fight;
  const attackBefore = arms.attack;
  const shareBefore = arms.attack?.share ?? 0;
  tickArms(arms, tables);
  const rules = attackRulesOf(arms, tables);
  if (rules?.RiderAttack === 'Shoot' && fighter.target) aimBowAt(fighter.target, arms, rules, fighter.seat);
  else if (rules) takeAim(arms, rules, terrain, fighter);
  // An arrow flies in the tick in which the share passes HitStart. A first tick counts from -1, so that a HitStart of 0
  // is passed too. An attack that was chained on in this tick counts from 1, so that it shoots nothing yet.
  const fromShare = arms.attack === attackBefore ? shareBefore || -1 : 1;
  strike(fight, tables, terrain, fighter, fromShare);
  tickMountAttack(fight, tables, terrain, fighter.stand);
  fight.arrows = tickArrows(fight.arrows, dummies, ground);
  for (const dummy of dummies) tickDummy(dummy, ground);
}
