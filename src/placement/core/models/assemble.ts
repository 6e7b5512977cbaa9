// Joins the surfaces of a scene into one list of triangles, which stands on its floor.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { length, type Point } from '../../../common/maths';
import { MAX_NAME_LENGTH } from '../../../common/schema';
import { ORIGIN } from '../../../common/vectors';
import {
  countsByMaterial,
  MODEL_LIMITS,
  VERTEX_LISTS,
  type ModelContent,
  type ModelPart,
  type VertexList,
} from './model';
import type { Sources } from './sources';

/** Triangles of one material, where they stand in the scene. A list that it does not have is empty. */
export interface Surface extends Readonly<Record<Exclude<VertexList, 'positions'>, Float32Array>> {
  readonly name: string;
  readonly material: number;
  /** In double precision where the scene may lie far from its origin. */
  readonly positions: Float32Array | Float64Array;
  readonly indices: Uint32Array;
}

export interface Scene {
  readonly surfaces: readonly Surface[];
  /** As in `ModelContent`. */
  readonly materials: Uint8Array;
  /** See `looseCornersOf`. */
  readonly looseCorners?: readonly number[];
}

/** What a far copy is reduced to. A model with fewer than twice as many is always drawn whole. */
const COARSE_TRIANGLES = 500;
/** However small a material's share is, it keeps enough for a box. */
const MIN_COARSE_TRIANGLES = 12;

/** The values of the given vertices, in that order. */
export function gathered(values: ArrayLike<number>, width: number, vertices: ArrayLike<number>): Float64Array {
  const result = new Float64Array(values.length > 0 ? vertices.length * width : 0);
  for (let at = 0; at < result.length; at++)
    result[at] = values[vertices[Math.floor(at / width)]! * width + (at % width)]!;
  return result;
}

/** Gives each triangle vertices of its own, with its normal. */
function faceted(surface: Surface): Surface {
  const { indices } = surface;
  const positions = gathered(surface.positions, 3, indices);
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < positions.length; at += 9) {
    const edge = (corner: number, axis: number): number =>
      positions[at + 3 * corner + (axis % 3)]! - positions[at + (axis % 3)]!;
    const across = (axis: number): number =>
      edge(1, axis + 1) * edge(2, axis + 2) - edge(1, axis + 2) * edge(2, axis + 1);
    const area = length(across(0), across(1), across(2));
    for (let value = 0; value < 9; value++)
      normals[at + value] = area > 0 ? across(value) / area : Number(value % 3 === 1);
  }
  const spread = (list: VertexList): Float32Array =>
    new Float32Array(gathered(surface[list], VERTEX_LISTS[list], indices));
  const lists = { uvs: spread('uvs'), secondUvs: spread('secondUvs'), colours: spread('colours') };
  return { ...surface, ...lists, positions, normals, indices: indices.map((_, index) => index) };
}

function boundsOf(surfaces: readonly { readonly positions: ArrayLike<number> }[]): {
  floorMiddle: readonly number[];
  size: Point;
} {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of surfaces) {
    for (let at = 0; at < positions.length; at++) {
      min[at % 3] = Math.min(min[at % 3]!, positions[at]!);
      max[at % 3] = Math.max(max[at % 3]!, positions[at]!);
    }
  }
  const side = (axis: number): number => max[axis]! - min[axis]!;
  const floorMiddle = [min[0]! + side(0) / 2, min[1]!, min[2]! + side(2) / 2];
  return { floorMiddle, size: { x: side(0), y: side(1), z: side(2) } };
}

/** One list of all the surfaces. Those that lack it get `fill`, as does a value that is no number. */
function joinedList(
  surfaces: readonly Surface[],
  list: VertexList,
  fill: number,
  origin = [0] as readonly number[],
): Float32Array {
  if (surfaces.every((surface) => surface[list].length === 0)) return new Float32Array();
  const lengthIn = ({ positions }: Surface): number => (positions.length / 3) * VERTEX_LISTS[list];
  const joined = new Float32Array(surfaces.reduce((sum, surface) => sum + lengthIn(surface), 0)).fill(fill);
  let start = 0;
  for (const surface of surfaces) {
    const values = surface[list];
    for (let at = 0; at < values.length; at++)
      if (Number.isFinite(values[at])) joined[start + at] = values[at]! - origin[at % origin.length]!;
    start += lengthIn(surface);
  }
  return joined;
}

function joinedIndices(lists: readonly Uint32Array[], vertexCounts: readonly number[] = []): Uint32Array {
  const joined = new Uint32Array(lists.reduce((sum, indices) => sum + indices.length, 0));
  let start = 0;
  let firstVertex = 0;
  for (const [list, indices] of lists.entries()) {
    for (let at = 0; at < indices.length; at++) joined[start + at] = firstVertex + indices[at]!;
    start += indices.length;
    firstVertex += vertexCounts[list] ?? 0;
  }
  return joined;
}

/** Collapsing edges keeps the look best, but stops short on a shape of many pieces, which is clustered instead. */
function simplified(indices: Uint32Array, positions: Float32Array, triangles: number): Uint32Array {
  const target = 3 * Math.max(Math.round(triangles), MIN_COARSE_TRIANGLES);
  if (indices.length <= target) return indices;
  const [collapsed] = MeshoptSimplifier.simplify(indices, positions, 3, target, 0.05, ['Sparse', 'Permissive']);
  if (collapsed.length <= 2 * target) return collapsed;
  return MeshoptSimplifier.simplifySloppy(collapsed, positions, 3, null, target, 1)[0];
}

async function coarseListsOf(
  positions: Float32Array,
  indices: Uint32Array,
  parts: readonly ModelPart[],
): Promise<Uint32Array[]> {
  if (indices.length / 3 < 2 * COARSE_TRIANGLES) return [];
  await MeshoptSimplifier.ready;
  let end = 0;
  return countsByMaterial(parts).map((count) => {
    end += count;
    return simplified(indices.subarray(end - count, end), positions, (COARSE_TRIANGLES * count) / indices.length);
  });
}

/** See `ModelReading`. */
export function looseOffsetOf({ surfaces, looseCorners = [] }: Scene): Point {
  if (looseCorners.length === 0) return ORIGIN;
  const tight = boundsOf(surfaces).floorMiddle;
  const loose = boundsOf([{ positions: looseCorners }]).floorMiddle;
  return { x: tight[0]! - loose[0]!, y: tight[1]! - loose[1]!, z: tight[2]! - loose[2]! };
}

export async function assemble(scene: Scene, sources: Sources): Promise<ModelContent> {
  const drawn = scene.surfaces.filter(({ indices }) => indices.length > 0).sort((a, b) => a.material - b.material);
  if (drawn.length === 0) sources.refuse('its scene has no triangles');
  if (drawn.at(-1)!.material > MODEL_LIMITS.materials)
    sources.refuse(`a model may have ${MODEL_LIMITS.materials} materials`);
  const { floorMiddle, size } = boundsOf(drawn);
  const diagonal = length(size.x, size.y, size.z);
  if (!(diagonal > 0 && diagonal < 1e9)) sources.refuse('its triangles have no size that can be shown');
  const hasNormals = drawn.some(({ normals }) => normals.length > 0);
  const surfaces = drawn.map((surface) => (hasNormals && surface.normals.length === 0 ? faceted(surface) : surface));

  const positions = joinedList(surfaces, 'positions', 0, floorMiddle);
  const indices = joinedIndices(
    surfaces.map((surface) => surface.indices),
    surfaces.map((surface) => surface.positions.length / 3),
  );
  const parts = surfaces.map(({ name, material, indices: { length: indexCount } }) => ({
    name: name.slice(0, MAX_NAME_LENGTH),
    material,
    indexCount,
  }));
  const coarseLists = await coarseListsOf(positions, indices, parts);
  return {
    size,
    positions,
    normals: joinedList(surfaces, 'normals', 0),
    uvs: joinedList(surfaces, 'uvs', 0),
    secondUvs: joinedList(surfaces, 'secondUvs', 0),
    colours: joinedList(surfaces, 'colours', 1),
    indices,
    parts,
    coarseIndices: joinedIndices(coarseLists),
    coarseCounts: coarseLists.map((list) => list.length),
    materials: scene.materials,
  };
}
