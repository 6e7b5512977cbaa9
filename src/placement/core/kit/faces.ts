// The few solids that the kit is modelled from. A part is a list of flat faces, so parts combine as lists do.
import { length, lerp } from '../../../common/maths';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';

/** x, y and z, in metres. */
export type Corner = readonly [number, number, number];

export interface Face {
  /** As 0xrrggbb. */
  readonly colour: number;
  /** Convex, and anticlockwise as seen from outside. An upright face starts at its bottom left. */
  readonly corners: readonly Corner[];
}

export type Part = readonly Face[];

/** From and to, along one axis. */
export type Span = readonly [number, number];

export const around = (middle: number, size: number): Span => [middle - size / 2, middle + size / 2];

/** One part made of several, each built from its number. */
export function repeated(count: number, build: (index: number) => Part): Part {
  return Array.from({ length: count }, (_, index) => build(index)).flat();
}

export function between(from: Corner, to: Corner, share: number): Corner {
  return [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)];
}

export function distance(from: Corner, to: Corner): number {
  return length(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
}

export function bent(part: Part, move: (corner: Corner) => Corner): Part {
  return part.map(({ colour, corners }) => ({ colour, corners: corners.map(move) }));
}

export function moved(part: Part, east: number, up: number, south: number): Part {
  return bent(part, ([x, y, z]) => [x + east, y + up, z + south]);
}

/** About the upright axis: a quarter turn makes what faced +z face +x. */
export function turned(part: Part, degrees: number): Part {
  const sin = sinDegrees(degrees);
  const cos = cosDegrees(degrees);
  return bent(part, ([x, y, z]) => [x * cos + z * sin, y, z * cos - x * sin]);
}

/** The part, and a copy on the far side of the upright axis. */
export function withOpposite(part: Part): Part {
  return [...part, ...bent(part, ([x, y, z]) => [-x, y, -z])];
}

/** The sides between two rings of corners, each anticlockwise as seen from beyond the second. */
export function tube(colour: number, first: readonly Corner[], second: readonly Corner[]): Part {
  return first.map((corner, index) => {
    const next = (index + 1) % first.length;
    return { colour, corners: [corner, first[next]!, second[next]!, second[index]!] };
  });
}

/** A tube with both ends closed. */
export function prism(colour: number, first: readonly Corner[], second: readonly Corner[]): Part {
  return [...tube(colour, first, second), { colour, corners: second }, { colour, corners: first.toReversed() }];
}

export function cone(colour: number, base: readonly Corner[], tip: Corner): Part {
  return base.map((corner, index) => ({ colour, corners: [corner, base[(index + 1) % base.length]!, tip] }));
}

export function rectangle([west, east]: Span, y: number, [north, south]: Span): Corner[] {
  return [
    [west, y, south],
    [east, y, south],
    [east, y, north],
    [west, y, north],
  ];
}

/** A level, regular polygon with one side facing +z. The radius is to the middles of its sides. */
export function ring(sides: number, radiusMeters: number, y: number): Corner[] {
  const toCornerMeters = radiusMeters / cosDegrees(180 / sides);
  return Array.from({ length: sides }, (_, index) => {
    const degrees = (360 * (index - 0.5)) / sides;
    return [toCornerMeters * sinDegrees(degrees), y, toCornerMeters * cosDegrees(degrees)];
  });
}

export function box(colour: number, x: Span, [bottom, top]: Span, z: Span): Part {
  return prism(colour, rectangle(x, bottom, z), rectangle(x, top, z));
}

/** x and y of each corner of a convex shape, anticlockwise as seen from +z. */
export type Outline = readonly (readonly [number, number])[];

const outlineAt = (outline: Outline, z: number): Corner[] => outline.map(([x, y]) => [x, y, z]);

/** An outline given depth. */
export function slab(colour: number, outline: Outline, [back, front]: Span): Part {
  return prism(colour, outlineAt(outline, back), outlineAt(outline, front));
}

/** A single face toward +z. */
export function panel(colour: number, outline: Outline, z: number): Part {
  return [{ colour, corners: outlineAt(outline, z) }];
}

export function oblong([left, right]: Span, [bottom, top]: Span): Outline {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** A straight band from one point to another: the outline of a timber. */
export function band([fromX, fromY]: Outline[0], [toX, toY]: Outline[0], widthMeters: number): Outline {
  const scale = widthMeters / 2 / length(toX - fromX, toY - fromY);
  const rightX = (toY - fromY) * scale;
  const rightY = (fromX - toX) * scale;
  return [
    [fromX + rightX, fromY + rightY],
    [toX + rightX, toY + rightY],
    [toX - rightX, toY - rightY],
    [fromX - rightX, fromY - rightY],
  ];
}

/** An opening with a round head, centred on x = 0. */
export function archway(widthMeters: number, [bottom, top]: Span): Outline {
  const radius = widthMeters / 2;
  const head = [0, 36, 72, 108, 144, 180].map(
    (degrees) => [radius * cosDegrees(degrees), top - radius + radius * sinDegrees(degrees)] as const,
  );
  return [[-radius, bottom], [radius, bottom], ...head];
}
