import { Group, Raycaster, Vector3, type Mesh, type MeshLambertMaterial } from 'three';
import { messageOf } from '../../common/errors';
import { RADIANS_PER_DEGREE, type Point } from '../../common/maths';
import { discard } from '../../render/shapes';
import type { View } from '../../render/stage';
import { dismissNotice, notify, requestRedraw, watch, type State } from '../../store';
import type { PageContext } from '../../ui/page';
import type { Scenery } from '../core';
import { hasScenery } from '../model';

/** A reload waits behind its splash for scenery up to this size. Larger scenery shows its progress in a working page. */
const MAX_AWAITED_BYTES = 2 * 2 ** 20;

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

export function createSceneryView(context: PageContext): SceneryView {
  const { stage, store, loader } = context;
  const holder = new Group();
  const filesIn = ({ level }: State): Scenery['files'] | undefined => level.atmosphere.scenery?.files;
  let loading: Promise<unknown> = Promise.resolve();
  const bytesAtStart = filesIn(store.getState())?.reduce((sum, { bytes }) => sum + bytes.length, 0) ?? 0;
  let isAwaited = bytesAtStart <= MAX_AWAITED_BYTES;
  stage.scene.add(holder);

  loader.onFirstUse('The reader of scenery', hasScenery, async () => {
    const { takeModel } = await import('./load-scenery');
    let reading = new AbortController();
    let noticeId = 0;

    async function show(files: Scenery['files'], signal: AbortSignal): Promise<void> {
      try {
        const model = await takeModel(files, context, signal);
        if (!signal.aborted) holder.add(model);
        requestRedraw(store);
      } catch (error) {
        if (signal.aborted) return;
        const tone = error instanceof DOMException && error.name === 'AbortError' ? 'info' : 'error';
        const text = `${messageOf(error)} The scenery is still in the level, but is not drawn.`;
        noticeId = notify(store, tone, text, { label: 'Try again', run: () => replaceModel(files) });
      }
    }

    function replaceModel(files: Scenery['files'] | undefined): void {
      reading.abort();
      reading = new AbortController();
      if (noticeId) dismissNotice(store, noticeId);
      disposeModels(holder);
      const shown = files && show(files, reading.signal);
      if (shown && isAwaited) loading = shown;
      isAwaited = true;
    }
    watch(store, filesIn, replaceModel);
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
