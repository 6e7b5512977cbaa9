import { Group, Raycaster, Vector3, type Mesh, type MeshLambertMaterial } from 'three';
import { messageOf } from '../../common/errors';
import { RADIANS_PER_DEGREE, type Point } from '../../common/maths';
import { discard } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { announceChange, notify, watch, type Store } from '../../store';

export interface SceneryView {
  readonly view: View;
  /** Where a ray first meets it. */
  readonly pick: (origin: Point, direction: Point) => Point | undefined;
  readonly whenLoaded: () => Promise<unknown>;
}

function empty(holder: Group): void {
  holder.traverse((part) => {
    for (const material of [(part as Partial<Mesh>).material ?? []].flat()) {
      const { map, emissiveMap } = material as Partial<MeshLambertMaterial>;
      for (const owned of [map, emissiveMap, material]) owned?.dispose();
    }
  });
  for (const model of [...holder.children]) discard(model);
}

export function createSceneryView({ scene }: Stage, store: Store): SceneryView {
  const holder = new Group();
  let loading: Promise<unknown> = Promise.resolve();
  scene.add(holder);
  watch(
    store,
    ({ level }) => level.atmosphere.scenery?.files,
    (files) => {
      empty(holder);
      if (!files) return;
      loading = import('./load-scenery')
        .then(({ loadScenery }) => loadScenery(files))
        .then(({ model }) => {
          if (store.getState().level.atmosphere.scenery?.files === files) holder.add(model);
          announceChange(store);
        })
        .catch((error: unknown) => notify(store, 'error', messageOf(error)));
    },
  );
  return {
    view({
      level: {
        atmosphere: { scenery },
      },
    }) {
      if (!scenery) return;
      holder.position.set(scenery.x, scenery.y, scenery.z);
      holder.rotation.y = -scenery.headingDegrees * RADIANS_PER_DEGREE;
      holder.scale.setScalar(scenery.metersPerUnit);
    },
    pick: (origin, direction) =>
      new Raycaster(new Vector3().copy(origin), new Vector3().copy(direction)).intersectObject(holder)[0]?.point,
    whenLoaded: () => loading,
  };
}
