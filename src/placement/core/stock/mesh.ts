// The few solids that trees and rocks are built from. How many vertices one has never depends on chance, so all the
// variants of a kind share one list of indices.
import { length, lerp } from '../../../common/maths';
import { cos, sin } from '../../../common/portable-maths';
import type { KitGeometry } from '../kit';

export type Triple = readonly [number, number, number];
/** Gives the next of a seeded run of numbers between two limits. */
export type Roll = (from: number, to: number) => number;

export const FULL_TURN = 2 * Math.PI;
/** Steps of this angle spread things evenly around a stem. */
export const GOLDEN_ANGLE = 2.39996;
export const UP: Triple = [0, 1, 0];

/** What a vertex belongs to. Foliage flutters, and a leaf also sinks into its crown with distance. */
export const TISSUE = { solid: 0, foliage: 1, leaf: 2 } as const;

export interface StockMesh extends KitGeometry {
  readonly normals: Float32Array;
  /** One of TISSUE for each vertex. */
  readonly tissues: Uint8Array;
}

export interface Vertex {
  readonly at: Triple;
  readonly normal: Triple;
  /** Linear red, green and blue. */
  readonly colour: Triple;
}

export interface Solid {
  readonly vertices: readonly Vertex[];
  readonly indices: readonly number[];
  readonly tissue: number;
}

export function scaled([x, y, z]: Triple, factor: number): Triple {
  return [x * factor, y * factor, z * factor];
}

export function moved(from: Triple, direction: Triple, distance = 1): Triple {
  return [from[0] + direction[0] * distance, from[1] + direction[1] * distance, from[2] + direction[2] * distance];
}

export function mixed(from: Triple, to: Triple, share: number): Triple {
  return [lerp(from[0], to[0], share), lerp(from[1], to[1], share), lerp(from[2], to[2], share)];
}

export function unit(vector: Triple): Triple {
  return scaled(vector, 1 / length(...vector));
}

export function dotOf(a: Triple, b: Triple): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

export function crossOf(a: Triple, b: Triple): Triple {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** The unit vector at an angle about y, whose y is `rise`. */
export function bearing(radians: number, rise = 0): Triple {
  const level = Math.sqrt(1 - rise * rise);
  return [level * sin(radians), rise, level * cos(radians)];
}

/** The faces between a ring of vertices and the next, which lies above it. */
function band(lower: number, upper: number, sides: number): number[] {
  return Array.from({ length: sides }, (_, side) => {
    const next = (side + 1) % sides;
    return [lower + side, lower + next, upper + side, lower + next, upper + next, upper + side];
  }).flat();
}

/** The faces between a ring of vertices and a point above or below it. */
export function fan(ring: number, sides: number, point: number, faces: 'up' | 'down'): number[] {
  return Array.from({ length: sides }, (_, side) => {
    const next = (side + 1) % sides;
    return faces === 'up' ? [ring + side, ring + next, point] : [ring + next, ring + side, point];
  }).flat();
}

export interface BallGrid {
  readonly rings: number;
  readonly sides: number;
}

/** A closed surface with a vertex in each of an even spread of directions. 2 rings of 5 sides make an icosahedron. */
export function ball(
  { rings, sides }: BallGrid,
  turnRadians: number,
  tissue: number,
  vertexToward: (direction: Triple) => Vertex,
): Solid {
  const directions: Triple[] = [];
  const indices: number[] = [];
  for (let ring = 0; ring < rings; ring++) {
    const rise = -cos((Math.PI * (ring + 1)) / (rings + 1));
    for (let side = 0; side < sides; side++)
      directions.push(bearing(turnRadians + (FULL_TURN * (side + ring / 2)) / sides, rise));
    if (ring > 0) indices.push(...band((ring - 1) * sides, ring * sides, sides));
  }
  const poles = directions.length;
  indices.push(...fan(0, sides, poles, 'down'), ...fan(poles - sides, sides, poles + 1, 'up'));
  return { vertices: [...directions, scaled(UP, -1), UP].map(vertexToward), indices, tissue };
}

export interface Joint {
  readonly at: Triple;
  readonly radius: number;
  readonly colour: Triple;
}

/** An open tube through level rings, from the lowest up: a trunk or a branch. */
export function limb(joints: readonly Joint[], sides: number): Solid {
  const vertices = joints.flatMap(({ at, radius, colour }) =>
    Array.from({ length: sides }, (_, side) => {
      const normal = bearing((FULL_TURN * side) / sides);
      return { at: moved(at, normal, radius), normal, colour: scaled(colour, side % 2 === 0 ? 1 : 0.8) };
    }),
  );
  const indices = joints.slice(1).flatMap((_, index) => band(index * sides, (index + 1) * sides, sides));
  return { vertices, indices, tissue: TISSUE.solid };
}

export function meshOf(solids: readonly Solid[]): StockMesh {
  const vertices: Vertex[] = [];
  const tissues: number[] = [];
  const indices: number[] = [];
  for (const solid of solids) {
    indices.push(...solid.indices.map((index) => index + vertices.length));
    vertices.push(...solid.vertices);
    tissues.push(...solid.vertices.map(() => solid.tissue));
  }
  function listOf(part: keyof Vertex): Float32Array {
    const list = new Float32Array(3 * vertices.length);
    vertices.forEach((vertex, index) => list.set(vertex[part], 3 * index));
    return list;
  }
  return {
    positions: listOf('at'),
    normals: listOf('normal'),
    colours: listOf('colour'),
    tissues: Uint8Array.from(tissues),
    indices: Uint32Array.from(indices),
  };
}
