// Turns triangles on a chunk's grid into a mesh on the level.
import type { PixelGrid } from '../bake';
import { placeOfVertex, type Lattice } from '../terrain';
import type { Chunk } from './settings';

export interface PictureSize {
  readonly width: number;
  readonly height: number;
}

export interface ChunkMesh {
  /** For each vertex here, its number in the chunk's grid. */
  readonly vertices: readonly number[];
  readonly indices: Uint16Array | Uint32Array;
  readonly positions: Float32Array;
  readonly uvs: Float32Array;
}

/** The centres of a picture's outermost pixels lie on the chunk's edge, so that neighbours show no seam. */
export function pixelGridOf(terrain: Lattice, chunk: Chunk, { width, height }: PictureSize = chunk): PixelGrid {
  const { x: west, z: north } = placeOfVertex(terrain, chunk.firstColumn, chunk.firstRow + chunk.rows - 1);
  const pixelWidthMeters = ((chunk.columns - 1) * terrain.cellMeters) / (width - 1);
  const pixelHeightMeters = ((chunk.rows - 1) * terrain.cellMeters) / (height - 1);
  return { width, height, west, north, pixelWidthMeters, pixelHeightMeters };
}

/** It has only the vertices that the triangles use. */
export function chunkMeshOf(
  terrain: Lattice,
  chunk: Chunk,
  heights: Float32Array,
  gridIndices: Uint32Array,
  { width, height }: PictureSize = chunk,
): ChunkMesh {
  const vertices: number[] = [];
  // Counted from 1, so that 0 is a vertex that no triangle has used yet.
  const numbers = new Uint32Array(heights.length);
  const indices = gridIndices.map((vertex) => (numbers[vertex] ||= vertices.push(vertex)) - 1);
  const positions = new Float32Array(3 * vertices.length);
  const uvs = new Float32Array(2 * vertices.length);
  for (const [index, vertex] of vertices.entries()) {
    const column = vertex % chunk.columns;
    const row = Math.floor(vertex / chunk.columns);
    const { x, z } = placeOfVertex(terrain, chunk.firstColumn + column, chunk.firstRow + row);
    positions.set([x, heights[vertex]!, z], 3 * index);
    uvs[2 * index] = (0.5 + (width - 1) * (column / (chunk.columns - 1))) / width;
    uvs[2 * index + 1] = (0.5 + (height - 1) * (1 - row / (chunk.rows - 1))) / height;
  }
  return { vertices, indices: vertices.length < 0xffff ? new Uint16Array(indices) : indices, positions, uvs };
}
