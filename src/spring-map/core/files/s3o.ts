// Writes a model of one piece as an S3O, the engine's own format.
import { asciiBytes, concatBytes, viewOf } from '../../../common/bytes';
import { length } from '../../../common/maths';

/** Position, normal, u and v. */
export const VERTEX_FLOATS = 8;
const RECORD_BYTES = 52;

/** In elmos, facing +z. */
export interface FeatureMesh {
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
}

/** The least and the greatest x, y and z. */
export function boundsOf({ vertices }: FeatureMesh): { min: number[]; max: number[] } {
  const min = [Infinity, Infinity, Infinity];
  const max = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < vertices.length; at += VERTEX_FLOATS) {
    for (let axis = 0; axis < 3; axis++) {
      min[axis] = Math.min(min[axis]!, vertices[at + axis]!);
      max[axis] = Math.max(max[axis]!, vertices[at + axis]!);
    }
  }
  return { min, max };
}

export function writeS3o(mesh: FeatureMesh, colourTexture: string, extraTexture: string): Uint8Array {
  const { vertices, indices } = mesh;
  const { min, max } = boundsOf(mesh);
  const middle = min.map((least, axis) => (least + max[axis]!) / 2);
  const radius = length(max[0]! - middle[0]!, max[1]! - middle[1]!, max[2]! - middle[2]!);
  const names = ['base', colourTexture, extraTexture].map((name) => asciiBytes(`${name}\0`));
  const verticesAt = 2 * RECORD_BYTES;
  const indicesAt = verticesAt + vertices.byteLength;
  const nameAt = indicesAt + indices.byteLength;
  const colourNameAt = nameAt + names[0]!.length;

  const bytes = new Uint8Array(nameAt);
  const view = viewOf(bytes);
  function putInts(at: number, values: readonly number[] | Uint32Array): void {
    values.forEach((value, index) => view.setInt32(at + 4 * index, value, true));
  }
  function putFloats(at: number, values: readonly number[] | Float32Array): void {
    values.forEach((value, index) => view.setFloat32(at + 4 * index, value, true));
  }
  bytes.set(asciiBytes('Spring unit\0'));
  putFloats(16, [radius, max[1]!, ...middle]);
  // The root piece, no collision data, and the two textures' names.
  putInts(36, [RECORD_BYTES, 0, colourNameAt, colourNameAt + names[1]!.length]);
  // The piece has no children, the only type of vertex, and plain triangles.
  const vertexCount = vertices.length / VERTEX_FLOATS;
  putInts(RECORD_BYTES, [nameAt, 0, verticesAt, vertexCount, verticesAt, 0, 0, indices.length, indicesAt]);
  putFloats(verticesAt, vertices);
  putInts(indicesAt, indices);
  return concatBytes([bytes, ...names]);
}
