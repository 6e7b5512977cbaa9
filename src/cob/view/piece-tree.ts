import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  Group,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  SRGBColorSpace,
  type IUniform,
  type Texture,
} from 'three';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { createStandingMaterial } from '../../render/materials';
import { discard } from '../../render/shapes';
import { ELMOS_PER_METER, extraNamed, FLOATS_PER_VERTEX, rigOf, type Piece, type UnitType } from '../core';

const TEAM_COLOUR = [238, 116, 44];

export interface PieceTree {
  readonly root: Group;
  /** By model piece. Hiding a mesh leaves the joint, and so the children, in view. */
  readonly pieces: readonly { readonly joint: Group; readonly mesh: Mesh }[];
  dispose(): void;
}

/** In an S3O's first texture, alpha is the share of team colour. Without a readable one the unit is plain. */
function textureOf(type: UnitType): Texture | null {
  const file = extraNamed(type, rigOf(type).model.textureNames[0]);
  try {
    if (!file) return null;
    const image = new TGALoader().parse(new Uint8Array(file.bytes).buffer) as {
      data: Uint8Array;
      width: number;
      height: number;
    };
    const texels = image.data.map(
      (value, index, all) => value + (((TEAM_COLOUR[index % 4] ?? value) - value) * all[index | 3]!) / 255,
    );
    return Object.assign(new DataTexture(texels, image.width, image.height), {
      colorSpace: SRGBColorSpace,
      needsUpdate: true,
    });
  } catch {
    return null;
  }
}

function geometryOf({ vertices, triangles }: Piece): BufferGeometry {
  const buffer = new InterleavedBuffer(vertices, FLOATS_PER_VERTEX);
  return new BufferGeometry()
    .setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 0))
    .setAttribute('normal', new InterleavedBufferAttribute(buffer, 3, 3))
    .setAttribute('uv', new InterleavedBufferAttribute(buffer, 2, 6))
    .setIndex(new BufferAttribute(triangles, 1));
}

export function createPieceTree(type: UnitType, terrainUniforms: Record<string, IUniform>): PieceTree {
  const material = createStandingMaterial(terrainUniforms, { map: textureOf(type) });
  const root = new Group();
  root.scale.setScalar(1 / ELMOS_PER_METER);
  const pieces: { joint: Group; mesh: Mesh }[] = [];
  for (const piece of rigOf(type).model.pieces) {
    const mesh = Object.assign(new Mesh(geometryOf(piece), material), { castShadow: true });
    const joint = new Group().add(mesh);
    (pieces[piece.parent]?.joint ?? root).add(joint);
    pieces.push({ joint, mesh });
  }
  function dispose(): void {
    discard(root);
    material.map?.dispose();
    material.dispose();
  }
  return { root, pieces, dispose };
}
