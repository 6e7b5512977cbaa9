// How a body meets the walls of props. It is two upright cylinders, at its middle and at its front, that begin a step
// above its feet. A step is taken, and the body is then pushed out of whatever it has entered.
import { distanceBetween, length, type Place } from '../../../common/maths';
import { nearestWall, type Solid, type Wall } from '../../../placement/core';
import { footholdAt, NO_FLOOR, type BodySize, type Foothold, type Surroundings } from './footing';

/** A head or a horn reaches this many half lengths from the middle. */
const FRONT_HALF_LENGTHS = 1.35;
/**
 * A wall nearer than this share of the half width is inside the body. A step is shorter, and no push begins from
 * nearer, so neither can carry the body's middle through a face.
 */
export const EMBEDDED_SHARE = 0.5;
const STEP_SHARE = 0.45;
/** With less of a step left than this, the body has met the wall within 30° of head on, and stops. */
const LEAST_PROGRESS_SHARE = 0.25;
const MAX_PUSHES = 4;
const CLEARANCE_METERS = 0.001;
/** How far apart the floor is felt ahead of the body. */
const FEEL_METERS = 0.45;
/** A body steps down this many times as far as it steps up. A longer drop is a cliff. */
const DROP_STEPS = 2;

export function longestStepOf({ halfWidthMeters }: BodySize): number {
  return STEP_SHARE * halfWidthMeters;
}

export function frontMetersOf({ halfLengthMeters }: BodySize): number {
  return FRONT_HALF_LENGTHS * halfLengthMeters;
}

export function wallAround(
  { near, bodySize }: Pick<Surroundings, 'near' | 'bodySize'>,
  { x, z, feetMeters }: Foothold,
  radiusMeters = bodySize.halfWidthMeters,
): Wall | undefined {
  const bottomMeters = feetMeters + bodySize.stepMeters;
  return nearestWall(near, { x, z, radiusMeters, bottomMeters, topMeters: feetMeters + bodySize.heightMeters });
}

export function isDrop(from: Foothold, to: Foothold, { stepMeters }: BodySize): boolean {
  return from.floorMeters !== NO_FLOOR && from.feetMeters - to.feetMeters > DROP_STEPS * stepMeters;
}

/** Follows the floor to the middle of the front cylinder. Over a drop, that stays at the height of the edge. */
export function frontOf(
  surroundings: Surroundings,
  middle: Foothold,
  direction: Place,
): Foothold & { readonly isOverDrop?: true } {
  const { bodySize } = surroundings;
  const meters = frontMetersOf(bodySize) - bodySize.halfWidthMeters;
  const count = Math.ceil(meters / FEEL_METERS);
  const ahead = (share: number): Place => ({
    x: middle.x + direction.x * meters * share,
    z: middle.z + direction.z * meters * share,
  });
  let reached = middle;
  for (let felt = 1; felt <= count; felt++) {
    const next = footholdAt(surroundings, ahead(felt / count), reached.feetMeters);
    if (isDrop(reached, next, bodySize)) return { ...reached, ...ahead(1), isOverDrop: true };
    reached = next;
  }
  return reached;
}

function pushOutOf(wall: Wall, centre: Place, radiusMeters: number): Place {
  const scale = (radiusMeters + CLEARANCE_METERS - wall.meters) / wall.meters;
  return { x: (centre.x - wall.x) * scale, z: (centre.z - wall.z) * scale };
}

export interface WallStep {
  /** Undefined if the body is stopped. */
  readonly reached?: Foothold;
  readonly touched?: Solid;
}

/** `front` is where the front cylinder is once the step is taken. Without it, only the middle is kept clear. */
export function stepAmongWalls(surroundings: Surroundings, from: Foothold, step: Place, front?: Foothold): WallStep {
  const { halfWidthMeters } = surroundings.bodySize;
  const embeddedMeters = EMBEDDED_SHARE * halfWidthMeters;
  const wanted = { x: from.x + step.x, z: from.z + step.z };
  let middle = footholdAt(surroundings, wanted, from.feetMeters);
  if (!wallAround(surroundings, middle) && !(front && wallAround(surroundings, front))) return { reached: middle };

  const frontAt = (place: Place): Foothold | undefined =>
    front && { ...front, x: front.x + place.x - wanted.x, z: front.z + place.z - wanted.z };
  // A cylinder that is too near a wall already, after a turn or an edit, only has to come no nearer.
  const roomAt = (centre: Foothold | undefined): number =>
    centre ? (wallAround(surroundings, centre)?.meters ?? halfWidthMeters) : 0;
  const middleRoom = roomAt(from);
  const frontRoom = roomAt(frontAt(from));
  let touched: Solid | undefined;
  for (let pushes = 0; pushes <= MAX_PUSHES; pushes++) {
    const frontNow = frontRoom > embeddedMeters ? frontAt(middle) : undefined;
    const atMiddle = wallAround(surroundings, middle, middleRoom);
    const wall = atMiddle ?? (frontNow && wallAround(surroundings, frontNow, frontRoom));
    if (!wall) {
      const progress = (middle.x - from.x) * step.x + (middle.z - from.z) * step.z;
      const isHeadOn = progress < LEAST_PROGRESS_SHARE * (step.x * step.x + step.z * step.z);
      return { ...(!isHeadOn && { reached: middle }), ...(touched && { touched }) };
    }
    touched = wall.solid;
    if (wall.meters < embeddedMeters) break;
    const push = atMiddle ? pushOutOf(wall, middle, middleRoom) : pushOutOf(wall, frontNow!, frontRoom);
    const pushed = { x: middle.x + push.x, z: middle.z + push.z };
    if (distanceBetween(from, pushed) > embeddedMeters) break;
    middle = footholdAt(surroundings, pushed, from.feetMeters);
  }
  return { ...(touched && { touched }) };
}

/** Nothing stops a turn, so a body that has swung its front into a wall is eased back from it. */
export function easedFromWall(surroundings: Surroundings, middle: Foothold, facing: Place): Foothold {
  const { bodySize } = surroundings;
  const front = frontOf(surroundings, middle, facing);
  const wall = wallAround(surroundings, front);
  if (!wall || wall.meters === 0) return middle;
  const push = pushOutOf(wall, front, bodySize.halfWidthMeters);
  // A push that leads on is from the far side of the wall.
  if (push.x * facing.x + push.z * facing.z > 0) return middle;
  const share = Math.min(longestStepOf(bodySize) / length(push.x, push.z), 1);
  const { reached } = stepAmongWalls(surroundings, middle, { x: push.x * share, z: push.z * share });
  return reached && !isDrop(middle, reached, bodySize) ? reached : middle;
}
