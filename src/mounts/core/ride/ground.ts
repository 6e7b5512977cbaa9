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

export interface Post extends Place {
  readonly radiusMeters: number;
}

export interface Ground {
  readonly terrain: Terrain;
  readonly placement: Placement;
}

export interface Bulk {
  readonly halfLengthMeters: number;
  readonly halfWidthMeters: number;
  /** In deeper water than this it swims. */
  readonly wadingMeters: number;
}

export type Obstacle = 'cliff' | 'tree' | 'rock' | 'box' | 'giant' | 'edge';

/** The height of a foot: on the ground, or treading deep water. */
export function footingAt(terrain: Terrain, place: Place, { wadingMeters }: Bulk): number {
  return Math.max(groundAt(terrain, place), waterAt(terrain, place) - wadingMeters);
}

/** 0 on dry ground and 1 when swimming. */
export function wetShareAt(terrain: Terrain, place: Place, { wadingMeters }: Bulk): number {
  return clamp((waterAt(terrain, place) - groundAt(terrain, place)) / wadingMeters, 0, 1);
}

export function topShareIn(wetShare: number): number {
  return lerp(1, SWIM_SHARE, wetShare);
}

function gradientAt(terrain: Terrain, { x, z }: Place, bulk: Bulk): Place {
  const rise = (east: number, south: number): number =>
    footingAt(terrain, { x: x + east, z: z + south }, bulk) - footingAt(terrain, { x: x - east, z: z - south }, bulk);
  return { x: rise(PROBE_METERS, 0) / (2 * PROBE_METERS), z: rise(0, PROBE_METERS) / (2 * PROBE_METERS) };
}

interface Contact {
  readonly obstacle: Obstacle;
  /** Away from the obstacle, of any length. */
  readonly normal: Place;
}

function cliffContact(terrain: Terrain, centre: Place, nose: Place, way: Place, bulk: Bulk): Contact | undefined {
  const { x, z } = gradientAt(terrain, nose, bulk);
  if (length(x, z) <= CLIFF_GRADE) return undefined;
  const isUphill = x * way.x + z * way.z > 0;
  const under = gradientAt(terrain, centre, bulk);
  // One that has had a cliff sculpted under it may still climb down.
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
  giants: readonly Post[],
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

/** The step that is left of one, or what stops it. */
function slidStep(ground: Ground, giants: readonly Post[], bulk: Bulk, from: Place, step: Place): Place | Obstacle {
  const meters = length(step.x, step.z);
  const way = { x: step.x / meters, z: step.z / meters };
  const ahead = (by: number): Place => ({ x: from.x + step.x + way.x * by, z: from.z + step.z + way.z * by });
  const chest = ahead(bulk.halfLengthMeters - bulk.halfWidthMeters);
  const cliff = cliffContact(ground.terrain, from, ahead(bulk.halfLengthMeters), way, bulk);
  const contacts = cliff ? [cliff] : [];
  for (const at of [chest, ahead(0)]) addThingContacts(contacts, ground.placement, giants, at, bulk.halfWidthMeters);
  let left = step;
  for (const { obstacle, normal } of contacts) {
    const size = length(normal.x, normal.z) || 1;
    const into = -(left.x * normal.x + left.z * normal.z) / size;
    if (into > HEAD_ON * meters) return obstacle;
    if (into > 0) left = { x: left.x + (normal.x / size) * into, z: left.z + (normal.z / size) * into };
  }
  return left;
}

/** How far a move gets, and what stopped it there. */
export function allowedMove(
  ground: Ground,
  giants: readonly Post[],
  bulk: Bulk,
  from: Place,
  to: Place,
): Place & { readonly obstacle?: Obstacle } {
  const count = Math.min(Math.ceil(distanceBetween(from, to) / STEP_METERS), 1000);
  const step = { x: (to.x - from.x) / count, z: (to.z - from.z) / count };
  let at = { x: from.x, z: from.z };
  let hasSlid = false;
  for (let done = 0; done < count; done++) {
    const left = slidStep(ground, giants, bulk, at, step);
    if (typeof left === 'string') return { x: at.x, z: at.z, obstacle: left };
    [at, hasSlid] = [{ x: at.x + left.x, z: at.z + left.z }, hasSlid || left !== step];
  }
  const reached = hasSlid ? at : { x: to.x, z: to.z };
  const inside = clampToLevel(ground.terrain, reached, EDGE_MARGIN_METERS);
  return inside.x === reached.x && inside.z === reached.z ? inside : { x: inside.x, z: inside.z, obstacle: 'edge' };
}
