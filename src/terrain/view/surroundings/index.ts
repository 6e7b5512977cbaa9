// Land around the level, out to the horizon. It is only drawn: nothing picks it, rides on it or exports it.
import { BufferAttribute, BufferGeometry, Mesh, Sphere, type IUniform } from 'three';
import { haveSameItems } from '../../../common/memo';
import { setFeatures } from '../../../render/materials';
import { markAsScenery } from '../../../render/scenery';
import type { Stage, View } from '../../../render/stage';
import { isLayingOut, type Quality } from '../../../store';
import type { Terrain } from '../../core';
import { featuresOf } from '../features';
import { edgeHeightsOf, planLand, raiseLand, type LandPlan } from './land';
import { createLandMaterial } from './material';
import type { Fineness } from './rings';

export const FINENESS: Readonly<Record<Quality, Fineness>> = {
  low: { edgeSteps: 64, farStep: 0.1 },
  medium: { edgeSteps: 512, farStep: 0.035 },
  high: { edgeSteps: 1024, farStep: 0.02 },
};

function geometryOf(terrain: Terrain, plan: LandPlan, edgeHeights: readonly number[]): BufferGeometry {
  const { positions, lookMeters, convexities } = raiseLand(terrain, plan, edgeHeights);
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('lookMeters', new BufferAttribute(lookMeters, 1))
    .setAttribute('convexity', new BufferAttribute(convexities, 1));
  // The skirt, whose faces come first, only fills gaps along the edge. It is shaded like the land above it.
  geometry.setIndex(new BufferAttribute(plan.indices.subarray(6 * plan.edgeCount), 1)).computeVertexNormals();
  geometry.getAttribute('normal').array.copyWithin(0, 3 * plan.edgeCount, 6 * plan.edgeCount);
  geometry.boundingSphere = new Sphere();
  return geometry.setIndex(new BufferAttribute(plan.indices, 1));
}

export function createSurroundingsView({ scene }: Stage, uniforms: Record<string, IUniform>): View {
  const marksBorder = { value: 0 };
  const material = createLandMaterial({ ...uniforms, marksBorder });
  // After the ground, which hides much of it.
  const mesh = Object.assign(new Mesh(new BufferGeometry(), material), { frustumCulled: false, renderOrder: 6 });
  markAsScenery(mesh);
  scene.add(mesh);
  let planned: { readonly key: unknown[]; readonly plan: LandPlan } | undefined;
  let shownTerrain: Terrain | undefined;
  let raisedFor: unknown[] = [];

  return (frame) => {
    const { terrain } = frame.level;
    const { columns, rows, cellMeters, seaMeters, shading } = terrain;
    marksBorder.value = Number(isLayingOut(frame) && !frame.isStill);
    setFeatures(material, { ...featuresOf(terrain), ROADS: false, LOOK_AT_VERTEX: frame.quality === 'low' });

    const key = [columns, rows, cellMeters, frame.quality];
    if (!planned || !haveSameItems(key, planned.key))
      planned = { key, plan: planLand(terrain, FINENESS[frame.quality]) };
    else if (terrain === shownTerrain) return;
    shownTerrain = terrain;
    const edgeHeights = edgeHeightsOf(terrain, planned.plan);
    const wanted = [planned, seaMeters, shading, ...edgeHeights];
    if (haveSameItems(wanted, raisedFor)) return;
    raisedFor = wanted;
    mesh.geometry.dispose();
    mesh.geometry = geometryOf(terrain, planned.plan, edgeHeights);
  };
}
