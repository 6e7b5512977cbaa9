import { InstancedMesh, MeshLambertMaterial, Object3D, Vector3, type BufferGeometry, type Material } from 'three';
import type { Place } from '../../common/maths';
import { patchMaterial } from '../../render/materials';
import { markAsScenery } from '../../render/scenery';
import type { Stage, View } from '../../render/stage';
import { stanceOf, type Item, type ThingKind } from '../../store';
import { groundAt, type Terrain } from '../../terrain/core';
import { METAL_SPOT, TEAM_START, VENT } from '../model';
import { metalBody, startBody, steamBody, ventBody } from './bodies';

const UP = new Vector3(0, 1, 0);
const LEAN_REACH_METERS = 2.5;

function normalAt(terrain: Terrain, { x, z }: Place): Vector3 {
  const fall = (east: number, south: number): number =>
    groundAt(terrain, { x: x - east, z: z - south }) - groundAt(terrain, { x: x + east, z: z + south });
  return new Vector3(fall(LEAN_REACH_METERS, 0), 2 * LEAN_REACH_METERS, fall(0, LEAN_REACH_METERS)).normalize();
}

function solidMaterialOf({ terrainUniforms }: Stage): Material {
  return patchMaterial(new MeshLambertMaterial({ vertexColors: true }), {
    uniforms: terrainUniforms,
    declarations: '',
    // Their colours tell them apart, so they keep some in the shade.
    fragment: { lights_fragment_end: 'reflectedLight.indirectDiffuse += 0.15 * diffuseColor.rgb;' },
  });
}

/** Each puff fades toward its outline, and the plume toward its top. */
function steamMaterialOf({ terrainUniforms }: Stage): Material {
  return patchMaterial(new MeshLambertMaterial({ transparent: true, depthWrite: false }), {
    uniforms: terrainUniforms,
    declarations: 'varying float vRiseMeters;',
    vertex: { begin_vertex: 'vRiseMeters = position.y;' },
    fragment: {
      lights_fragment_end: /* glsl */ `
        float facing = saturate(dot(normal, geometryViewDir));
        diffuseColor.a = 0.4 * facing * facing * facing * (1.0 - smoothstep(2.0, 10.0, vRiseMeters));
        reflectedLight.indirectDiffuse *= 2.0;`,
    },
  });
}

interface Look {
  readonly kind: ThingKind;
  readonly bodyOf: () => BufferGeometry;
  readonly materialOf: (stage: Stage) => Material;
  /** Whether it lies on a slope, rather than standing upright. */
  readonly leans: boolean;
}

const LOOKS: readonly Look[] = [
  { kind: TEAM_START, bodyOf: startBody, materialOf: solidMaterialOf, leans: false },
  { kind: METAL_SPOT, bodyOf: metalBody, materialOf: solidMaterialOf, leans: true },
  { kind: VENT, bodyOf: ventBody, materialOf: solidMaterialOf, leans: true },
  { kind: VENT, bodyOf: steamBody, materialOf: steamMaterialOf, leans: false },
];

/** The mesh is made when the first of its kind appears, since most levels have none. */
function createLookView(stage: Stage, { kind, bodyOf, materialOf, leans }: Look): View {
  const stand = new Object3D();
  let mesh: InstancedMesh | undefined;
  let shown: { list: readonly Item[]; terrain: Terrain } | undefined;

  function createMesh(): InstancedMesh {
    const material = materialOf(stage);
    const made = new InstancedMesh(bodyOf(), material, kind.limit);
    markAsScenery(made);
    stage.scene.add(made);
    // Steam is drawn after the water.
    return Object.assign(made, {
      castShadow: !material.transparent,
      frustumCulled: false,
      renderOrder: material.transparent ? 5 : 0,
    });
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
  return LOOKS.map((look) => createLookView(stage, look));
}
