// meshoptimizer bounds an error that is summed over an area, so single vertices stray past the limit. This puts such vertices back.
import type { GridSize } from '../grid';
import { eachPointIn } from './raster';

/** Vertices are numbered row by row from the south-west. */
export interface HeightGrid extends GridSize {
  readonly heights: Float32Array;
}

type Triangle = readonly [number, number, number];

/** Anticlockwise triangles on a grid's vertices, which can be found by an edge. */
class Triangulation {
  /** Those that have been added, and that nobody has taken from this list yet. Some may be gone again. */
  readonly added: Triangle[] = [];
  /** For each vertex, the other two corners of each of its triangles. */
  readonly #around: (number[] | undefined)[];
  readonly #columns: number;

  constructor({ columns, rows }: GridSize) {
    this.#columns = columns;
    this.#around = new Array<number[] | undefined>(columns * rows);
  }

  add(a: number, b: number, c: number): void {
    (this.#around[a] ??= []).push(b, c);
    (this.#around[b] ??= []).push(c, a);
    (this.#around[c] ??= []).push(a, b);
    this.added.push([a, b, c]);
  }

  /** The third corner of the triangle to the left of an edge. */
  apexOf(from: number, to: number): number | undefined {
    const at = this.#slotOf(from, to);
    return at < 0 ? undefined : this.#around[from]![at + 1];
  }

  /** The vertex must lie in the triangle, or on one of its edges that another triangle shares. */
  insert(vertex: number, [a, b, c]: Triangle): void {
    this.#remove(a, b, c);
    this.#join(vertex, a, b);
    this.#join(vertex, b, c);
    this.#join(vertex, c, a);
  }

  indices(): Uint32Array {
    const indices: number[] = [];
    this.#around.forEach((others = [], vertex) => {
      for (let at = 0; at < others.length; at += 2)
        if (vertex < others[at]! && vertex < others[at + 1]!) indices.push(vertex, others[at]!, others[at + 1]!);
    });
    return Uint32Array.from(indices);
  }

  #slotOf(from: number, to: number): number {
    const others = this.#around[from] ?? [];
    for (let at = 0; at < others.length; at += 2) if (others[at] === to) return at;
    return -1;
  }

  #remove(a: number, b: number, c: number): void {
    this.#around[a]!.splice(this.#slotOf(a, b), 2);
    this.#around[b]!.splice(this.#slotOf(b, c), 2);
    this.#around[c]!.splice(this.#slotOf(c, a), 2);
  }

  /** Fills the gap from a new vertex to an edge. Flipping the edge by Delaunay's rule keeps slivers away. */
  #join(vertex: number, from: number, to: number): void {
    const beyond = this.apexOf(to, from);
    if (beyond === undefined || !this.#shouldFlip(vertex, from, beyond, to)) {
      this.add(vertex, from, to);
      return;
    }
    this.#remove(to, from, beyond);
    this.#join(vertex, from, beyond);
    this.#join(vertex, beyond, to);
  }

  /** Whether the vertex is inside the circle through the other three, which is so too if it lies between `from` and `to`. */
  #shouldFlip(vertex: number, from: number, beyond: number, to: number): boolean {
    const columns = this.#columns;
    const east = (other: number): number => (other % columns) - (vertex % columns);
    const north = (other: number): number => Math.floor(other / columns) - Math.floor(vertex / columns);
    const squared = (other: number): number => east(other) ** 2 + north(other) ** 2;
    const area = (a: number, b: number): number => east(a) * north(b) - north(a) * east(b);
    return squared(from) * area(beyond, to) + squared(beyond) * area(to, from) + squared(to) * area(from, beyond) > 0;
  }
}

/** The vertex under a triangle that is farthest from it, if any is farther than the error. */
function worstVertexOf({ columns, heights }: HeightGrid, [a, b, c]: Triangle, errorMeters: number): number | undefined {
  const rowOf = (vertex: number): number => Math.floor(vertex / columns);
  const toSecond = heights[b]! - heights[a]!;
  const toThird = heights[c]! - heights[a]!;
  let worst: number | undefined;
  let worstMeters = errorMeters;
  eachPointIn([a % columns, rowOf(a), b % columns, rowOf(b), c % columns, rowOf(c)], (column, row, second, third) => {
    const vertex = row * columns + column;
    const meters = Math.abs(heights[a]! + second * toSecond + third * toThird - heights[vertex]!);
    if (meters <= worstMeters) return;
    worst = vertex;
    worstMeters = meters;
  });
  return worst;
}

/** Adds vertices until none of the grid's is farther above or below the triangles than the error. */
export function refined(grid: HeightGrid, indices: Uint32Array, errorMeters: number): Uint32Array {
  const mesh = new Triangulation(grid);
  for (let at = 0; at < indices.length; at += 3) mesh.add(indices[at]!, indices[at + 1]!, indices[at + 2]!);
  for (let triangle = mesh.added.pop(); triangle; triangle = mesh.added.pop()) {
    if (mesh.apexOf(triangle[0], triangle[1]) !== triangle[2]) continue;
    const worst = worstVertexOf(grid, triangle, errorMeters);
    if (worst !== undefined) mesh.insert(worst, triangle);
  }
  return mesh.indices();
}
