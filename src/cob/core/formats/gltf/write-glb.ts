import {
  Document,
  VertexLayout,
  WebIO,
  type Accessor,
  type Animation,
  type GLTF,
  type mat4,
  type Material,
  type Mesh,
  type Node,
  type vec3,
} from '@gltf-transform/core';
import { FRAMES_PER_SECOND } from '../../program';
import { ELMOS_PER_METER, FLOATS_PER_VERTEX, NORMAL_AT, UV_AT, type Piece, type PieceModel } from '../model';
import type { Skin } from '../skin';
import { normalized, vectorAt } from '../linear';
import { metersOf, tracksOf, type Pose, type Track } from './tracks';
import { materialOf } from './write-material';

export interface AnimatedGlbOptions {
  readonly name: string;
  readonly model: PieceModel;
  readonly skin: Skin;
  /** Red, green and blue, from 0 to 255. */
  readonly teamColour: readonly [number, number, number];
  /** One for each frame, at 30 frames a second. */
  readonly poses: readonly Pose[];
}

function accessorOf(
  gltf: Document,
  values: Float32Array<ArrayBuffer> | Uint32Array<ArrayBuffer>,
  components: number,
): Accessor {
  const buffer = gltf.getRoot().listBuffers()[0] ?? gltf.createBuffer();
  const type = (components > 1 ? `VEC${components}` : 'SCALAR') as GLTF.AccessorType;
  return gltf.createAccessor().setBuffer(buffer).setType(type).setArray(values);
}

function meshOf(gltf: Document, { name, vertices, triangles }: Piece, material: Material): Mesh {
  function attribute(components: number, read: (at: number) => ArrayLike<number>): Accessor {
    const count = vertices.length / FLOATS_PER_VERTEX;
    const values = new Float32Array(components * count);
    for (let vertex = 0; vertex < count; vertex++) values.set(read(vertex * FLOATS_PER_VERTEX), components * vertex);
    return accessorOf(gltf, values, components);
  }
  const positions = attribute(3, (at) => metersOf(vertices.subarray(at, at + 3)));
  const normals = attribute(3, (at) => normalized(vectorAt(vertices, at + NORMAL_AT)));
  const uvs = attribute(2, (at) => vertices.subarray(at + UV_AT, at + UV_AT + 2));
  const primitive = gltf
    .createPrimitive()
    .setAttribute('POSITION', positions)
    .setAttribute('NORMAL', normals)
    .setAttribute('TEXCOORD_0', uvs)
    .setIndices(accessorOf(gltf, new Uint32Array(triangles), 1))
    .setMaterial(material);
  return gltf.createMesh(name).addPrimitive(primitive);
}

function addChannel(
  gltf: Document,
  animation: Animation,
  node: Node,
  { path, isVisibility, frames, values }: Track,
): void {
  const seconds = Float32Array.from(frames, (frame) => frame / FRAMES_PER_SECOND);
  const sampler = gltf
    .createAnimationSampler()
    .setInput(accessorOf(gltf, seconds, 1))
    .setOutput(accessorOf(gltf, Float32Array.from(values.flat()), values[0]!.length))
    .setInterpolation(isVisibility ? 'STEP' : 'LINEAR');
  const channel = gltf.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler);
  animation.addSampler(sampler).addChannel(channel);
}

function nodeOf(gltf: Document, { name, offset, rest }: Piece): Node {
  const node = gltf.createNode(name);
  if (rest) {
    node.setMatrix([...rest.axes.flatMap((axis) => [...axis, 0]), 0, 0, 0, 1] as mat4);
    node.setScale([rest.scale, rest.scale, rest.scale]);
  }
  return node.setTranslation(metersOf(offset) as vec3);
}

/** In metres, with the model at rest in its nodes and the poses as one animation. */
export function writeAnimatedGlb({ name, model, skin, teamColour, poses }: AnimatedGlbOptions): Promise<Uint8Array> {
  const gltf = new Document();
  gltf.getRoot().getAsset().generator = 'Sandtable';
  const nodes = model.pieces.map((piece) => nodeOf(gltf, piece));
  // These are made on first use: glTF allows no empty animation, and a model may have no triangles.
  let material: Material | undefined;
  let animation: Animation | undefined;

  for (const [index, piece] of model.pieces.entries()) {
    const node = nodes[index]!;
    if (piece.parent >= 0) nodes[piece.parent]!.addChild(node);
    const tracks = tracksOf(piece, index, poses, node.getRotation());
    let meshNode = node;
    // Scaling the piece's own node to nothing would hide its children too.
    if (tracks.some(({ isVisibility }) => isVisibility)) {
      meshNode = gltf.createNode(`${piece.name}-mesh`).setExtras({ meshOfParent: true });
      node.addChild(meshNode);
    }
    if (piece.triangles.length > 0) {
      material ??= materialOf(gltf, skin, teamColour);
      meshNode.setMesh(meshOf(gltf, piece, material));
    }
    for (const track of tracks) {
      animation ??= gltf.createAnimation(name);
      addChannel(gltf, animation, track.isVisibility ? meshNode : node, track);
    }
  }

  const extras = { elmosPerUnit: ELMOS_PER_METER, radius: model.radiusElmos, height: model.heightElmos };
  gltf.getRoot().setDefaultScene(gltf.createScene(name).addChild(nodes[0]!).setExtras(extras));
  // Each attribute gets a buffer view of its own, which the simplest importers expect.
  return new WebIO().setVertexLayout(VertexLayout.SEPARATE).writeBinary(gltf);
}
