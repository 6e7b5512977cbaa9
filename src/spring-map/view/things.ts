import { InstancedMesh, MeshLambertMaterial, Object3D, Vector3, type BufferGeometry } from 'three';
import type { Place } from '../../common/maths';
import { patchMaterial } from '../../render/materials';
import { markAsScenery } from '../../render/scenery';
import type { Stage, View } from '../../render/stage';
import { stanceOf, type Item, type ThingKind } from '../../store';
import { groundAt, type Terrain } from '../../terrain/core';
import { METAL_SPOT, TEAM_START, VENT } from '../model';
import { metalBody, startBody, ventBody } from './bodies';

const UP = new Vector3(0, 1, 0);
const LEAN_REACH_METERS = 2.5;

function normalAt(terrain: Terrain, { x, z }: Place): Vector3 {
  const fall = (east: number, south: number): number =>
    groundAt(terrain, { x: x - east, z: z - south }) - groundAt(terrain, { x: x + east, z: z + south });
  return new Vector3(fall(LEAN_REACH_METERS, 0), 2 * LEAN_REACH_METERS, fall(0, LEAN_REACH_METERS)).normalize();
}

/** The mesh is made when the first of its kind appears, since most levels have none. */
function createKindView(stage: Stage, kind: ThingKind, bodyOf: () => BufferGeometry, leans: boolean): View {
  const stand = new Object3D();
  let mesh: InstancedMesh | undefined;
  let shown: { list: readonly Item[]; terrain: Terrain } | undefined;

  function createMesh(): InstancedMesh {
    const material = patchMaterial(new MeshLambertMaterial({ vertexColors: true }), {
      uniforms: stage.terrainUniforms,
      declarations: '',
      // Their colours tell them apart, so they keep some in the shade.
      fragment: { lights_fragment_end: 'reflectedLight.indirectDiffuse += 0.15 * diffuseColor.rgb;' },
    });
    const made = new InstancedMesh(bodyOf(), material, kind.limit);
    markAsScenery(made);
    stage.scene.add(made);
    return Object.assign(made, { castShadow: true, frustumCulled: false });
  }

  return ({ level }) => {
    const { terrain } = level;
    const list = kind.list(level);
    if (shown?.list === list && shown.terrain === terrain) return;
    shown = { list, terrain };
    if (!mesh && list.length === 0) return;
    mesh ??= createMesh();
    for (const [index, place] of list.map(stanceOf).entries()) {
      stand.position.set(place.x, groundAt(terrain, place), place.z);
      if (leans) stand.quaternion.setFromUnitVectors(UP, normalAt(terrain, place));
      stand.updateMatrix();
      mesh.setMatrixAt(index, stand.matrix);
    }
    Object.assign(mesh, { count: list.length, visible: list.length > 0 });
    mesh.instanceMatrix.needsUpdate = true;
  };
}

export function createThingViews(stage: Stage): View[] {
  return [
    createKindView(stage, TEAM_START, startBody, false),
    createKindView(stage, METAL_SPOT, metalBody, true),
    createKindView(stage, VENT, ventBody, true),
  ];
}
