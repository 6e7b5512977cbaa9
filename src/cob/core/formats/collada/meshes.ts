import { flatNormalAt, FLOATS_PER_VERTEX, NORMAL_AT, type Piece } from '../model';
import { childAt, childrenOf, type ColladaDocument, type XmlElement } from './document';

/** How many floats each has, in the order of a vertex's. */
const WIDTHS = new Map([
  ['POSITION', 3],
  ['NORMAL', 3],
  ['TEXCOORD', 2],
]);
/** Every list of faces is charged this much of the geometry budget, so that empty ones cannot be repeated without end. */
const LIST_COST = 100;

/** One attribute of a face's corners. */
interface Input {
  readonly values: Float64Array;
  readonly stride: number;
  /** Which of a corner's indices is this one's. */
  readonly offset: number;
}

/** By semantic. Of several sets of texture coordinates, the first counts. */
function inputsOf(document: ColladaDocument, faces: XmlElement): Map<string, Input> {
  const inputs = new Map<string, Input>();
  for (const outer of childrenOf(faces, 'input')) {
    const isVertex = outer.attributes.semantic === 'VERTEX';
    for (const input of isVertex ? childrenOf(document.target(outer, 'source'), 'input') : [outer]) {
      const { semantic = '' } = input.attributes;
      if (!WIDTHS.has(semantic) || inputs.has(semantic)) continue;
      const source = document.target(input, 'source');
      inputs.set(semantic, {
        values: document.numbers(childAt(source, 'float_array')),
        stride: Number(childAt(source, 'technique_common', 'accessor')?.attributes.stride ?? 1),
        offset: Number(outer.attributes.offset ?? 0),
      });
    }
  }
  return inputs;
}

/** Each face's indices, corner after corner. */
function facesOf(document: ColladaDocument, faces: XmlElement, indicesPerCorner: number): Float64Array[] {
  const lists = childrenOf(faces, 'p').map((list) => document.numbers(list));
  if (faces.name === 'polygons' || faces.name === 'trifans') return lists;
  const [indices = new Float64Array()] = lists;
  const counts = faces.name === 'polylist' ? document.numbers(childAt(faces, 'vcount')) : undefined;
  const found: Float64Array[] = [];
  for (let at = 0; at < indices.length;) {
    const end = at + indicesPerCorner * (counts ? (counts[found.length] ?? Infinity) : 3);
    if (end > indices.length || end < at) document.refuse(`a <${faces.name}> does not have the corners that it counts`);
    found.push(indices.subarray(at, end));
    at = end;
  }
  return found;
}

/** The meshes as one. A face with more than three corners is cut into a fan, and lines are left out. */
export function geometryOf(
  document: ColladaDocument,
  meshes: readonly XmlElement[],
): Pick<Piece, 'vertices' | 'triangles'> {
  const vertices: number[] = [];
  const triangles: number[] = [];
  for (const faces of meshes.flatMap((mesh) => childrenOf(mesh))) {
    document.chargeBudget(LIST_COST);
    if (!['triangles', 'polylist', 'polygons', 'trifans'].includes(faces.name)) continue;
    const inputs = inputsOf(document, faces);
    const offsets = childrenOf(faces, 'input').map(({ attributes }) => Number(attributes.offset ?? 0));
    const indicesPerCorner = 1 + offsets.reduce((a, b) => Math.max(a, b), 0);
    if (!Number.isInteger(indicesPerCorner)) document.refuse(`an <input> of a <${faces.name}> has no sound offset`);

    for (const face of facesOf(document, faces, indicesPerCorner)) {
      const cornerCount = Math.floor(face.length / indicesPerCorner);
      document.chargeBudget((cornerCount + 1) * FLOATS_PER_VERTEX);
      if (cornerCount < 3) continue;
      const first = vertices.length / FLOATS_PER_VERTEX;
      for (let corner = 0; corner < cornerCount; corner++) {
        for (const [semantic, width] of WIDTHS) {
          const input = inputs.get(semantic);
          for (let part = 0; part < width; part++) {
            const value = input
              ? input.values[face[corner * indicesPerCorner + input.offset]! * input.stride + part]
              : 0;
            vertices.push(value ?? document.refuse(`a <${faces.name}> uses a vertex that its mesh does not have`));
          }
        }
        if (corner >= 2) triangles.push(first, first + corner - 1, first + corner);
      }
      if (inputs.has('NORMAL')) continue;
      const normal = flatNormalAt(vertices, first * FLOATS_PER_VERTEX);
      for (let at = first * FLOATS_PER_VERTEX; at < vertices.length; at += FLOATS_PER_VERTEX)
        vertices.splice(at + NORMAL_AT, 3, ...normal);
    }
  }
  return { vertices: Float32Array.from(vertices), triangles: Uint32Array.from(triangles) };
}
