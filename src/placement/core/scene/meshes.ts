// The meshes of each kind of prop, for glTF. They are in metres at scale 1, face +z, and have their origin on the floor.
import { memoByIdentity } from '../../../common/memo';
import type { PlainMaterial, SceneMesh, SceneNode, ScenePrimitive } from '../../../common/scene/description';
import { normalsOf, unitNormalsOf } from '../../../common/scene/surface-frames';
import { KIT_KINDS, kitGeometryOf, type KitKind } from '../kit';
import { VERTEX_LISTS, type PropModel, type VertexList } from '../models/model';
import type { Placement, PropKind } from '../placement';
import { isStockKind, modelOf, shapeOf } from '../shapes';
import { stockMeshOf } from '../stock';

const VERTEX_COLOURS: PlainMaterial = { name: 'Vertex colours' };

/** Some of a model's triangles, with only the run of vertices that they use. */
function primitiveOf({ content, metersPerUnit }: PropModel, indices: Uint32Array, material: number): ScenePrimitive {
  const first = indices.reduce((least, index) => Math.min(least, index));
  const end = indices.reduce((most, index) => Math.max(most, index)) + 1;
  const runOf = (list: VertexList): Float32Array | undefined =>
    content[list].length > 0 ? content[list].subarray(first * VERTEX_LISTS[list], end * VERTEX_LISTS[list]) : undefined;
  const normals = runOf('normals');
  return {
    material: { glb: content.materials, index: material },
    indices: indices.map((index) => index - first),
    positions: runOf('positions')!.map((units) => units * metersPerUnit),
    normals: normals && unitNormalsOf(normals),
    uvs: runOf('uvs'),
    secondUvs: runOf('secondUvs'),
    colours: runOf('colours'),
  };
}

/** One for each mesh name in the user's file. */
function modelMeshesOf(model: PropModel): SceneMesh[] {
  const byName = new Map<string, ScenePrimitive[]>();
  let end = 0;
  for (const { name, material, indexCount } of model.content.parts) {
    end += indexCount;
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)!.push(primitiveOf(model, model.content.indices.subarray(end - indexCount, end), material));
  }
  return [...byName].map(([name, primitives]) => ({ name, primitives }));
}

const kitPrimitiveOf = memoByIdentity((geometry: ReturnType<typeof kitGeometryOf>): ScenePrimitive => ({
  ...geometry,
  normals: normalsOf(geometry.positions, geometry.indices),
  material: VERTEX_COLOURS,
}));

/** Only trees and rocks have variants. A kind that the level does not have has the rock's shape. */
export function meshesOfKind(placement: Pick<Placement, 'models'>, kind: PropKind, variant = 0): SceneMesh[] {
  const model = modelOf(placement, kind);
  if (model) return modelMeshesOf(model);
  const { name } = shapeOf(placement, kind);
  if (KIT_KINDS.includes(kind as KitKind))
    return [{ name, primitives: [kitPrimitiveOf(kitGeometryOf(kind as KitKind))] }];
  const stock = stockMeshOf(isStockKind(kind) ? kind : 'rock', variant, 0);
  const primitive = { ...stock, normals: unitNormalsOf(stock.normals), material: VERTEX_COLOURS };
  return [{ name: `${name} ${String.fromCharCode(65 + variant)}`, primitives: [primitive] }];
}

/** A node has one mesh, so a model of several needs a child for each. */
export function holding(meshes: readonly SceneMesh[]): Pick<SceneNode, 'mesh' | 'children'> {
  return meshes.length === 1 ? { mesh: meshes[0]! } : { children: meshes.map((mesh) => ({ name: mesh.name, mesh })) };
}
