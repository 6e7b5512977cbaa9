// A glTF's nodes as the Recoil engine makes pieces of them: each keeps its own axes, under a root that stands z up.
import { quoted } from '../../../../common/errors';
import { length } from '../../../../common/maths';
import { FLOATS_PER_VERTEX, MAX_PIECES, NORMAL_AT } from '../model';
import type { GltfDocument } from './document';
import {
  apply,
  compose,
  transformOf,
  transposed,
  uniformScale,
  unitAxes,
  vectorAt,
  type Linear,
  type Vector,
} from '../linear';
import type { GltfNode, Primitive } from './schema';
import { PRIMITIVE_COST, readSurface, type PieceDraft, type Surface } from './surfaces';

const UNCHANGED = uniformScale(1);

/** Where a node lies in the model, at rest. */
interface Placement {
  readonly axes: Linear;
  readonly scale: number;
  readonly origin: Vector;
}

function toModel({ axes, scale, origin }: Placement, point: Vector): Vector {
  const [x, y, z] = apply(axes, point);
  return [origin[0] + scale * x, origin[1] + scale * y, origin[2] + scale * z];
}

function fromModel({ axes, scale, origin }: Placement, [x, y, z]: Vector): Vector {
  return apply(transposed(axes), [(x - origin[0]) / scale, (y - origin[1]) / scale, (z - origin[2]) / scale]);
}

/** The engine scales a piece evenly, by its node's scale along x. */
function localPlacementOf(node: GltfNode): Placement {
  const { linear, shift } = transformOf({ ...node, scale: [1, 1, 1] });
  const scale = node.matrix ? length(...linear[0]) : node.scale[0]!;
  return { axes: unitAxes(linear), scale, origin: shift };
}

function primitivesOf(document: GltfDocument, { mesh }: GltfNode): readonly Primitive[] {
  const primitives = mesh === undefined ? [] : document.item('meshes', mesh).primitives;
  document.chargeBudget(PRIMITIVE_COST * primitives.length);
  return primitives;
}

/** For each triangle of a skinned primitive, the joint that pulls hardest on its three corners. */
function leadingJoints(document: GltfDocument, { attributes }: Primitive, { sourceTriangles }: Surface): number[] {
  if (attributes.JOINTS_0 === undefined || attributes.WEIGHTS_0 === undefined)
    document.refuse('a skinned mesh has no joints or no weights. Export it again');
  const joints = document.numbers(attributes.JOINTS_0, 'VEC4');
  const weights = document.numbers(attributes.WEIGHTS_0, 'VEC4');
  return Array.from({ length: sourceTriangles.length / 3 }, (_, triangle) => {
    const pulls = new Map<number, number>();
    for (const vertex of sourceTriangles.subarray(3 * triangle, 3 * triangle + 3)) {
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++)
        pulls.set(joints[at] ?? 0, (pulls.get(joints[at] ?? 0) ?? 0) + (weights[at] ?? 0));
    }
    return [...pulls].reduce((best, pull) => (pull[1] > best[1] ? pull : best))[0];
  });
}

/** Some triangles of a surface, moved from its node's space into a bone's. */
function partOf(surface: Surface, triangleNumbers: readonly number[], node: Placement, bone: Placement): Surface {
  const corners = triangleNumbers.flatMap((triangle) => [
    ...surface.triangles.subarray(3 * triangle, 3 * triangle + 3),
  ]);
  const newIndexes = new Map([...new Set(corners)].map((vertex, index) => [vertex, index]));
  const turn = compose(transposed(bone.axes), node.axes);
  const vertices = new Float32Array(newIndexes.size * FLOATS_PER_VERTEX);
  for (const [vertex, index] of newIndexes) {
    const values = surface.vertices.subarray(vertex * FLOATS_PER_VERTEX, (vertex + 1) * FLOATS_PER_VERTEX);
    vertices.set(values, index * FLOATS_PER_VERTEX);
    vertices.set(fromModel(bone, toModel(node, vectorAt(values, 0))), index * FLOATS_PER_VERTEX);
    vertices.set(apply(turn, vectorAt(values, NORMAL_AT)), index * FLOATS_PER_VERTEX + NORMAL_AT);
  }
  return { ...surface, vertices, triangles: Uint32Array.from(corners, (vertex) => newIndexes.get(vertex)!) };
}

/** `upright` turns the file's axes into the model's. A skinned mesh is no piece: its triangles go to its bones. */
export function recoilDraftsOf(document: GltfDocument, roots: readonly number[], upright: Linear): PieceDraft[] {
  const rootName = document.json.scenes[document.json.scene]?.name ?? '';
  const rest = { axes: upright, scale: 1 };
  const drafts: PieceDraft[] = [{ name: rootName, parent: -1, offset: new Float32Array(3), rest, surfaces: [] }];
  const placements: Placement[] = [{ ...rest, origin: [0, 0, 0] }];
  const piecesByNode = new Map<number, number>();
  const skinned: { readonly node: GltfNode; readonly placement: Placement }[] = [];

  const waiting = roots.map((index) => ({ index, parent: 0 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { index, parent } = next;
    const node = document.item('nodes', index);
    const name = node.name || `node${index}`;
    if (piecesByNode.has(index)) document.refuse(`node ${quoted(name)} appears twice, so the node tree loops or joins`);
    const { axes, scale, origin } = localPlacementOf(node);
    const above = placements[parent]!;
    const placement = { axes: compose(above.axes, axes), scale: above.scale * scale, origin: toModel(above, origin) };
    if (node.skin !== undefined) {
      skinned.push({ node, placement });
      continue;
    }
    const surfaces = primitivesOf(document, node).flatMap(
      (primitive) => readSurface(document, primitive, UNCHANGED) ?? [],
    );
    piecesByNode.set(index, drafts.length);
    for (const child of node.children.toReversed()) waiting.push({ index: child, parent: drafts.length });
    drafts.push({ name, parent, offset: Float32Array.from(origin), rest: { axes, scale }, surfaces });
    placements.push(placement);
    if (drafts.length > MAX_PIECES) document.refuse(`it has more than ${MAX_PIECES} nodes`);
  }

  for (const { node, placement } of skinned) {
    const { joints } = document.item('skins', node.skin!);
    document.noteNotShown('bends between bones');
    for (const primitive of primitivesOf(document, node)) {
      const surface = readSurface(document, primitive, UNCHANGED);
      if (!surface) continue;
      const trianglesByPiece = new Map<number, number[]>();
      for (const [triangle, joint] of leadingJoints(document, primitive, surface).entries()) {
        const piece = piecesByNode.get(joints[joint] ?? -1) ?? 0;
        if (!trianglesByPiece.has(piece)) trianglesByPiece.set(piece, []);
        trianglesByPiece.get(piece)!.push(triangle);
      }
      for (const [piece, triangles] of trianglesByPiece)
        drafts[piece]!.surfaces.push(partOf(surface, triangles, placement, placements[piece]!));
    }
  }

  const isFinite = ({ origin, scale }: Placement): boolean =>
    [...origin, scale].map(Math.fround).every(Number.isFinite);
  const isDrawable = ({ surfaces }: PieceDraft): boolean =>
    surfaces.every(({ vertices }) => vertices.every(Number.isFinite));
  if (!placements.every(isFinite) || !drafts.every(isDrawable))
    document.refuse('a node is too large, too small or too far away to hold in numbers');
  return drafts;
}
