// What the level does to something that walks on it.
import { clamp, distanceBetween, length, lerp, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { propsBetween, type Box, type Placement, type Prop } from '../../../placement/core';
import { clampToLevel, groundAt, waterAt, type Terrain } from '../../../terrain/core';

const CLIFF_DEGREES = 40;
const CLIFF_GRADE = sinDegrees(CLIFF_DEGREES) / cosDegrees(CLIFF_DEGREES);
const EDGE_MARGIN_METERS = 2;
/** A swimming animal keeps this share of its top speeds. */
const SWIM_SHARE = 0.35;
const TRUNK_METERS = 0.3;
const ROCK_METERS = 1.2;
/** Rocks smaller than this are stepped over. */
const PEBBLE_SCALE = 0.45;
/** The cosine of the widest angle to a surface's normal that stops a mount. Beyond it, it slides along. */
const HEAD_ON = 0.6;
/** Shorter than any animal is wide, so that no speed passes through a trunk. */
const STEP_METERS = 0.3;
const PROBE_METERS = 0.4;

/** An upright cylinder that blocks the way. */
export interface Cylinder extends Place {
  readonly radiusMeters: number;
}

export interface Ground {
  readonly terrain: Terrain;
  readonly placement: Placement;
}

export interface BodySize {
  readonly halfLengthMeters: number;
  readonly halfWidthMeters: number;
  /** In deeper water than this it swims. */
  readonly wadingMeters: number;
}

export type Obstacle = 'cliff' | 'tree' | 'rock' | 'box' | 'giant' | 'edge';

/** The height of a foot: on the ground, or treading deep water. */
export function footingAt(terrain: Terrain, place: Place, { wadingMeters }: BodySize): number {
  return Math.max(groundAt(terrain, place), waterAt(terrain, place) - wadingMeters);
}

/** 0 on dry ground and 1 when swimming. */
export function wetShareAt(terrain: Terrain, place: Place, { wadingMeters }: BodySize): number {
  return clamp((waterAt(terrain, place) - groundAt(terrain, place)) / wadingMeters, 0, 1);
}

/** The share of its top speeds that an animal keeps in water. */
export function speedShareIn(wetShare: number): number {
  return lerp(1, SWIM_SHARE, wetShare);
}

function gradientAt(terrain: Terrain, { x, z }: Place, bodySize: BodySize): Place {
  const rise = (east: number, south: number): number =>
    footingAt(terrain, { x: x + east, z: z + south }, bodySize) -
    footingAt(terrain, { x: x - east, z: z - south }, bodySize);
  return { x: rise(PROBE_METERS, 0) / (2 * PROBE_METERS), z: rise(0, PROBE_METERS) / (2 * PROBE_METERS) };
}

interface Contact {
  readonly obstacle: Obstacle;
  /** Away from the obstacle, of any length. */
  readonly normal: Place;
}

function cliffContact(
  terrain: Terrain,
  centre: Place,
  nose: Place,
  direction: Place,
  bodySize: BodySize,
): Contact | undefined {
  const { x, z } = gradientAt(terrain, nose, bodySize);
  if (length(x, z) <= CLIFF_GRADE) return undefined;
  const isUphill = x * direction.x + z * direction.z > 0;
  const under = gradientAt(terrain, centre, bodySize);
  // An animal that already stands on a cliff, because one was sculpted under it, may still climb down.
  if (!isUphill && length(under.x, under.z) > CLIFF_GRADE) return undefined;
  return { obstacle: 'cliff', normal: isUphill ? { x: -x, z: -z } : { x, z } };
}

function radiusOf({ kind, scale }: Prop): number {
  return kind !== 'rock' ? TRUNK_METERS * scale : scale < PEBBLE_SCALE ? -Infinity : ROCK_METERS * scale;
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

function addThingContacts(
  contacts: Contact[],
  { props, boxes }: Placement,
  giants: readonly Cylinder[],
  at: Place,
  meters: number,
): void {
  const reach = meters + widestPropOf(props);
  function touch(obstacle: Obstacle, other: Place, radiusMeters: number): void {
    if (distanceBetween(at, other) < meters + radiusMeters)
      contacts.push({ obstacle, normal: { x: at.x - other.x, z: at.z - other.z } });
  }
  for (const prop of propsBetween(props, { x: at.x - reach, z: at.z - reach }, { x: at.x + reach, z: at.z + reach }))
    touch(prop.kind === 'rock' ? 'rock' : 'tree', prop, radiusOf(prop));
  for (const giant of giants) touch('giant', giant, giant.radiusMeters);
  for (const box of boxes) {
    if (distanceBetween(at, box) > meters + box.widthMeters + box.depthMeters) continue;
    const normal = offsetFromBox(box, at);
    if (length(normal.x, normal.z) < meters) contacts.push({ obstacle: 'box', normal });
  }
}

/** What remains of a step after sliding along whatever it touches, or the obstacle that it meets head on. */
function slidStep(
  ground: Ground,
  giants: readonly Cylinder[],
  bodySize: BodySize,
  from: Place,
  step: Place,
): Place | Obstacle {
  const meters = length(step.x, step.z);
  const direction = { x: step.x / meters, z: step.z / meters };
  const ahead = (by: number): Place => ({
    x: from.x + step.x + direction.x * by,
    z: from.z + step.z + direction.z * by,
  });
  const chest = ahead(bodySize.halfLengthMeters - bodySize.halfWidthMeters);
  const cliff = cliffContact(ground.terrain, from, ahead(bodySize.halfLengthMeters), direction, bodySize);
  const contacts = cliff ? [cliff] : [];
  for (const at of [chest, ahead(0)])
    addThingContacts(contacts, ground.placement, giants, at, bodySize.halfWidthMeters);
  let remaining = step;
  for (const { obstacle, normal } of contacts) {
    const size = length(normal.x, normal.z) || 1;
    const into = -(remaining.x * normal.x + remaining.z * normal.z) / size;
    if (into > HEAD_ON * meters) return obstacle;
    if (into > 0) remaining = { x: remaining.x + (normal.x / size) * into, z: remaining.z + (normal.z / size) * into };
  }
  return remaining;
}

/** How far a move gets, and what stopped it there. */
export function allowedMove(
  ground: Ground,
  giants: readonly Cylinder[],
  bodySize: BodySize,
  from: Place,
  to: Place,
): Place & { readonly obstacle?: Obstacle } {
  const count = Math.min(Math.ceil(distanceBetween(from, to) / STEP_METERS), 1000);
  const step = { x: (to.x - from.x) / count, z: (to.z - from.z) / count };
  let at = { x: from.x, z: from.z };
  let hasSlid = false;
  for (let done = 0; done < count; done++) {
    const remaining = slidStep(ground, giants, bodySize, at, step);
    if (typeof remaining === 'string') return { x: at.x, z: at.z, obstacle: remaining };
    at = { x: at.x + remaining.x, z: at.z + remaining.z };
    if (remaining !== step) hasSlid = true;
  }
  const reached = hasSlid ? at : { x: to.x, z: to.z };
  const inside = clampToLevel(ground.terrain, reached, EDGE_MARGIN_METERS);
  return inside.x === reached.x && inside.z === reached.z ? inside : { x: inside.x, z: inside.z, obstacle: 'edge' };
}
