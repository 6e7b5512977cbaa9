// Land around the level, out to the horizon. It is only drawn: nothing picks it, rides on it or exports it.
import { BufferGeometry, Mesh, type IUniform } from 'three';
import { haveSameItems } from '../../../common/memo';
import { setFeatures } from '../../../render/materials';
import { markAsScenery } from '../../../render/scenery';
import type { Stage, View } from '../../../render/stage';
import { isLayingOut, type Quality } from '../../../store';
import { DRY_METERS, type Terrain } from '../../core';
import { featuresOf } from '../features';
import { landGeometryOf, seaGeometryOf } from './geometry';
import { edgeHeightsOf, planLand, raiseLand, type LandPlan } from './land';
import { createLandMaterial } from './material';
import type { Fineness } from './rings';

export const FINENESS: Readonly<Record<Quality, Fineness>> = {
  low: { edgeSteps: 64, farStep: 0.1 },
  medium: { edgeSteps: 512, farStep: 0.035 },
  high: { edgeSteps: 1024, farStep: 0.02 },
};

export interface Surroundings {
  readonly view: View;
  /** The sea beyond the edge, with a `seaDepth` at each vertex. The water's view gives it its material. */
  readonly sea: Mesh;
  /** What BEYOND_EDGE_GLSL declares. */
  readonly uniforms: Record<string, IUniform>;
}

export function createSurroundings({ scene }: Stage, uniforms: Record<string, IUniform>): Surroundings {
  const marksBorder = { value: 0 };
  const material = createLandMaterial({ ...uniforms, marksBorder });
  // After the ground, which hides much of it.
  const mesh = Object.assign(new Mesh(new BufferGeometry(), material), { frustumCulled: false, renderOrder: 6 });
  markAsScenery(mesh);
  const sea = Object.assign(new Mesh(), { frustumCulled: false, visible: false });
  // On Low its waves stand still, since it may fill most of the view.
  markAsScenery(sea);
  scene.add(mesh, sea);
  let planned: { readonly key: unknown[]; readonly plan: LandPlan } | undefined;
  let shownTerrain: Terrain | undefined;
  let raisedFor: unknown[] = [];

  const view: View = (frame) => {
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
    sea.geometry.dispose();
    const land = raiseLand(terrain, planned.plan, edgeHeights);
    mesh.geometry = landGeometryOf(planned.plan, land, seaMeters);
    sea.visible = seaMeters !== DRY_METERS;
    if (sea.visible) sea.geometry = seaGeometryOf(planned.plan, land, seaMeters);
  };
  return { view, sea, uniforms: { marksBorder } };
}
