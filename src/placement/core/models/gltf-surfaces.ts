// Puts every mesh of a glTF's scene where its nodes, its instances or its skeleton have it.
import { MathUtils, Primitive, type Accessor, type Document, type mat4, type Node } from '@gltf-transform/core';
import type { InstancedMesh } from '@gltf-transform/extensions';
import { stemOf } from '../../../common/bytes';
import { quoted } from '../../../common/errors';
import { length } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { counted } from '../../../common/text';
import type { Surface } from './assemble';
import { MODEL_LIMITS } from './model';
import type { Sources } from './sources';

/** A primitive's triangles, and only the vertices that they use: many primitives may share one long list. */
interface Triangles {
  readonly indices: Uint32Array;
  /** For each vertex here, its place in the primitive's accessors. */
  readonly vertices: readonly number[];
}

/** Column by column, as in glTF. */
type Matrix = ArrayLike<number>;

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

function product(a: Matrix, b: Matrix): number[] {
  return IDENTITY.map((_, at) => {
    const row = at % 4;
    const column = at - row;
    return (
      a[row]! * b[column]! + a[row + 4]! * b[column + 1]! + a[row + 8]! * b[column + 2]! + a[row + 12]! * b[column + 3]!
    );
  });
}

/** The cofactors of its first three rows and columns, which carry normals, by columns of three. */
function cofactorsOf(m: Matrix): number[] {
  const value = (column: number, row: number): number => m[4 * (column % 3) + (row % 3)]!;
  return [0, 1, 2].flatMap((column) =>
    [0, 1, 2].map(
      (row) =>
        value(column + 1, row + 1) * value(column + 2, row + 2) -
        value(column + 1, row + 2) * value(column + 2, row + 1),
    ),
  );
}

function isMirror(m: Matrix, cofactors: readonly number[]): boolean {
  return m[0]! * cofactors[0]! + m[1]! * cofactors[1]! + m[2]! * cofactors[2]! < 0;
}

function triangleCountOf(primitive: Primitive): number {
  const positions = primitive.getAttribute('POSITION');
  const cornerCount = positions ? (primitive.getIndices() ?? positions).getCount() : 0;
  const mode = primitive.getMode();
  if (mode === TRIANGLES) return Math.floor(cornerCount / 3);
  return mode === TRIANGLE_STRIP || mode === TRIANGLE_FAN ? Math.max(cornerCount - 2, 0) : 0;
}

/** Where a corner of a triangle is in the primitive's list. */
function cornerAt(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLE_FAN) return corner === 0 ? 0 : triangle + corner;
  if (mode === TRIANGLE_STRIP) return triangle + (triangle % 2 === 1 && corner > 0 ? 3 - corner : corner);
  return 3 * triangle + corner;
}

const trianglesOf = memoByIdentity((primitive: Primitive): Triangles => {
  const listed = primitive.getIndices()?.getArray() as ArrayLike<number> | undefined;
  const mode = primitive.getMode();
  const indices = new Uint32Array(3 * triangleCountOf(primitive));
  const vertices: number[] = [];
  // Counted from 1, so that 0 is a vertex that no triangle has used yet.
  const numbers = new Uint32Array(primitive.getAttribute('POSITION')!.getCount());
  for (let at = 0; at < indices.length; at++) {
    const corner = cornerAt(mode, Math.floor(at / 3), at % 3);
    const vertex = listed ? listed[corner]! : corner;
    if (numbers[vertex] === undefined) throw new Error(`a triangle uses vertex ${vertex} of ${numbers.length}`);
    numbers[vertex] ||= vertices.push(vertex);
    indices[at] = numbers[vertex] - 1;
  }
  return { indices, vertices };
});

/** `width` numbers for each vertex, with quantisation undone. A colour without alpha gets 1. */
function valuesOf(accessor: Accessor | null, vertices: readonly number[], width: number): Float32Array {
  const values = new Float32Array(accessor ? vertices.length * width : 0);
  if (!accessor) return values;
  const element: number[] = [];
  for (const [at, vertex] of vertices.entries()) {
    if (vertex >= accessor.getCount()) throw new Error('the lists of a mesh differ in length');
    accessor.getElement(vertex, element);
    for (let axis = 0; axis < width; axis++) values[at * width + axis] = element[axis] ?? 1;
  }
  return values;
}

function repeated(values: Float32Array, count: number): Float32Array {
  const result = new Float32Array(values.length * count);
  for (let at = 0; at < result.length; at += values.length) result.set(values, at);
  return result;
}

/** One for a plain node. */
function instancesOf(node: Node): { count: number; matrixOf: (instance: number) => Matrix } {
  const batch = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const lists = batch?.listAttributes() ?? [];
  if (!batch || lists.length === 0) return { count: 1, matrixOf: () => IDENTITY };
  function matrixOf(instance: number): Matrix {
    const valueOf = <Value extends number[]>(name: string, otherwise: Value): Value =>
      batch!.getAttribute(name)?.getElement(instance, otherwise) ?? otherwise;
    const matrix = [...IDENTITY] as mat4;
    return MathUtils.compose(
      valueOf('TRANSLATION', [0, 0, 0]),
      valueOf('ROTATION', [0, 0, 0, 1]),
      valueOf('SCALE', [1, 1, 1]),
      matrix,
    );
  }
  return { count: Math.min(...lists.map((list) => list.getCount())), matrixOf };
}

/** For a skinned mesh, each vertex's own matrix: its joints', by their weights. */
function skinningOf(node: Node, primitive: Primitive): ((vertex: number) => Matrix) | undefined {
  const skin = node.getSkin();
  const { vertices } = trianglesOf(primitive);
  const joints = valuesOf(primitive.getAttribute('JOINTS_0'), vertices, 4);
  const weights = valuesOf(primitive.getAttribute('WEIGHTS_0'), vertices, 4);
  if (!skin || joints.length === 0 || weights.length === 0) return undefined;
  const matrices = skin
    .listJoints()
    .map((joint, at) => product(joint.getWorldMatrix(), skin.getInverseBindMatrices()?.getElement(at, []) ?? IDENTITY));
  return (vertex) => {
    const share = (slot: number, at: number): number =>
      weights[4 * vertex + slot]! * (matrices[joints[4 * vertex + slot]!]?.[at] ?? 0);
    return IDENTITY.map((_, at) => share(0, at) + share(1, at) + share(2, at) + share(3, at));
  };
}

function placed(node: Node, primitive: Primitive): Omit<Surface, 'name' | 'material'> {
  const own = trianglesOf(primitive);
  const listOf = (name: string, width: number): Float32Array =>
    valuesOf(primitive.getAttribute(name), own.vertices, width);
  const ownPositions = listOf('POSITION', 3);
  const ownNormals = listOf('NORMAL', 3);
  const { count, matrixOf } = instancesOf(node);
  const skinning = skinningOf(node, primitive);
  const world = node.getWorldMatrix();
  const positions = new Float64Array(ownPositions.length * count);
  const normals = new Float32Array(ownNormals.length * count);
  const indices = new Uint32Array(own.indices.length * count);

  function placeVertex(from: number, to: number, m: Matrix, cofactors: readonly number[]): void {
    for (let axis = 0; axis < 3; axis++)
      positions[to + axis] =
        m[axis]! * ownPositions[from]! +
        m[axis + 4]! * ownPositions[from + 1]! +
        m[axis + 8]! * ownPositions[from + 2]! +
        m[axis + 12]!;
    if (ownNormals.length === 0) return;
    const turned = (axis: number): number =>
      cofactors[axis]! * ownNormals[from]! +
      cofactors[axis + 3]! * ownNormals[from + 1]! +
      cofactors[axis + 6]! * ownNormals[from + 2]!;
    const size = length(turned(0), turned(1), turned(2)) * (isMirror(m, cofactors) ? -1 : 1);
    for (let axis = 0; axis < 3; axis++) normals[to + axis] = size ? turned(axis) / size : Number(axis === 1);
  }

  for (let instance = 0; instance < count; instance++) {
    const matrix = product(world, matrixOf(instance));
    const cofactors = cofactorsOf(matrix);
    const first = instance * own.vertices.length;
    for (let vertex = 0; vertex < own.vertices.length; vertex++) {
      const skinned = skinning?.(vertex);
      placeVertex(3 * vertex, 3 * (first + vertex), skinned ?? matrix, skinned ? cofactorsOf(skinned) : cofactors);
    }
    // A mirror turns triangles inside out, unless their corners are reversed.
    const isReversed = isMirror(matrix, cofactors);
    for (let at = 0; at < own.indices.length; at++)
      indices[instance * own.indices.length + at] = first + own.indices[isReversed ? at + 2 - 2 * (at % 3) : at]!;
  }
  return {
    positions,
    normals,
    indices,
    uvs: repeated(listOf('TEXCOORD_0', 2), count),
    secondUvs: repeated(listOf('TEXCOORD_1', 2), count),
    colours: repeated(listOf('COLOR_0', 4), count),
  };
}

/** A surface without a material gets the index after the last. */
export function surfacesOf(document: Document, sources: Sources): Surface[] {
  const root = document.getRoot();
  const materialIndices = new Map(root.listMaterials().map((material, index) => [material, index]));
  const shown: { node: Node; primitive: Primitive; name: string }[] = [];
  let triangleCount = 0;
  (root.getDefaultScene() ?? root.listScenes()[0]!).traverse((node) => {
    const mesh = node.getMesh();
    const name = mesh?.getName() || node.getName() || stemOf(sources.path);
    // A matrix that shrinks a node to nothing has no rotation to take apart, and comes back as NaN.
    if (!mesh || node.getWorldMatrix().some(Number.isNaN)) return;
    for (const primitive of mesh.listPrimitives()) {
      const count = triangleCountOf(primitive) * instancesOf(node).count;
      triangleCount += count;
      if (triangleCount > MODEL_LIMITS.triangles)
        sources.refuse(`a model may have ${counted(MODEL_LIMITS.triangles, 'triangle')}`);
      if (count > 0) shown.push({ node, primitive, name });
      else if (primitive.getMode() < TRIANGLES!)
        sources.warnings.add(`${sources.path}: its points and lines are not shown.`);
    }
  });
  return shown.map(({ node, primitive, name }) => {
    const surface = placed(node, primitive);
    if (!surface.positions.every(Number.isFinite))
      sources.refuse(`the mesh ${quoted(name)} has a coordinate that is no number`);
    return { ...surface, name, material: materialIndices.get(primitive.getMaterial()!) ?? materialIndices.size };
  });
}
