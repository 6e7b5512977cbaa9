// What the level does to something that walks on it.
import { clamp, distanceBetween, length, type Place, type Stance } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import {
  floorMetersOf,
  heightOf,
  isStockKind,
  nameOfSolid,
  propsBetween,
  solidsNear,
  solidsOf,
  standingProps,
  type Box,
  type Placement,
  type Prop,
  type Solid,
} from '../../../placement/core';
import { clampToLevel, groundAt } from '../../../terrain/core';
import {
  feetMetersOf,
  footholdAt,
  footingAt,
  NO_FLOOR,
  type BodySize,
  type Foothold,
  type Ground,
  type Spot,
  type Surroundings,
  type Walker,
} from './footing';
import { easedFromWall, frontMetersOf, frontOf, isDrop, longestStepOf, stepAmongWalls } from './walls';

export const CLIFF_DEGREES = 40;
const CLIFF_GRADE = sinDegrees(CLIFF_DEGREES) / cosDegrees(CLIFF_DEGREES);
const EDGE_MARGIN_METERS = 2;
const TRUNK_METERS = 0.3;
const ROCK_METERS = 1.2;
/** Rocks smaller than this are stepped over. */
const PEBBLE_SCALE = 0.45;
/** The cosine of the widest angle to a surface's normal that stops a mount. Beyond it, it slides along. */
const HEAD_ON = 0.6;
/** Shorter than any animal is wide, so that no speed passes through a trunk. */
const STEP_METERS = 0.3;
const MAX_STEPS = 1000;
const PROBE_METERS = 0.4;
/** How far past its front a body looks for props: room for a step, a push and a probe. */
const LOOKOUT_METERS = 1;

/** An upright cylinder that blocks the way. */
export interface Cylinder extends Spot {
  readonly radiusMeters: number;
  readonly heightMeters: number;
}

export type Obstacle = 'cliff' | 'tree' | 'rock' | 'box' | 'giant' | 'edge' | 'prop';

/** What a move ran into. A prop has its name. */
export interface Touch {
  readonly obstacle: Obstacle;
  readonly name?: string;
}

function gradientAt(heightAt: (place: Place) => number, { x, z }: Place): Place {
  const rise = (east: number, south: number): number =>
    heightAt({ x: x + east, z: z + south }) - heightAt({ x: x - east, z: z - south });
  return { x: rise(PROBE_METERS, 0) / (2 * PROBE_METERS), z: rise(0, PROBE_METERS) / (2 * PROBE_METERS) };
}

interface Contact {
  readonly obstacle: Obstacle;
  /** Away from the obstacle, of any length. */
  readonly normal: Place;
}

function cliffContact(
  heightAt: (place: Place) => number,
  centre: Place,
  nose: Place,
  direction: Place,
): Contact | undefined {
  const { x, z } = gradientAt(heightAt, nose);
  if (length(x, z) <= CLIFF_GRADE) return undefined;
  const isUphill = x * direction.x + z * direction.z > 0;
  const under = gradientAt(heightAt, centre);
  // An animal that already stands on a cliff, because one was sculpted under it, may still climb down.
  if (!isUphill && length(under.x, under.z) > CLIFF_GRADE) return undefined;
  return { obstacle: 'cliff', normal: isUphill ? { x: -x, z: -z } : { x, z } };
}

/** A cliff does not count where a floor covers it. */
function uncoveredCliffContact(
  surroundings: Surroundings,
  centre: Foothold,
  nose: Place,
  direction: Place,
): Contact | undefined {
  const { terrain, near, bodySize } = surroundings;
  const bare = cliffContact((place) => footingAt(terrain, place, bodySize), centre, nose, direction);
  if (!bare || near.length === 0) return bare;
  const fromMeters = centre.feetMeters + CLIFF_GRADE * bodySize.halfLengthMeters;
  if (footholdAt(surroundings, nose, fromMeters).floorMeters !== NO_FLOOR) return undefined;
  return cliffContact((place) => footholdAt(surroundings, place, fromMeters).feetMeters, centre, nose, direction);
}

/** Only trees and rocks are met as cylinders. */
function radiusOf({ kind, scale, isHidden, isPassable }: Prop): number {
  if (!isStockKind(kind) || isHidden || isPassable) return -Infinity;
  return kind !== 'rock' ? TRUNK_METERS * scale : scale < PEBBLE_SCALE ? -Infinity : ROCK_METERS * scale;
}

/** A tree or a rock is passed over from a bridge, and passed under if it has been lifted high enough. */
function isLevelWith({ terrain, bodySize }: Surroundings, placement: Placement, body: Foothold, prop: Prop): boolean {
  if (body.floorMeters === NO_FLOOR && prop.liftMeters === undefined && prop.fixedMeters === undefined) return true;
  const bottomMeters = floorMetersOf(terrain, prop);
  const topMeters = bottomMeters + heightOf(placement, prop);
  return bottomMeters < body.feetMeters + bodySize.heightMeters && topMeters > body.feetMeters + bodySize.stepMeters;
}

function sharesStorey({ terrain, bodySize }: Surroundings, body: Foothold, other: Cylinder): boolean {
  if (body.floorMeters === NO_FLOOR && other.floorMeters === NO_FLOOR) return true;
  const riseMeters = feetMetersOf(terrain, other, bodySize) - body.feetMeters;
  return riseMeters < bodySize.heightMeters && -riseMeters < other.heightMeters;
}

/** From the nearest point of its footprint. It is zero inside, where the box holds nothing back. */
function offsetFromBox(box: Box, { x, z }: Place): Place {
  const sin = sinDegrees(box.headingDegrees);
  const cos = cosDegrees(box.headingDegrees);
  const beyond = (meters: number, size: number): number => meters - clamp(meters, -size / 2, size / 2);
  const right = beyond((x - box.x) * cos + (z - box.z) * sin, box.widthMeters);
  const ahead = beyond((x - box.x) * sin - (z - box.z) * cos, box.depthMeters);
  return { x: right * cos + ahead * sin, z: right * sin - ahead * cos };
}

const widestPropOf = memoByIdentity((props: readonly Prop[]) =>
  props.reduce((most, prop) => Math.max(most, radiusOf(prop)), 0),
);

/** One body's move. */
interface Mover extends Surroundings {
  readonly placement: Placement;
  readonly giants: readonly Cylinder[];
}

function addThingContacts(contacts: Contact[], mover: Mover, body: Foothold, at: Place): void {
  const { terrain, placement, giants } = mover;
  const props = standingProps(mover);
  const meters = mover.bodySize.halfWidthMeters;
  const reach = meters + widestPropOf(props);
  const touches = (other: Place, radiusMeters: number): boolean => distanceBetween(at, other) < meters + radiusMeters;
  function add(obstacle: Obstacle, other: Place): void {
    contacts.push({ obstacle, normal: { x: at.x - other.x, z: at.z - other.z } });
  }
  for (const prop of propsBetween(props, { x: at.x - reach, z: at.z - reach }, { x: at.x + reach, z: at.z + reach })) {
    if (touches(prop, radiusOf(prop)) && isLevelWith(mover, placement, body, prop))
      add(prop.kind === 'rock' ? 'rock' : 'tree', prop);
  }
  for (const giant of giants)
    if (touches(giant, giant.radiusMeters) && sharesStorey(mover, body, giant)) add('giant', giant);
  for (const box of placement.boxes) {
    if (distanceBetween(at, box) > meters + box.widthMeters + box.depthMeters) continue;
    const normal = offsetFromBox(box, at);
    if (length(normal.x, normal.z) >= meters) continue;
    if (body.floorMeters < groundAt(terrain, box) + box.heightMeters) contacts.push({ obstacle: 'box', normal });
  }
}

/** What remains of a step after sliding along the ground's obstacles. Nothing does if it meets one head on. */
function slidStep(mover: Mover, from: Foothold, step: Place): { remaining?: Place; touch?: Touch } {
  const { bodySize } = mover;
  const meters = length(step.x, step.z);
  const direction = { x: step.x / meters, z: step.z / meters };
  const ahead = (by: number): Place => ({
    x: from.x + step.x + direction.x * by,
    z: from.z + step.z + direction.z * by,
  });
  const chest = ahead(bodySize.halfLengthMeters - bodySize.halfWidthMeters);
  const cliff = uncoveredCliffContact(mover, from, ahead(bodySize.halfLengthMeters), direction);
  const contacts = cliff ? [cliff] : [];
  for (const at of [chest, ahead(0)]) addThingContacts(contacts, mover, from, at);
  let slid: { remaining: Place; touch?: Touch } = { remaining: step };
  for (const { obstacle, normal } of contacts) {
    const { x, z } = slid.remaining;
    const size = length(normal.x, normal.z) || 1;
    const into = -(x * normal.x + z * normal.z) / size;
    if (into > HEAD_ON * meters) return { touch: { obstacle } };
    if (into > 0)
      slid = { remaining: { x: x + (normal.x / size) * into, z: z + (normal.z / size) * into }, touch: { obstacle } };
  }
  return slid;
}

/** Without `reached`, the body is stopped by what it touched. */
function takeStep(mover: Mover, from: Foothold, step: Place): { reached?: Foothold; touch?: Touch | undefined } {
  const { remaining, touch } = slidStep(mover, from, step);
  if (!remaining) return { touch };
  const to = { x: from.x + remaining.x, z: from.z + remaining.z };
  if (mover.near.length === 0) return { reached: footholdAt(mover, to, from.feetMeters), touch };
  const meters = length(step.x, step.z);
  const front = frontOf(mover, footholdAt(mover, to, from.feetMeters), { x: step.x / meters, z: step.z / meters });
  const { reached, touched } = stepAmongWalls(mover, from, remaining, front);
  const wall: Touch | undefined = touched && { obstacle: 'prop', name: nameOfSolid(touched) };
  if (!reached) return { touch: wall ?? touch };
  // Against a railing the front is pushed back from the drop behind it.
  if ((front.isOverDrop && !wall) || isDrop(from, reached, mover.bodySize)) return { touch: { obstacle: 'cliff' } };
  return { reached, touch: wall ?? touch };
}

export interface Move extends Spot {
  /** What stopped it. */
  readonly obstacle?: Obstacle | undefined;
  /** The same, or else what it last slid along. */
  readonly touch?: Touch | undefined;
}

/** How far a move gets, and what stopped it there. */
export function allowedMove(
  ground: Ground,
  giants: readonly Cylinder[],
  bodySize: BodySize,
  from: Walker,
  to: Place,
): Move {
  const { terrain, placement } = ground;
  const solids = solidsOf(ground);
  const meters = distanceBetween(from, to);
  const nearTo = (place: Place): Solid[] =>
    solids ? solidsNear(solids, place, frontMetersOf(bodySize) + LOOKOUT_METERS, from.escape?.props) : [];
  let near = nearTo(from);
  const mayMeetWalls = solids && (near.length > 0 || meters > STEP_METERS);
  const stepsNeeded = Math.ceil(meters / (mayMeetWalls ? Math.min(longestStepOf(bodySize), STEP_METERS) : STEP_METERS));
  const count = Math.min(stepsNeeded, MAX_STEPS);
  // Among walls, a move of more steps than are allowed is cut short rather than taken in longer ones.
  const divisor = mayMeetWalls ? stepsNeeded : count;
  const step = { x: (to.x - from.x) / divisor, z: (to.z - from.z) / divisor };
  let at: Foothold = {
    x: from.x,
    z: from.z,
    floorMeters: from.floorMeters,
    feetMeters: feetMetersOf(terrain, from, bodySize),
  };
  let lastTouch: Touch | undefined;
  for (let done = 0; done < count; done++) {
    if (done > 0) near = nearTo(at);
    const { reached, touch } = takeStep({ terrain, placement, giants, near, bodySize }, at, step);
    if (!reached) return { x: at.x, z: at.z, floorMeters: at.floorMeters, obstacle: touch?.obstacle, touch };
    at = reached;
    lastTouch = touch ?? lastTouch;
  }
  const reached = lastTouch || count < divisor ? at : to;
  const { x, z } = clampToLevel(terrain, reached, EDGE_MARGIN_METERS);
  const { floorMeters } = at;
  if (x === reached.x && z === reached.z) return { x, z, floorMeters, touch: lastTouch };
  return { x, z, floorMeters, obstacle: 'edge', touch: { obstacle: 'edge' } };
}

/** Where a body stands after turning, which may have swung its front into a wall. */
export function spotAfterTurn(ground: Ground, bodySize: BodySize, body: Walker & Stance): Spot {
  const solids = solidsOf(ground);
  const near = solids ? solidsNear(solids, body, frontMetersOf(bodySize) + LOOKOUT_METERS, body.escape?.props) : [];
  if (near.length === 0) return body;
  const { terrain } = ground;
  const { x, z, floorMeters, headingDegrees } = body;
  const middle = { x, z, floorMeters, feetMeters: feetMetersOf(terrain, body, bodySize) };
  const facing = { x: sinDegrees(headingDegrees), z: -cosDegrees(headingDegrees) };
  return easedFromWall({ terrain, near, bodySize }, middle, facing);
}
