import { cos, sin } from '../../../../common/portable-maths';
import { flatNormalAt, FLOATS_PER_VERTEX, NORMAL_AT, UV_AT, type Piece } from '../model';
import type { GltfDocument } from './document';
import { apply, normalMatrixOf, isMirror, normalized, vectorAt, type Linear } from '../linear';
import type { Primitive, TextureUse } from './schema';

/** One primitive in its piece's space, with its material's own texture coordinates. */
export interface Surface {
  readonly material: number | undefined;
  readonly vertices: Float32Array;
  readonly triangles: Uint32Array;
  /** The same triangles, by the numbers that their corners have in the file. */
  readonly sourceTriangles: Uint32Array;
}

/** A piece whose surfaces are still apart. */
export interface PieceDraft extends Pick<Piece, 'name' | 'parent' | 'offset' | 'rest'> {
  readonly surfaces: Surface[];
}

/** Every primitive is charged this much of the geometry budget, so that empty ones cannot be repeated without end. */
export const PRIMITIVE_COST = 100;

const TRIANGLES = 4;
const STRIP = 5;

function trianglesOf(mode: number, indices: Uint32Array): Uint32Array {
  if (mode === TRIANGLES) return indices.subarray(0, indices.length - (indices.length % 3));
  const triangles = new Uint32Array(3 * Math.max(0, indices.length - 2));
  for (let at = 0; at < indices.length - 2; at++) {
    const corners = mode === STRIP ? [at, at + 1 + (at % 2), at + 2 - (at % 2)] : [0, at + 1, at + 2];
    for (const [corner, index] of corners.entries()) triangles[3 * at + corner] = indices[index]!;
  }
  return triangles;
}

/** glTF asks for flat shading where a mesh has no normals, so every triangle gets vertices of its own. */
function flatShaded(document: GltfDocument, { material, vertices: shared, triangles }: Surface): Surface {
  document.chargeBudget(triangles.length * FLOATS_PER_VERTEX);
  const vertices = new Float32Array(triangles.length * FLOATS_PER_VERTEX);
  for (const [corner, index] of triangles.entries()) {
    const from = index * FLOATS_PER_VERTEX;
    vertices.set(shared.subarray(from, from + FLOATS_PER_VERTEX), corner * FLOATS_PER_VERTEX);
  }
  for (let at = 0; at < vertices.length; at += 3 * FLOATS_PER_VERTEX) {
    const normal = flatNormalAt(vertices, at);
    for (let corner = 0; corner < 3; corner++) vertices.set(normal, at + corner * FLOATS_PER_VERTEX + NORMAL_AT);
  }
  return { material, vertices, triangles: triangles.map((_, corner) => corner), sourceTriangles: triangles };
}

/** A vertex has one u and v, so all of a material's pictures follow the first one's. */
function leadingTexture(document: GltfDocument, material: number | undefined): TextureUse {
  if (material === undefined) return undefined;
  const { pbrMetallicRoughness: pbr, emissiveTexture } = document.item('materials', material);
  return pbr.baseColorTexture ?? emissiveTexture ?? pbr.metallicRoughnessTexture;
}

function uvMapping(texture: TextureUse): (u: number, v: number) => number[] {
  const transform = texture?.extensions?.KHR_texture_transform;
  if (!transform) return (u, v) => [u, v];
  const [du = 0, dv = 0] = transform.offset;
  const [su = 1, sv = 1] = transform.scale;
  const sine = sin(transform.rotation);
  const cosine = cos(transform.rotation);
  return (u, v) => [du + cosine * su * u + sine * sv * v, dv - sine * su * u + cosine * sv * v];
}

export function readSurface(document: GltfDocument, primitive: Primitive, linear: Linear): Surface | undefined {
  const { attributes, material, mode } = primitive;
  if (mode < TRIANGLES) document.noteNotShown('points and lines');
  if (mode < TRIANGLES || attributes.POSITION === undefined) return undefined;
  if (primitive.targets.length > 0) document.noteNotShown('morph targets');
  if ('COLOR_0' in attributes) document.noteNotShown('vertex colours');
  const positions = document.numbers(attributes.POSITION, 'VEC3');
  const count = positions.length / 3;

  function attribute(name: string, width: 2 | 3): Float32Array | undefined {
    const accessor = attributes[name];
    const values = accessor === undefined ? undefined : document.numbers(accessor, `VEC${width}`);
    if (values && values.length !== width * count) document.refuse(`accessors[${accessor!}] needs ${count} values`);
    return values;
  }
  const texture = leadingTexture(document, material);
  const normals = attribute('NORMAL', 3);
  const uvs = attribute(`TEXCOORD_${texture?.texCoord ?? 0}`, 2);
  const normalLinear = normalMatrixOf(linear);
  const mapUv = uvMapping(texture);
  document.chargeBudget(count * FLOATS_PER_VERTEX);
  const vertices = new Float32Array(count * FLOATS_PER_VERTEX);
  for (let vertex = 0, at = 0; vertex < count; vertex++, at += FLOATS_PER_VERTEX) {
    vertices.set(apply(linear, vectorAt(positions, 3 * vertex)), at);
    if (normals) vertices.set(normalized(apply(normalLinear, vectorAt(normals, 3 * vertex))), at + NORMAL_AT);
    if (uvs) vertices.set(mapUv(uvs[2 * vertex]!, uvs[2 * vertex + 1]!), at + UV_AT);
  }

  const indices =
    primitive.indices === undefined
      ? new Uint32Array(count).map((_, index) => index)
      : new Uint32Array(document.numbers(primitive.indices, 'SCALAR'));
  if (indices.some((index) => index >= count)) {
    document.refuse(`accessors[${primitive.indices!}] uses a vertex that its mesh does not have`);
  }
  const triangles = trianglesOf(mode, indices);
  // A mirroring transform flips the triangles' winding. Reversing the indices flips it back.
  if (isMirror(linear)) triangles.reverse();
  const surface = { material, vertices, triangles, sourceTriangles: triangles };
  return normals ? surface : flatShaded(document, surface);
}
