import { TICK_SECONDS } from '../../../common/clock';
import { distanceBetween, pointAlong, unitVector, type Point } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import { ORIGIN } from '../../../common/vectors';
import { metersToSolid, solidsOf } from '../../../placement/core';
import { groundAt } from '../../../terrain/core';
import { GRAVITY_METERS_PER_SECOND_SQUARED } from '../body';
import type { Ground } from '../ride/footing';
import { hurtDummy, touchesDummy, type DummySim } from './dummies';
import { metersFromBox } from './swing';

const METERS_PER_SECOND = 70;
const LIFE_SECONDS = 4;
/** An arrow moves in this many steps a tick, each shorter than a dummy is wide. */
const STEPS = 4;
const WORLD_AXES = [
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 1, z: 0 },
  { x: 0, y: 0, z: 1 },
];

export interface Arrow {
  tip: Point;
  metersPerSecond: Point;
  readonly weapon: string;
  readonly damage: number;
  readonly halfMeters: number;
  seconds: number;
  isSpent: boolean;
}

/** The pitch of the low arc that ends on a target. One that is out of reach gets a long shot. */
export function pitchToHit(from: Point, target: Point): number {
  const gravity = GRAVITY_METERS_PER_SECOND_SQUARED;
  const speedSquared = METERS_PER_SECOND * METERS_PER_SECOND;
  const meters = distanceBetween(from, target);
  const riseMeters = target.y - from.y;
  const spare = speedSquared * speedSquared - gravity * (gravity * meters * meters + 2 * riseMeters * speedSquared);
  return atan2Degrees(speedSquared - Math.sqrt(Math.max(spare, 0)), gravity * meters);
}

export function shootArrow(
  from: Point,
  direction: Point,
  properties: Pick<Arrow, 'weapon' | 'damage' | 'halfMeters'>,
): Arrow {
  const metersPerSecond = pointAlong(ORIGIN, direction, METERS_PER_SECOND);
  return { ...properties, tip: from, metersPerSecond, seconds: 0, isSpent: false };
}

function fly(arrow: Arrow, dummies: readonly DummySim[], ground: Ground): void {
  const seconds = TICK_SECONDS / STEPS;
  const { x, y, z } = arrow.metersPerSecond;
  const { terrain } = ground;
  const solids = solidsOf(ground);
  const next = pointAlong(arrow.tip, arrow.metersPerSecond, seconds);
  const toPropMeters = solids ? metersToSolid(solids, arrow.tip, next) : Infinity;
  if (toPropMeters < Infinity) {
    arrow.tip = pointAlong(arrow.tip, unitVector(arrow.tip, next), toPropMeters);
    arrow.isSpent = true;
    return;
  }
  arrow.tip = next;
  arrow.metersPerSecond = { x, y: y - GRAVITY_METERS_PER_SECOND_SQUARED * seconds, z };
  const box = { centre: arrow.tip, axes: WORLD_AXES, halfMeters: WORLD_AXES.map(() => arrow.halfMeters) };
  const hit = dummies.find(
    (dummy) =>
      distanceBetween(dummy, arrow.tip) < 1 + 2 * arrow.halfMeters &&
      touchesDummy(dummy, terrain, (point) => metersFromBox(box, point)),
  );
  if (hit) hurtDummy(hit, arrow.weapon, arrow.damage);
  arrow.isSpent = hit !== undefined || arrow.tip.y <= groundAt(terrain, arrow.tip);
}

/** Moves the arrows, and returns those that have not expired. */
export function tickArrows(arrows: Arrow[], dummies: readonly DummySim[], ground: Ground): Arrow[] {
  for (const arrow of arrows) {
    arrow.seconds += TICK_SECONDS;
    for (let step = 0; step < STEPS && !arrow.isSpent; step++) fly(arrow, dummies, ground);
  }
  return arrows.length > 0 ? arrows.filter(({ seconds }) => seconds < LIFE_SECONDS) : arrows;
}
