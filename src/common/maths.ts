export const RADIANS_PER_DEGREE = Math.PI / 180;

/** A place on the level, in metres: x is east and z is south. */
export interface Place {
  readonly x: number;
  readonly z: number;
}

/** Metres, with y up. */
export interface Point extends Place {
  readonly y: number;
}

/** A place and a compass heading: degrees clockwise from north. */
export interface Stance extends Place {
  readonly headingDegrees: number;
}

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

export function lerp(from: number, to: number, share: number): number {
  return from + (to - from) * share;
}

/** 0 at `from`, 1 at `to` and eased between; `to` may be the smaller. */
export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

export function length(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function distanceBetween(a: Place, b: Place): number {
  return length(a.x - b.x, a.z - b.z);
}

/** The same angle within half a turn of zero. */
export function wrapAngle(angle: number, fullTurn: number): number {
  return angle - fullTurn * Math.round(angle / fullTurn);
}

/** The point that lies a distance along a unit direction. */
export function pointAlong(origin: Point, direction: Point, meters: number): Point {
  return { x: origin.x + direction.x * meters, y: origin.y + direction.y * meters, z: origin.z + direction.z * meters };
}

/** The nearest of 1, 2 and 5 times a power of ten, for a value above zero. */
export function roundNumberNear(value: number): number {
  const [digits = '', exponent = ''] = value.toExponential().split('e');
  return Number(`${[1, 2, 5].find((step) => Number(digits) < 1.5 * step) ?? 10}e${exponent}`);
}

/** From one point toward another, a unit long. It is zero where they are the same. */
export function unitVector(from: Point, to: Point): Point {
  const x = to.x - from.x;
  const y = to.y - from.y;
  const z = to.z - from.z;
  const scale = 1 / (length(x, y, z) || 1);
  return { x: x * scale, y: y * scale, z: z * scale };
}
