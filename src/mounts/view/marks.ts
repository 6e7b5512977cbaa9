// What is drawn over a ride: turning circles, hit boxes, arrows and what each blow did.
import { directionOf } from '../../common/camera';
import { distanceBetween, pointAlong, unitVector, type Point, type Stance } from '../../common/maths';
import { placeBeside } from '../../common/stance';
import { formatFixed } from '../../common/text';
import { ORIGIN } from '../../common/vectors';
import { onSurface, type Sketch } from '../../render/sketch';
import type { Frame, Stage, View } from '../../render/stage';
import { cameraOf } from '../../store';
import type { Terrain } from '../../terrain/core';
import {
  attackRulesOf,
  bodyOf,
  bodyPoseOf,
  figuresOf,
  feetMetersOf,
  footOfDummy,
  hitBoxOf,
  isSeated,
  isStriking,
  mountBlowOf,
  MOVING_MODES,
  activeSaddleOf,
  REPORT_SECONDS,
  rowOf,
  sizeOfDummy,
  snowplowOf,
  stoppingMetersAt,
  swingInHand,
  type HitBox,
  type Sphere,
  type Tuning,
} from '../core';
import { isRiding } from '../model';

const WIDEST_CIRCLE_METERS = 500;
const ARROW_METERS = 0.8;
/** Hit boxes are drawn for dummies this near. */
const NEAR_METERS = 40;
// prettier-ignore
const BOX_CORNERS = [[-1, -1, -1], [-1, 1, -1], [-1, 1, 1], [-1, -1, 1], [-1, -1, -1], [1, -1, -1], [1, 1, -1], [-1, 1, -1], [1, 1, -1], [1, 1, 1], [-1, 1, 1], [1, 1, 1], [1, -1, 1], [-1, -1, 1], [1, -1, 1], [1, -1, -1]];

const around = (steps: number): number[] => Array.from({ length: steps + 1 }, (_, step) => (360 * step) / steps);

function drawCircles(sketch: Sketch, terrain: Terrain, stance: Stance, tuning: Tuning, side: number): void {
  for (const mode of MOVING_MODES) {
    const meters = figuresOf(tuning, mode).turnRadiusMeters;
    if (meters > WIDEST_CIRCLE_METERS) continue;
    const centre = placeBeside(stance, side * meters, 0);
    const at = (degrees: number): Point =>
      onSurface(
        terrain,
        placeBeside({ ...centre, headingDegrees: stance.headingDegrees + side * (degrees - 90) }, 0, meters),
      );
    sketch.line(around(72).map(at), `mode-${mode}`);
    sketch.tag(at(mode === 'Sprint' ? 45 : 90), `${mode} ${formatFixed(meters, 1)} m`, `mode-${mode}`);
  }
}

function drawStop(sketch: Sketch, terrain: Terrain, stance: Stance, meters: number): void {
  if (!(meters > 0.5 && meters < WIDEST_CIRCLE_METERS)) return;
  const at = (right: number): Point => onSurface(terrain, placeBeside(stance, right, meters));
  sketch.line([at(-1.2), at(1.2)], 'dashed');
  sketch.tag(at(0), `stops in ${formatFixed(meters, 1)} m`);
}

function drawSphere(sketch: Sketch, sphere: Sphere, headingDegrees: number, look: string): void {
  const ring = (directionAt: (degrees: number) => Point): void =>
    sketch.line(
      around(24).map((degrees) => pointAlong(sphere, directionAt(degrees), sphere.radiusMeters)),
      look,
    );
  ring((degrees) => directionOf(degrees, 0));
  for (const turn of [0, 90]) ring((degrees) => directionOf(headingDegrees + turn, degrees));
}

function drawBox(sketch: Sketch, { centre, axes, halfMeters }: HitBox, look: string): void {
  const corner = (signs: number[]): Point =>
    axes.reduce((point, axis, index) => pointAlong(point, axis, signs[index]! * halfMeters[index]!), centre);
  sketch.line(BOX_CORNERS.map(corner), look);
}

function drawHitBoxes(sketch: Sketch, { level, sim, blend }: Frame): void {
  const { terrain } = level;
  const { tables } = level.mounts;
  const mount = sim.mounts;
  const { arms, dummies } = mount.ride;
  const { animal } = activeSaddleOf(tables);
  const bodyPose = bodyPoseOf(mount.legs, blend);
  const stand = { ...bodyPose, y: feetMetersOf(terrain, mount.ride.motion, bodyOf(tables)) };
  drawSphere(sketch, snowplowOf(stand, animal), stand.headingDegrees, 'faint accent');
  if (arms.mountAttackShare !== null) drawSphere(sketch, mountBlowOf(stand, animal), stand.headingDegrees, 'faint');
  const swing = swingInHand(mount, tables, blend);
  const rules = attackRulesOf(arms, tables);
  if (swing && rules && arms.attack && arms.weapon !== null) {
    const box = hitBoxOf(swing, rowOf(tables, 'weapons', arms.weapon), rules);
    drawBox(sketch, box, isStriking(rules, arms.attack.share) ? 'striking' : 'faint');
  }
  for (const dummy of dummies.filter((one) => distanceBetween(one, stand) < NEAR_METERS)) {
    const { heightMeters, radiusMeters } = sizeOfDummy(dummy.home);
    const foot = footOfDummy(dummy, terrain);
    for (const up of dummy.isThrown ? [radiusMeters] : [radiusMeters, heightMeters / 2, heightMeters - radiusMeters])
      drawSphere(sketch, { ...dummy, y: foot + up, radiusMeters }, 0, 'faint');
  }
}

function drawFight(sketch: Sketch, frame: Frame): void {
  const { terrain, mounts } = frame.level;
  const { dummies, arrows, arms, rider } = frame.sim.mounts.ride;
  for (const dummy of dummies.filter(({ reportSeconds }) => reportSeconds < REPORT_SECONDS)) {
    const y = footOfDummy(dummy, terrain) + sizeOfDummy(dummy.home).heightMeters + 0.3 * dummy.reportSeconds;
    sketch.tag({ ...dummy, y }, dummy.report, /\d/.test(dummy.report) ? 'warning' : '');
  }
  for (const { tip, metersPerSecond } of arrows)
    sketch.line([pointAlong(tip, unitVector(ORIGIN, metersPerSecond), -ARROW_METERS), tip], 'accent');
  if (!isSeated(rider) || attackRulesOf(arms, mounts.tables)?.RiderAttack !== 'Shoot') return;
  const camera = cameraOf(frame);
  sketch.handle(pointAlong(camera, directionOf(camera.yawDegrees, camera.pitchDegrees), 10), 'round small');
}

function drawRideMarks(sketch: Sketch, frame: Frame): void {
  const { level, ui, sim, blend } = frame;
  if (!isRiding(frame)) return;
  const { motion, rider } = sim.mounts.ride;
  const { tuning } = activeSaddleOf(level.mounts.tables);
  if (ui.ride.showsCircles && tuning && isSeated(rider)) {
    const stance = bodyPoseOf(sim.mounts.legs, blend);
    drawCircles(sketch, level.terrain, stance, tuning, motion.leanDegreesPerSecond < 0 ? -1 : 1);
    drawStop(sketch, level.terrain, stance, stoppingMetersAt(tuning, motion.speedCmPerSecond));
  }
  if (ui.ride.showsHitBoxes) drawHitBoxes(sketch, frame);
  drawFight(sketch, frame);
}

export function createRideMarksView({ sketch }: Stage): View {
  return (frame) => drawRideMarks(sketch, frame);
}
