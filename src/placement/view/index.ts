import {
  ConeGeometry,
  CylinderGeometry,
  IcosahedronGeometry,
  InstancedMesh,
  Color,
  Object3D,
  type BufferGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { valueNoise } from '../../common/random';
import { createStandingMaterial } from '../../render/materials';
import { painted, yawOf, type Triple } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { groundAt, type Terrain } from '../../terrain/core';
import { PROP_KINDS, type Placement, type PropKind } from '../core';

const trunk = (colour: number, radius: number, height: number): BufferGeometry =>
  painted(colour, new CylinderGeometry(radius * 0.6, radius, height + 1, 5, 1, true), [0, (height - 1) / 2, 0]);
const tier = (colour: number, radius: number, height: number, y: number): BufferGeometry =>
  painted(colour, new ConeGeometry(radius, height, 6).rotateY(y), [0, y, 0]);
const lump = (colour: number, size: Triple, at: Triple): BufferGeometry =>
  painted(
    colour,
    new IcosahedronGeometry(1)
      .rotateX(at[1])
      .rotateY(at[0])
      .scale(...size),
    at,
  );

const SHAPES: Readonly<Record<PropKind, () => BufferGeometry[]>> = {
  fir: () => [
    trunk(0x5d4330, 0.35, 2),
    tier(0x2c6444, 2.7, 4.6, 3.8),
    tier(0x357449, 2.1, 4, 6.2),
    tier(0x41854f, 1.4, 3.6, 8.6),
  ],
  oak: () => [
    trunk(0x6b4a33, 0.55, 4),
    lump(0x5c9a3c, [3.3, 2.7, 3.3], [0, 5.8, 0]),
    lump(0x4d8b3a, [2.2, 1.8, 2.2], [2.3, 4.4, 0.8]),
    lump(0x6ca844, [2.1, 1.7, 2.1], [-2, 4.7, -1.1]),
  ],
  birch: () => [
    trunk(0xe6e0d2, 0.26, 4),
    lump(0xe0ad3c, [2, 2.9, 2], [0, 5.8, 0]),
    lump(0xd9932f, [1.4, 1.6, 1.4], [1.1, 4.2, 0.5]),
  ],
  rock: () => [lump(0x99948c, [1.5, 1.1, 1.2], [0, 0.4, 0]), lump(0x8a8683, [0.8, 0.6, 0.9], [1.4, 0.1, 0.6])],
};

/** Trees and rocks: one instanced mesh for each kind. */
export function createPropsView({ scene, terrainUniforms }: Stage): View {
  const material = createStandingMaterial(terrainUniforms);
  const geometries = PROP_KINDS.map((kind) => mergeGeometries(SHAPES[kind]()));
  let shown: { placement: Placement; terrain: Terrain } | undefined;
  let meshes: InstancedMesh[] = [];

  return ({ level: { placement, terrain } }) => {
    if (shown?.placement === placement && shown.terrain === terrain) return;
    const groups = PROP_KINDS.map((kind) => placement.props.filter((prop) => prop.kind === kind));
    if (shown?.placement !== placement) {
      for (const mesh of meshes) mesh.removeFromParent().dispose();
      meshes = groups.map((props, kind) => new InstancedMesh(geometries[kind], material, props.length));
      scene.add(...meshes);
    }
    const [stand, tint] = [new Object3D(), new Color()];
    for (const [kind, mesh] of meshes.entries()) {
      for (const [index, prop] of groups[kind]!.entries()) {
        stand.position.set(prop.x, groundAt(terrain, prop), prop.z);
        stand.rotation.y = yawOf(prop.headingDegrees);
        stand.scale.setScalar(prop.scale);
        stand.updateMatrix();
        mesh.setMatrixAt(index, stand.matrix);
        const variety = valueNoise(prop.x, prop.z, 1);
        mesh.setColorAt(index, tint.setRGB(0.75 + 0.5 * variety, 0.85 + 0.3 * variety, 0.95));
      }
      Object.assign(mesh, { castShadow: true, frustumCulled: false, visible: mesh.count > 0 });
      mesh.instanceMatrix.needsUpdate = true;
    }
    shown = { placement, terrain };
  };
}
