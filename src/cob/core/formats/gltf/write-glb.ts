import { FLOAT, INDICES, packGlb, UNSIGNED_INT, VERTICES, type GlbPart } from '../../../../common/glb';
import { FRAMES_PER_SECOND } from '../../program';
import { ELMOS_PER_METER, FLOATS_PER_VERTEX, type Piece, type PieceModel } from '../model';
import type { Skin } from '../skin';
import { normalized, vectorAt } from './linear';
import { NORMAL_AT, UV_AT } from './surfaces';
import { metersOf, tracksOf, type Pose } from './tracks';
import { materialOf } from './write-material';

export interface AnimatedGlbOptions {
  readonly name: string;
  readonly model: PieceModel;
  readonly skin: Skin;
  /** 0 to 255. */
  readonly teamColour: readonly [number, number, number];
  /** 30 a second. */
  readonly poses: readonly Pose[];
}

interface Binary {
  readonly parts: GlbPart[];
  readonly accessors: object[];
}

interface Node {
  readonly name: string;
  readonly translation?: number[];
  readonly extras?: object;
  mesh?: number;
  children?: number[];
}

function addAccessor(binary: Binary, values: Float32Array | Uint32Array, width: number, target?: number): number {
  const min = Array<number>(width).fill(Infinity);
  const max = Array<number>(width).fill(-Infinity);
  for (let at = 0; at < values.length; at++) {
    min[at % width] = Math.min(min[at % width]!, values[at]!);
    max[at % width] = Math.max(max[at % width]!, values[at]!);
  }
  const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const bufferView = binary.parts.push({ bytes, target }) - 1;
  const componentType = values instanceof Uint32Array ? UNSIGNED_INT : FLOAT;
  const type = width > 1 ? `VEC${width}` : 'SCALAR';
  return binary.accessors.push({ bufferView, componentType, type, count: values.length / width, min, max }) - 1;
}

function meshOf(binary: Binary, { name, vertices, triangles }: Piece): object {
  function attribute(width: number, read: (at: number) => ArrayLike<number>): number {
    const count = vertices.length / FLOATS_PER_VERTEX;
    const values = new Float32Array(width * count);
    for (let vertex = 0; vertex < count; vertex++) values.set(read(vertex * FLOATS_PER_VERTEX), width * vertex);
    return addAccessor(binary, values, width, VERTICES);
  }
  const attributes = {
    POSITION: attribute(3, (at) => metersOf(vertices.subarray(at, at + 3))),
    NORMAL: attribute(3, (at) => normalized(vectorAt(vertices, at + NORMAL_AT))),
    TEXCOORD_0: attribute(2, (at) => vertices.subarray(at + UV_AT, at + UV_AT + 2)),
  };
  return { name, primitives: [{ attributes, indices: addAccessor(binary, triangles, 1, INDICES), material: 0 }] };
}

/** In metres, with the model at rest in its nodes and the poses as one animation. */
export function writeAnimatedGlb({ name, model, skin, teamColour, poses }: AnimatedGlbOptions): Uint8Array {
  const binary: Binary = { parts: [], accessors: [] };
  const meshes: object[] = [];
  const images: object[] = [];
  const channels: object[] = [];
  const samplers: object[] = [];
  const nodes: Node[] = model.pieces.map((piece) => ({ name: piece.name, translation: metersOf(piece.offset) }));
  const adopt = (parent: number, child: number): number => (nodes[parent]!.children ??= []).push(child);

  for (const [index, piece] of model.pieces.entries()) {
    if (piece.parent >= 0) adopt(piece.parent, index);
    const tracks = tracksOf(piece, index, poses);
    let meshNode = index;
    // Scaling the piece's own node to nothing would hide its children too.
    if (tracks.some(({ path }) => path === 'scale')) {
      meshNode = nodes.push({ name: `${piece.name}-mesh`, extras: { meshOfParent: true } }) - 1;
      adopt(index, meshNode);
    }
    if (piece.triangles.length > 0) nodes[meshNode]!.mesh = meshes.push(meshOf(binary, piece)) - 1;
    for (const { path, frames, values } of tracks) {
      channels.push({ sampler: samplers.length, target: { node: path === 'scale' ? meshNode : index, path } });
      const seconds = Float32Array.from(frames, (frame) => frame / FRAMES_PER_SECOND);
      samplers.push({
        input: addAccessor(binary, seconds, 1),
        output: addAccessor(binary, Float32Array.from(values.flat()), values[0]!.length),
        interpolation: path === 'scale' ? 'STEP' : 'LINEAR',
      });
    }
  }

  const addTexture = (bytes: Uint8Array): number =>
    images.push({ bufferView: binary.parts.push({ bytes }) - 1, mimeType: 'image/png' }) - 1;
  const materials = meshes.length > 0 ? [materialOf(skin, teamColour, addTexture)] : [];
  const lists = {
    nodes,
    meshes,
    materials,
    images,
    textures: images.map((_, source) => ({ source })),
    animations: channels.length > 0 ? [{ name, channels, samplers }] : [],
    accessors: binary.accessors,
  };
  const extras = { elmosPerUnit: ELMOS_PER_METER, radius: model.radiusElmos, height: model.heightElmos };
  // glTF allows no empty list.
  const filledLists = Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0));
  return packGlb({ scene: 0, scenes: [{ name, nodes: [0], extras }], ...filledLists }, binary.parts);
}
