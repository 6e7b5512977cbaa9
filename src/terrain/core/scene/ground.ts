// One chunk of the ground, with its baked pictures.
import { length } from '../../../common/maths';
import { writePng } from '../../../common/png';
import type { SceneMesh } from '../../../common/scene/description';
import { bakeGround } from '../bake';
import { gradientAt } from '../cover';
import type { Terrain } from '../terrain';
import { chunkMeshOf, pixelGridOf, type ChunkMesh } from './chunk-mesh';
import { eachPointIn } from './raster';
import type { Chunk } from './settings';

/** A normal may not dip below the surface that it is measured from. */
const MIN_OUTWARD = 0.05;

/** The true ground's, so they agree between chunks. A tangent points east along the ground. */
function framesOf(
  terrain: Terrain,
  chunk: Chunk,
  { vertices }: ChunkMesh,
): Record<'normals' | 'tangents', Float32Array> {
  const normals = new Float32Array(3 * vertices.length);
  const tangents = new Float32Array(4 * vertices.length);
  for (const [index, vertex] of vertices.entries()) {
    const column = chunk.firstColumn + (vertex % chunk.columns);
    const [east, north] = gradientAt(terrain, column, chunk.firstRow + Math.floor(vertex / chunk.columns));
    const size = length(east, 1, north);
    normals.set([-east / size, 1 / size, north / size], 3 * index);
    tangents.set([1 / length(1, east), east / length(1, east), 0, 1], 4 * index);
  }
  return { normals, tangents };
}

/** Gives each baked normal in the frame that the mesh has at its pixel, as glTF's normal maps do. */
function normalPixelsOf(chunk: Chunk, mesh: ChunkMesh, meshNormals: Float32Array, baked: Float32Array): Uint8Array {
  const { columns, rows, width, height } = chunk;
  const { vertices, indices } = mesh;
  const pixels = new Uint8Array(baked.length);
  const corners = new Float64Array(6);
  let first = 0;

  function blended(axis: number, secondShare: number, thirdShare: number): number {
    const atFirst = meshNormals[3 * indices[first]! + axis]!;
    const toSecond = meshNormals[3 * indices[first + 1]! + axis]! - atFirst;
    return atFirst + secondShare * toSecond + thirdShare * (meshNormals[3 * indices[first + 2]! + axis]! - atFirst);
  }

  function convert(column: number, row: number, secondShare: number, thirdShare: number): void {
    const at = 3 * (row * width + column);
    const x = blended(0, secondShare, thirdShare);
    const y = blended(1, secondShare, thirdShare);
    const z = blended(2, secondShare, thirdShare);
    const normalSize = length(x, y, z);
    const tangentSize = length(x, y);
    // The tangent is (y, -x, 0), and the picture's upward direction is the normal crossed with that.
    const across = x * baked[at]! + y * baked[at + 1]!;
    const right = (y * baked[at]! - x * baked[at + 1]!) / tangentSize;
    const up = (z * across - tangentSize * tangentSize * baked[at + 2]!) / (normalSize * tangentSize);
    const out = Math.max((across + z * baked[at + 2]!) / normalSize, MIN_OUTWARD);
    const scale = 127.5 / length(right, up, out);
    pixels[at] = 128 + scale * right;
    pixels[at + 1] = 128 + scale * up;
    pixels[at + 2] = 128 + scale * out;
  }

  for (; first < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = vertices[indices[first + corner]!]!;
      corners[2 * corner] = (width - 1) * ((vertex % columns) / (columns - 1));
      corners[2 * corner + 1] = (height - 1) * (1 - Math.floor(vertex / columns) / (rows - 1));
    }
    eachPointIn(corners, convert);
  }
  return pixels;
}

/** `gridIndices` are its triangles, by the numbers of the chunk's vertices. */
export function groundMeshOf(
  terrain: Terrain,
  chunk: Chunk,
  heights: Float32Array,
  gridIndices: Uint32Array,
): SceneMesh {
  const name = `Ground ${chunk.label}`;
  const mesh = chunkMeshOf(terrain, chunk, heights, gridIndices);
  const frames = framesOf(terrain, chunk, mesh);
  const baked = bakeGround(terrain, pixelGridOf(terrain, chunk));
  const pngOf = (data: Uint8Array): Uint8Array =>
    // The encoder's buffer is larger than its result, and would be kept with it.
    writePng({ width: chunk.width, height: chunk.height, channels: 3, data }).slice();
  const material = {
    name,
    colourPicture: { name: `${name} colour`, png: pngOf(baked.colours) },
    normalPicture: { name: `${name} normal`, png: pngOf(normalPixelsOf(chunk, mesh, frames.normals, baked.normals)) },
  };
  const { indices, positions, uvs } = mesh;
  return { name, primitives: [{ material, indices, positions, uvs, ...frames }] };
}
