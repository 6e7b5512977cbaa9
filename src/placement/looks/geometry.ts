// three's geometry for a kind of prop. The view and the palette's thumbnails both draw it.
import { BufferAttribute, BufferGeometry, Sphere } from 'three';
import { builtInGeometryOf, countsByMaterial, isStockKind, stockMeshOf, VERTEX_LISTS } from '../core';
import type { ModelContent, PropKind, VertexList } from '../core';

/** What one draw call draws of a prop. */
export interface Piece {
  readonly geometry: BufferGeometry;
  /** An index into the prop's materials. */
  readonly material: number;
}

const ATTRIBUTE_NAMES: Readonly<Record<VertexList, string>> = {
  positions: 'position',
  normals: 'normal',
  uvs: 'uv',
  secondUvs: 'uv1',
  colours: 'color',
};

export function builtInPieces(kind: PropKind): Piece[] {
  const { positions, colours, indices } = builtInGeometryOf(kind);
  const geometry = new BufferGeometry()
    .setIndex(new BufferAttribute(indices, 1))
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('color', new BufferAttribute(colours, 3));
  if (isStockKind(kind)) geometry.setAttribute('normal', new BufferAttribute(stockMeshOf(kind, 0, 0).normals, 3));
  else geometry.computeVertexNormals();
  return [{ geometry, material: 0 }];
}

/** One piece for each material, in the file's units. All of them share one copy of the vertices. */
export function modelPieces(content: ModelContent): { whole: Piece[]; coarse: Piece[] } {
  const lists = (Object.keys(VERTEX_LISTS) as VertexList[]).filter((list) => content[list].length > 0);
  const attributes = lists.map((list) => new BufferAttribute(content[list], VERTEX_LISTS[list]));

  function piecesOf(indices: Uint32Array, counts: readonly number[]): Piece[] {
    const index = new BufferAttribute(indices, 1);
    let end = 0;
    return counts.flatMap((count, material) => {
      end += count;
      if (count === 0) return [];
      const geometry = new BufferGeometry().setIndex(index);
      for (const [at, list] of lists.entries()) geometry.setAttribute(ATTRIBUTE_NAMES[list], attributes[at]!);
      geometry.setDrawRange(end - count, count);
      // Nothing is culled by it, and without one three would go through every vertex on the page's thread.
      geometry.boundingSphere = new Sphere();
      return { geometry, material };
    });
  }
  return {
    whole: piecesOf(content.indices, countsByMaterial(content.parts)),
    coarse: piecesOf(content.coarseIndices, content.coarseCounts),
  };
}
