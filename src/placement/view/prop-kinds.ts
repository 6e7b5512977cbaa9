// Keeps what draws each piece of the kit and each model, from when a level first has a copy of it until its model is gone.
import type { IUniform, Object3D } from 'three';
import { messageOf } from '../../common/errors';
import { notify, requestRedraw, type Store } from '../../store';
import { modelOf, type ModelContent, type Placement, type PropKind, type PropModel } from '../core';
import { BUILT_IN_FINISH, disposeFinishes, loadFinishes, plainFinishOf, type Finish } from '../looks/finishes';
import { builtInPieces, modelPieces } from '../looks/geometry';
import { PropBatch } from './prop-batch';
import { createPropMaterial, type PropMaterial } from './prop-materials';

interface Drawing {
  /** By DETAIL. Empty while a model's materials are loading. */
  batches: PropBatch[];
  finishes: readonly Finish[];
}

export interface PropKinds {
  /** By DETAIL. A model's are empty until its materials have loaded. */
  batchesOf(placement: Placement, kind: PropKind): readonly PropBatch[];
  allBatches(): PropBatch[];
  /** Frees what belonged to models that the level no longer has. */
  keepOnly(models: readonly PropModel[]): void;
  whenLoaded(): Promise<unknown>;
}

export function createPropKinds(
  store: Store,
  parent: Object3D,
  uniforms: Record<string, IUniform>,
  onLoaded: () => void,
): PropKinds {
  const drawings = new Map<PropKind | ModelContent, Drawing>();
  let loading: Promise<unknown> = Promise.resolve();

  function builtInDrawing(kind: PropKind): Drawing {
    const material = (): PropMaterial => createPropMaterial(uniforms, BUILT_IN_FINISH);
    return { batches: [new PropBatch(parent, builtInPieces(kind), material)], finishes: [] };
  }

  async function load({ name, content }: PropModel, drawing: Drawing): Promise<void> {
    const finishes = await loadFinishes(content).catch((error: unknown): Finish[] => {
      notify(store, 'warning', `${name} is drawn plain, since its materials did not load. ${messageOf(error)}`);
      return [];
    });
    if (drawings.get(content) !== drawing) return;
    const material = (index: number): PropMaterial =>
      createPropMaterial(uniforms, finishes[index] ?? plainFinishOf(content));
    const { whole, coarse } = modelPieces(content);
    drawing.finishes = finishes;
    drawing.batches = [whole, coarse].map((pieces) => new PropBatch(parent, pieces, material));
    onLoaded();
    requestRedraw(store);
  }

  function modelDrawing(model: PropModel): Drawing {
    const drawing: Drawing = { batches: [], finishes: [] };
    // Its value is dropped, so that the chain holds on to nothing.
    loading = Promise.all([loading, load(model, drawing)]).then(() => undefined);
    return drawing;
  }

  return {
    batchesOf(placement, kind) {
      const model = modelOf(placement, kind);
      const key = model?.content ?? kind;
      if (!drawings.has(key)) drawings.set(key, model ? modelDrawing(model) : builtInDrawing(kind));
      return drawings.get(key)!.batches;
    },
    allBatches: () => [...drawings.values()].flatMap(({ batches }) => batches),
    keepOnly(models) {
      for (const [key, { batches, finishes }] of drawings) {
        if (typeof key === 'string' || models.some(({ content }) => content === key)) continue;
        for (const batch of batches) batch.dispose();
        disposeFinishes(finishes);
        drawings.delete(key);
      }
    },
    whenLoaded: () => loading,
  };
}
