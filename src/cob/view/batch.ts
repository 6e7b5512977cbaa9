import {
  BufferAttribute,
  DataTexture,
  FloatType,
  InstancedBufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  RepeatWrapping,
  RGBAFormat,
  Sphere,
  SRGBColorSpace,
  Vector3,
  type Color,
  type IUniform,
} from 'three';
import { setCasterBounds } from '../../render/moving-casters';
import { discard } from '../../render/shapes';
import {
  FLOATS_PER_VERTEX,
  writePieceMatrices,
  type Matrix,
  type PieceModel,
  type Posture,
  type Rgba,
  type Skin,
} from '../core';
import { createUnitMaterials, HEADER_TEXELS, PIECE_TEXELS, POSE_TEXTURE_WIDTH } from './unit-material';

/** The height of the largest pose texture that every device has. */
const MAX_POSE_ROWS = 2048;
const FULLY_BUILT_METERS = 1e6;

export interface Look {
  readonly colour: Color;
  readonly chosenPiece?: number | null;
  readonly builtMeters?: number;
}

/** All the copies of one model. Each frame adds them anew, and then finishes. */
export interface Batch {
  readonly mesh: Mesh;
  add(look: Look, body: Matrix, posture: Posture, visible: readonly boolean[]): void;
  /** One piece that has come off. */
  addLoose(look: Look, piece: number, matrix: Matrix): void;
  finish(skin: Skin | undefined): void;
  dispose(): void;
}

function geometryOf({ pieces }: PieceModel): InstancedBufferGeometry {
  const vertexCount = pieces.reduce((count, { vertices }) => count + vertices.length / FLOATS_PER_VERTEX, 0);
  const floats = new Float32Array(vertexCount * FLOATS_PER_VERTEX);
  const owners = new Float32Array(vertexCount);
  const indices = new Uint32Array(pieces.reduce((count, { triangles }) => count + triangles.length, 0));
  let firstVertex = 0;
  let firstIndex = 0;
  for (const [piece, { vertices, triangles }] of pieces.entries()) {
    floats.set(vertices, firstVertex * FLOATS_PER_VERTEX);
    indices.set(
      triangles.map((index) => index + firstVertex),
      firstIndex,
    );
    const endVertex = firstVertex + vertices.length / FLOATS_PER_VERTEX;
    owners.fill(piece, firstVertex, endVertex);
    firstVertex = endVertex;
    firstIndex += triangles.length;
  }
  const buffer = new InterleavedBuffer(floats, FLOATS_PER_VERTEX);
  return new InstancedBufferGeometry()
    .setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 0))
    .setAttribute('normal', new InterleavedBufferAttribute(buffer, 3, 3))
    .setAttribute('uv', new InterleavedBufferAttribute(buffer, 2, 6))
    .setAttribute('piece', new BufferAttribute(owners, 1))
    .setIndex(new BufferAttribute(indices, 1));
}

/** How far a piece's farthest vertex is from its origin. */
function reachOf(vertices: ArrayLike<number>): number {
  const vertex = new Vector3();
  let reach = 0;
  for (let at = 0; at < vertices.length; at += FLOATS_PER_VERTEX)
    reach = Math.max(reach, vertex.fromArray(vertices, at).length());
  return reach;
}

const ONE_PIXEL: Rgba = { width: 1, height: 1, data: Uint8Array.of(0, 0, 0, 255) };

function textureOf({ data, width, height }: Rgba, isColour: boolean): DataTexture {
  return Object.assign(new DataTexture(data, width, height), {
    ...(isColour && { colorSpace: SRGBColorSpace }),
    // A tiny picture is a palette, whose colours must not run together.
    ...(width * height > 256 && {
      generateMipmaps: true,
      minFilter: LinearMipmapLinearFilter,
      magFilter: LinearFilter,
    }),
    wrapS: RepeatWrapping,
    wrapT: RepeatWrapping,
    needsUpdate: true,
  });
}

function poseTextureOf(floats: Float32Array): DataTexture {
  return new DataTexture(floats, POSE_TEXTURE_WIDTH, floats.length / 4 / POSE_TEXTURE_WIDTH, RGBAFormat, FloatType);
}

export function createBatch(model: PieceModel, terrainUniforms: Record<string, IUniform>): Batch {
  const pieceCount = model.pieces.length;
  const floatsPerCopy = 4 * (HEADER_TEXELS + PIECE_TEXELS * pieceCount);
  const matrices = new Float64Array(16 * (pieceCount + 1));
  let floats = new Float32Array(4 * POSE_TEXTURE_WIDTH);
  let copyCount = 0;
  let shownSkin: Skin | undefined;
  const textures = {
    poses: { value: poseTextureOf(floats) },
    colourMap: { value: textureOf(ONE_PIXEL, true) },
    extraMap: { value: textureOf(ONE_PIXEL, false) },
  };
  const isPlain = { value: 1 };
  const { surface, depth } = createUnitMaterials({
    ...terrainUniforms,
    ...textures,
    isPlain,
    texelsPerCopy: { value: floatsPerCopy / 4 },
  });
  const geometry = geometryOf(model);
  const mesh = Object.assign(new Mesh(geometry, surface), {
    castShadow: true,
    frustumCulled: false,
    customDepthMaterial: depth,
  });

  const pieceReaches = model.pieces.map(({ vertices }) => reachOf(vertices));
  setCasterBounds(mesh, () => Array.from({ length: geometry.instanceCount }, (_, copy) => sphereAround(copy)));

  /** Each row of a piece's matrix ends in its translation. A hidden piece's matrix is all 0. */
  function sphereAround(copy: number): Sphere {
    const sphere = new Sphere();
    const piece = new Sphere();
    for (const [index, reach] of pieceReaches.entries()) {
      const at = copy * floatsPerCopy + 4 * (HEADER_TEXELS + PIECE_TEXELS * index);
      piece.center.set(floats[at + 3]!, floats[at + 7]!, floats[at + 11]);
      piece.radius = reach * Math.hypot(floats[at]!, floats[at + 1]!, floats[at + 2]!);
      if (piece.radius > 0) sphere.union(piece);
    }
    return sphere;
  }

  function replace(name: keyof typeof textures, texture: DataTexture): void {
    textures[name].value.dispose();
    textures[name].value = texture;
  }

  /** Returns where its first piece goes, or −1 if there is no room. Its pieces begin hidden. */
  function beginCopy({ colour, chosenPiece, builtMeters = FULLY_BUILT_METERS }: Look, foot: Matrix): number {
    const at = copyCount * floatsPerCopy;
    while (at + floatsPerCopy > floats.length) {
      if (floats.length >= 4 * POSE_TEXTURE_WIDTH * MAX_POSE_ROWS) return -1;
      const larger = new Float32Array(2 * floats.length);
      larger.set(floats);
      floats = larger;
      replace('poses', poseTextureOf(floats));
    }
    copyCount++;
    floats.set([colour.r, colour.g, colour.b, chosenPiece ?? -1, foot[12]!, foot[13]!, foot[14]!, builtMeters], at);
    floats.fill(0, at + 4 * HEADER_TEXELS, at + floatsPerCopy);
    return at + 4 * HEADER_TEXELS;
  }

  function writeRows(first: number, piece: number, from: Matrix, start: number): void {
    const at = first + 4 * PIECE_TEXELS * piece;
    for (let row = 0; row < 3; row++)
      for (let column = 0; column < 4; column++) floats[at + 4 * row + column] = from[start + 4 * column + row]!;
  }

  return {
    mesh,
    add(look, body, posture, visible) {
      const first = beginCopy(look, body);
      if (first < 0) return;
      writePieceMatrices(matrices, model, posture, body, Math);
      for (let piece = 0; piece < pieceCount; piece++)
        if (visible[piece]) writeRows(first, piece, matrices, 16 * piece);
    },
    addLoose(look, piece, matrix) {
      const first = beginCopy(look, matrix);
      if (first >= 0) writeRows(first, piece, matrix, 0);
    },
    finish(skin) {
      if (skin && skin !== shownSkin) {
        replace('colourMap', textureOf(skin.colour, true));
        replace('extraMap', textureOf(skin.extra, false));
        isPlain.value = Number(!model.skin && skin.colour.data.length === 4);
        shownSkin = skin;
      }
      geometry.instanceCount = copyCount;
      mesh.visible = copyCount > 0;
      textures.poses.value.needsUpdate = true;
      copyCount = 0;
    },
    dispose() {
      discard(mesh);
      for (const owned of [surface, depth, ...Object.values(textures).map(({ value }) => value)]) owned.dispose();
    },
  };
}
