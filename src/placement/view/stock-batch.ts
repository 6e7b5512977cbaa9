// The copies of one kind of tree or rock at one detail, in one draw call whatever their variants.
import { BufferAttribute, DataTexture, FloatType, InstancedBufferGeometry, Mesh, RGBAFormat, Sphere } from 'three';
import type { IUniform, Material, Object3D } from 'three';
import { setFeatures } from '../../render/materials';
import { markAsScenery } from '../../render/scenery';
import { STOCK, STOCK_VARIANTS, stockMeshOf, type StockKind } from '../core';
import { COPY_FLOATS, createStockMaterial, TABLE_TEXELS } from './stock-materials';

/** Software WebGL pays for every instance as for a draw call, so one instance holds as many copies as have this many triangles. */
const TRIANGLES_PER_INSTANCE = 200;
const VERTEX_FLOATS = 12;

/** A list of floats that a vertex shader can index. */
function tableFor(floatCount: number): DataTexture {
  const rows = Math.ceil(floatCount / 4 / TABLE_TEXELS);
  const table = new DataTexture(new Float32Array(4 * TABLE_TEXELS * rows), TABLE_TEXELS, rows, RGBAFormat, FloatType);
  table.needsUpdate = true;
  return table;
}

const floatsOf = (table: DataTexture): Float32Array => table.image.data as Float32Array;

/** Three texels for each vertex of each variant: its position and tissue, its normal, and its colour. */
function shapeTableOf(kind: StockKind, detail: number, vertexCount: number): DataTexture {
  const table = tableFor(STOCK_VARIANTS * vertexCount * VERTEX_FLOATS);
  const floats = floatsOf(table);
  for (let variant = 0; variant < STOCK_VARIANTS; variant++) {
    const { positions, normals, colours, tissues } = stockMeshOf(kind, variant, detail);
    for (let vertex = 0; vertex < vertexCount; vertex++) {
      const at = (variant * vertexCount + vertex) * VERTEX_FLOATS;
      for (let axis = 0; axis < 3; axis++) {
        floats[at + axis] = positions[3 * vertex + axis]!;
        floats[at + 4 + axis] = normals[3 * vertex + axis]!;
        floats[at + 8 + axis] = colours[3 * vertex + axis]!;
      }
      floats[at + 3] = tissues[vertex]!;
    }
  }
  return table;
}

/** In place of a position, each vertex has its number in the shape and its copy's number in the instance. */
function geometryOf(indices: Uint32Array, vertexCount: number, copyCount: number): InstancedBufferGeometry {
  const numbers = new Float32Array(3 * vertexCount * copyCount);
  const allIndices = new Uint16Array(indices.length * copyCount);
  for (let copy = 0; copy < copyCount; copy++) {
    const first = copy * vertexCount;
    for (let vertex = 0; vertex < vertexCount; vertex++) numbers.set([vertex, copy], 3 * (first + vertex));
    allIndices.set(
      indices.map((index) => first + index),
      copy * indices.length,
    );
  }
  const attribute = new BufferAttribute(numbers, 3);
  const geometry = new InstancedBufferGeometry().setIndex(new BufferAttribute(allIndices, 1));
  geometry.boundingSphere = new Sphere();
  // three shades a geometry flat unless it has normals.
  return geometry.setAttribute('position', attribute).setAttribute('normal', attribute);
}

export class StockBatch {
  readonly #mesh: Mesh<InstancedBufferGeometry, Material>;
  readonly #copyTable = { value: tableFor(1) };
  readonly #copiesPerInstance: number;
  #count = 0;

  constructor(parent: Object3D, uniforms: Record<string, IUniform>, kind: StockKind, detail: number) {
    const { indices, tissues } = stockMeshOf(kind, 0, detail);
    this.#copiesPerInstance = Math.ceil((3 * TRIANGLES_PER_INSTANCE) / indices.length);
    const { colour, depth } = createStockMaterial(kind, {
      ...uniforms,
      shapeTable: { value: shapeTableOf(kind, detail, tissues.length) },
      copyTable: this.#copyTable,
      verticesPerCopy: { value: tissues.length },
      copiesPerInstance: { value: this.#copiesPerInstance },
      treeMeters: { value: kind === 'rock' ? 0 : STOCK[kind].max.y },
    });
    this.#mesh = Object.assign(new Mesh(geometryOf(indices, tissues.length, this.#copiesPerInstance), colour), {
      name: `${kind} at detail ${detail}`,
      customDepthMaterial: depth,
      castShadow: true,
      receiveShadow: true,
      frustumCulled: false,
    });
    markAsScenery(this.#mesh);
    parent.add(this.#mesh);
  }

  /** Adds the copy that starts at `first` in a list of them. `leafShare` is how far its leaves have come out, below 1. */
  add(copies: Float32Array, first: number, leafShare: number): void {
    const at = this.#count++ * COPY_FLOATS;
    const floats = this.#floatsUpTo(at + COPY_FLOATS);
    for (let offset = 0; offset < COPY_FLOATS; offset++) floats[at + offset] = copies[first + offset]!;
    floats[at + COPY_FLOATS - 1]! += leafShare;
  }

  /** Draws the copies that were added since the last time, and no others. */
  upload(): void {
    const instanceCount = Math.ceil(this.#count / this.#copiesPerInstance);
    const end = instanceCount * this.#copiesPerInstance * COPY_FLOATS;
    // The last instance is filled up with copies of scale 0.
    this.#floatsUpTo(end).fill(0, this.#count * COPY_FLOATS, end);
    this.#copyTable.value.needsUpdate = true;
    this.#mesh.geometry.instanceCount = instanceCount;
    this.#mesh.visible = instanceCount > 0;
    this.#count = 0;
  }

  setFeatures(features: Readonly<Record<string, boolean>>): void {
    setFeatures(this.#mesh.material, features);
    setFeatures(this.#mesh.customDepthMaterial!, features);
  }

  #floatsUpTo(end: number): Float32Array {
    const old = this.#copyTable.value;
    if (end <= floatsOf(old).length) return floatsOf(old);
    this.#copyTable.value = tableFor(2 * end);
    floatsOf(this.#copyTable.value).set(floatsOf(old));
    old.dispose();
    return floatsOf(this.#copyTable.value);
  }
}
