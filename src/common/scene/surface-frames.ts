// Normals and tangents for triangles that came without.
import { length } from '../maths';

type Indices = Uint16Array | Uint32Array;

/** Each vertex gets the mean of its triangles' normals, by their areas. One with no area points up. */
export function normalsOf(positions: Float32Array, indices: Indices): Float32Array {
  const sums = new Float64Array(positions.length);
  for (let first = 0; first < indices.length; first += 3) {
    const edge = (corner: number, axis: number): number =>
      positions[3 * indices[first + corner]! + (axis % 3)]! - positions[3 * indices[first]! + (axis % 3)]!;
    for (let axis = 0; axis < 3; axis++) {
      const across = edge(1, axis + 1) * edge(2, axis + 2) - edge(1, axis + 2) * edge(2, axis + 1);
      for (let corner = 0; corner < 3; corner++) sums[3 * indices[first + corner]! + axis]! += across;
    }
  }
  return unitNormalsOf(sums);
}

/** glTF allows no other length. One with none points up. */
export function unitNormalsOf(normals: Float32Array | Float64Array): Float32Array {
  const units = new Float32Array(normals.length);
  for (let at = 0; at < normals.length; at += 3) {
    const size = length(normals[at]!, normals[at + 1]!, normals[at + 2]);
    for (let axis = 0; axis < 3; axis++) units[at + axis] = size > 0 ? normals[at + axis]! / size : Number(axis === 1);
  }
  return units;
}

/** For each vertex, the way in which u rises, and then the way in which v falls, which is up in the picture. */
function pictureAxesOf(positions: Float32Array, uvs: Float32Array, indices: Indices): Float64Array {
  const axes = new Float64Array(2 * positions.length);
  for (let first = 0; first < indices.length; first += 3) {
    const step = (list: Float32Array, width: number, corner: number, axis: number): number =>
      list[width * indices[first + corner]! + axis]! - list[width * indices[first]! + axis]!;
    const u = (corner: number): number => step(uvs, 2, corner, 0);
    const v = (corner: number): number => step(uvs, 2, corner, 1);
    const winding = Math.sign(u(1) * v(2) - u(2) * v(1));
    for (let axis = 0; axis < 3; axis++) {
      const toSecond = step(positions, 3, 1, axis);
      const toThird = step(positions, 3, 2, axis);
      for (let corner = 0; corner < 3; corner++) {
        const at = 6 * indices[first + corner]! + axis;
        axes[at]! += winding * (toSecond * v(2) - toThird * v(1));
        axes[at + 3]! += winding * (toSecond * u(2) - toThird * u(1));
      }
    }
  }
  return axes;
}

/** Four numbers for each vertex, as glTF has them. */
export function tangentsOf(
  positions: Float32Array,
  normals: Float32Array,
  uvs: Float32Array,
  indices: Indices,
): Float32Array {
  const axes = pictureAxesOf(positions, uvs, indices);
  const tangents = new Float32Array((4 * positions.length) / 3);
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const [nx = 0, ny = 0, nz = 0] = normals.subarray(3 * vertex, 3 * vertex + 3);
    const [rx = 0, ry = 0, rz = 0, ux = 0, uy = 0, uz = 0] = axes.subarray(6 * vertex, 6 * vertex + 6);
    const along = rx * nx + ry * ny + rz * nz;
    let right: [number, number, number] = [rx - along * nx, ry - along * ny, rz - along * nz];
    // Where the picture gives no direction, any in the surface will do.
    if (length(...right) === 0) right = Math.abs(nz) < 0.9 ? [ny, -nx, 0] : [0, nz, -ny];
    const [x = 0, y = 0, z = 0] = right.map((value) => value / length(...right));
    const upward = (ny * z - nz * y) * ux + (nz * x - nx * z) * uy + (nx * y - ny * x) * uz;
    tangents.set([x, y, z, upward < 0 ? -1 : 1], 4 * vertex);
  }
  return tangents;
}
