import { Group, Raycaster, Vector3, type Mesh, type MeshLambertMaterial } from 'three';
import { RADIANS_PER_DEGREE, type Point } from '../../common/maths';
import { discard } from '../../render/shapes';
import type { View } from '../../render/stage';
import { requestRedraw, showFailure, watch, type State } from '../../store';
import type { PageContext } from '../../ui/page';
import type { Scenery } from '../core';
import { hasScenery } from '../model';

export interface SceneryView {
  readonly view: View;
  /** Where a ray first meets it. */
  readonly pick: (origin: Point, direction: Point) => Point | undefined;
  readonly whenLoaded: () => Promise<unknown>;
}

function disposeModels(holder: Group): void {
  holder.traverse((part) => {
    for (const material of [(part as Partial<Mesh>).material ?? []].flat()) {
      const { map, emissiveMap } = material as Partial<MeshLambertMaterial>;
      for (const resource of [map, emissiveMap, material]) resource?.dispose();
    }
  });
  for (const model of [...holder.children]) discard(model);
}

export function createSceneryView({ stage, store, loader }: PageContext): SceneryView {
  const holder = new Group();
  const filesIn = ({ level }: State): Scenery['files'] | undefined => level.atmosphere.scenery?.files;
  let loading: Promise<unknown> = Promise.resolve();
  stage.scene.add(holder);

  loader.onFirstUse('The reader of scenery', hasScenery, async () => {
    const { loadScenery } = await import('./load-scenery');
    async function show(files: Scenery['files']): Promise<void> {
      const { model } = await loadScenery(files);
      if (filesIn(store.getState()) === files) holder.add(model);
      requestRedraw(store);
    }
    watch(store, filesIn, (files) => {
      disposeModels(holder);
      if (files) loading = show(files).catch((error: unknown) => showFailure(store, error));
    });
  });

  return {
    view({ level }) {
      const { scenery } = level.atmosphere;
      if (!scenery) return;
      holder.position.set(scenery.x, scenery.y, scenery.z);
      holder.rotation.y = -scenery.headingDegrees * RADIANS_PER_DEGREE;
      holder.scale.setScalar(scenery.metersPerUnit);
    },
    pick: (origin, direction) =>
      new Raycaster(new Vector3().copy(origin), new Vector3().copy(direction)).intersectObject(holder)[0]?.point,
    whenLoaded: () => loader.whenLoaded().then(() => loading),
  };
}
