// A model of the user's, as a level keeps it: decoded, so that nothing has to wait for it.
import type { Point } from '../../../common/maths';

export const MODEL_LIMITS = {
  /** In one level. */
  count: 200,
  /** Of one model, with each instance counted. */
  triangles: 3_000_000,
  /** Of one glTF, and how deep they nest. */
  nodes: 100_000,
  nodeDepth: 200,
  /** Of one model. Each is a draw call. */
  materials: 1000,
  picturePixels: 16_384,
  /** Of one model's files. */
  fileMebibytes: 100,
  /** Of a level's models together, decoded. */
  totalMebibytes: 400,
};
export const PROP_MODEL_EXTENSIONS = ['obj', 'glb', 'gltf'];
export const MODEL_PICTURE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'webp', 'bmp', 'tga'];
export const METERS_PER_UNIT_RANGE = { min: 1e-6, max: 1000 };
export const FLY_OVER_RANGE = { min: 0, max: 10_000 };

/** How many numbers each list has for a vertex. All but the positions may be empty. Without normals, it is shaded flat. */
export const VERTEX_LISTS = { positions: 3, normals: 3, uvs: 2, secondUvs: 2, colours: 4 } as const;
export type VertexList = keyof typeof VERTEX_LISTS;

/** One mesh of the file, or the share of it that has one material. Its triangles follow those of the part before it. */
export interface ModelPart {
  readonly name: string;
  /** An index into the model's materials. Parts are sorted by it, so that each material takes one draw call. */
  readonly material: number;
  readonly indexCount: number;
}

/** The file's scene as one list of triangles. It is in the file's units, with the middle of its floor at the origin. */
export interface ModelContent extends Readonly<Record<VertexList, Float32Array>> {
  readonly size: Point;
  readonly indices: Uint32Array;
  readonly parts: readonly ModelPart[];
  /** A few hundred triangles of the same vertices, for far copies. Empty if the model has no more than that. */
  readonly coarseIndices: Uint32Array;
  /** How many of those each material has. */
  readonly coarseCounts: readonly number[];
  /** A GLB that holds the materials and their pictures, and no scene. */
  readonly materials: Uint8Array;
}

export interface PropModel {
  /** The `kind` of its copies. */
  readonly id: string;
  readonly name: string;
  /** Opening another file of this name puts that in its place. */
  readonly fileName: string;
  readonly metersPerUnit: number;
  /** How far it lifts flyers, in Warcraft units, unless a copy has a height of its own. */
  readonly flyOverUnits?: number;
  readonly content: ModelContent;
}

/** Every array that a model's content holds, by the name of its file in a level. */
export function arraysOf(content: ModelContent): Record<string, Float32Array | Uint32Array | Uint8Array> {
  const lists = Object.keys(VERTEX_LISTS) as VertexList[];
  return {
    ...Object.fromEntries(lists.map((list) => [`${list}.f32`, content[list]])),
    'indices.u32': content.indices,
    'coarseIndices.u32': content.coarseIndices,
    'materials.glb': content.materials,
  };
}

export function byteCountOf(content: ModelContent): number {
  return Object.values(arraysOf(content)).reduce((sum, { byteLength }) => sum + byteLength, 0);
}

/** How many indices each material has, by its own index. */
export function countsByMaterial(parts: readonly ModelPart[]): number[] {
  const counts = new Array<number>(parts.reduce((most, { material }) => Math.max(most, material), 0) + 1).fill(0);
  for (const { material, indexCount } of parts) counts[material]! += indexCount;
  return counts;
}

export function sizeMetersOf({ content: { size }, metersPerUnit }: PropModel, scale = 1): Point {
  const meters = metersPerUnit * scale;
  return { x: size.x * meters, y: size.y * meters, z: size.z * meters };
}

/** Oni's world is at most 819.2 m across, so a larger model is taken to be in its units, or else in centimetres. */
export function guessMetersPerUnit({ x, y, z }: Point): number {
  const units = Math.max(x, y, z);
  return units <= 819.2 ? 1 : units <= 8192 ? 0.1 : 0.01;
}
