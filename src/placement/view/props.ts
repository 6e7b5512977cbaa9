// Draws every prop, instanced: trees, rocks, the kit and the user's models.
import { distanceBetween, type Place } from '../../common/maths';
import { counted } from '../../common/text';
import type { Stage, View } from '../../render/stage';
import { cameraOf, dismissNotice, notify, type Quality, type Store } from '../../store';
import {
  detailsOf,
  isStockKind,
  modelOf,
  standingProps,
  type DetailBudget,
  type Placement,
  type Prop,
  type PropKind,
} from '../core';
import type { PropBatch } from './prop-batch';
import { createPropKinds } from './prop-kinds';
import { createSight } from './sight-fade';
import { createStockView, type StockStage } from './stock';

export const DETAIL_BUDGETS: Readonly<Record<Quality, DetailBudget>> = {
  low: { whole: 200_000, coarse: 2_000_000 },
  medium: { whole: 2_000_000, coarse: 8_000_000 },
  high: { whole: 6_000_000, coarse: 20_000_000 },
};
/** Where detail is rationed, it is shared out anew each time that the camera has moved this far. */
const RESHARE_METERS = 15;

export interface PropsView {
  readonly view: View;
  /** Settles once the materials of every model that the level has copies of have loaded. */
  readonly whenLoaded: () => Promise<unknown>;
}

/** Where each prop's instance is. */
interface Layout {
  props: readonly Prop[];
  readonly models: Placement['models'];
  readonly quality: Quality;
  /** Where the camera was, if that decided any prop's detail. */
  readonly camera: Place | undefined;
  /** By the index of the prop. A tree, a rock and one that is not drawn have no batch. */
  readonly batches: readonly (PropBatch | undefined)[];
  readonly slots: Uint32Array;
}

/** Rewrites the instances of the props that have changed. False if that is not enough, as when one has been added. */
function updateInPlace(layout: Layout, props: readonly Prop[]): boolean {
  if (props === layout.props) return true;
  if (props.length !== layout.props.length) return false;
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]!;
    const shown = layout.props[index]!;
    if (prop === shown) continue;
    if (prop.kind !== shown.kind || prop.isHidden !== shown.isHidden) return false;
    layout.batches[index]?.set(layout.slots[index]!, prop);
  }
  layout.props = props;
  return true;
}

export function createPropsView(store: Store, stage: StockStage & Pick<Stage, 'terrainUniforms'>): PropsView {
  const sight = createSight();
  const uniforms = { ...stage.terrainUniforms, ...sight.uniforms };
  const showStock = createStockView(stage, uniforms);
  let layout: Layout | undefined;
  let noticeId = 0;
  const kinds = createPropKinds(store, stage.scene, uniforms, () => (layout = undefined));

  function reportLeftOut(count: number): void {
    if (count > 0 && noticeId === 0) {
      const text = `The props have too many triangles to draw at once, so the farthest are left out of the picture: ${counted(count, 'prop')} from here.`;
      noticeId = notify(store, 'warning', text);
    } else if (count === 0 && noticeId !== 0) {
      dismissNotice(store, noticeId);
      noticeId = 0;
    }
  }

  function layOut(placement: Placement, props: readonly Prop[], camera: Place, quality: Quality): Layout {
    kinds.keepOnly(placement.models);
    const details = detailsOf(placement, props, camera, DETAIL_BUDGETS[quality]);
    const batchesByKind = new Map<PropKind, readonly PropBatch[]>();
    const filled = new Map<PropBatch, { count: number; readonly kind: PropKind }>();
    const slots = new Uint32Array(props.length);
    const batches = props.map(({ kind }, index) => {
      if (isStockKind(kind)) return undefined;
      if (!batchesByKind.has(kind)) batchesByKind.set(kind, kinds.batchesOf(placement, kind));
      const batch = batchesByKind.get(kind)![details.byProp[index]!];
      if (!batch) return undefined;
      if (!filled.has(batch)) filled.set(batch, { count: 0, kind });
      slots[index] = filled.get(batch)!.count++;
      return batch;
    });
    for (const batch of kinds.allBatches()) {
      const { count = 0, kind = '' } = filled.get(batch) ?? {};
      batch.reset(count, modelOf(placement, kind)?.metersPerUnit ?? 1);
    }
    props.forEach((prop, index) => batches[index]?.set(slots[index]!, prop));
    reportLeftOut(details.leftOutCount);
    return {
      props,
      models: placement.models,
      quality,
      camera: details.isRationed ? camera : undefined,
      batches,
      slots,
    };
  }

  return {
    view(frame) {
      const { placement } = frame.level;
      const props = standingProps(frame.level);
      const camera = cameraOf(frame);
      const fades = sight.sync(frame);
      showStock(frame, props, fades);

      const holds = ({ models, quality, camera: sharedFrom }: Layout): boolean =>
        models === placement.models &&
        quality === frame.quality &&
        (!sharedFrom || distanceBetween(sharedFrom, camera) < RESHARE_METERS);
      if (!(layout && holds(layout) && updateInPlace(layout, props)))
        layout = layOut(placement, props, { ...camera }, frame.quality);
      for (const batch of kinds.allBatches()) {
        batch.upload();
        batch.chooseFeatures(fades);
      }
    },
    whenLoaded() {
      const { level } = store.getState();
      for (const kind of new Set(standingProps(level).map((prop) => prop.kind)))
        if (!isStockKind(kind)) kinds.batchesOf(level.placement, kind);
      return kinds.whenLoaded();
    },
  };
}
