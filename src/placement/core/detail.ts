// Which props are drawn whole, which coarse and which not at all, so that no scatter of a heavy model can hang the page.
import { distanceBetween, type Place } from '../../common/maths';
import { reachOf } from './footprint';
import { MAX_PROPS, type Placement, type Prop, type PropKind } from './placement';
import { isStockKind, modelOf, shapeOf } from './shapes';

export const DETAIL = { whole: 0, coarse: 1, none: 2 } as const;

/** In triangles. Trees and rocks do not count, since they have levels of detail and a budget of their own. */
export interface DetailBudget {
  /** For whole copies of the models that have a coarse form. */
  readonly whole: number;
  /** For all the rest. */
  readonly coarse: number;
}

export interface Details {
  /** One of DETAIL for each prop. Trees and rocks count as whole. */
  readonly byProp: Uint8Array;
  /** Whether any prop gets less than its whole shape, so that it matters where the camera is. */
  readonly isRationed: boolean;
  readonly leftOutCount: number;
}

interface Cost {
  readonly whole: number;
  /** Undefined for a kind that has no coarse form. */
  readonly coarse: number | undefined;
  readonly sizeMeters: number;
  isSeen: boolean;
}

/** Distances are compared in steps of this share of a prop's size. */
const RANKS_PER_SIZE = 16;

function costOf(placement: Placement, kind: PropKind): Cost {
  const { indices, max } = shapeOf(placement, kind);
  const coarse = (modelOf(placement, kind)?.content.coarseIndices.length ?? 0) / 3 || undefined;
  return {
    whole: indices.length / 3,
    coarse,
    sizeMeters: Math.max(reachOf(placement, { kind, scale: 1 }), max.y),
    isSeen: false,
  };
}

/** Those that look largest from the camera are served first. The nearest copy of each kind is always whole. */
export function detailsOf(placement: Placement, props: readonly Prop[], camera: Place, budget: DetailBudget): Details {
  const byProp = new Uint8Array(props.length);
  const costs = new Map<PropKind, Cost>();
  // A rank and an index share one number, since a typed array sorts many times faster than a list of objects.
  const indexSpan = Math.max(props.length, MAX_PROPS);
  const keys: number[] = [];
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]!;
    if (prop.isHidden) byProp[index] = DETAIL.none;
    if (prop.isHidden || isStockKind(prop.kind)) continue;
    if (!costs.has(prop.kind)) costs.set(prop.kind, costOf(placement, prop.kind));
    const sizes = distanceBetween(camera, prop) / (prop.scale * costs.get(prop.kind)!.sizeMeters);
    keys.push(Math.floor(Math.min(RANKS_PER_SIZE * sizes, 2 ** 30)) * indexSpan + index);
  }

  const left = { ...budget };
  let isRationed = false;
  let leftOutCount = 0;
  for (const key of Float64Array.from(keys).sort()) {
    const index = key % indexSpan;
    const cost = costs.get(props[index]!.kind)!;
    const least = cost.coarse ?? cost.whole;
    if (!cost.isSeen) cost.isSeen = true;
    else if (cost.coarse !== undefined && cost.whole <= left.whole) left.whole -= cost.whole;
    else if (least <= left.coarse) {
      left.coarse -= least;
      if (cost.coarse !== undefined) byProp[index] = DETAIL.coarse;
    } else {
      byProp[index] = DETAIL.none;
      leftOutCount++;
    }
    isRationed ||= byProp[index] !== DETAIL.whole;
  }
  return { byProp, isRationed, leftOutCount };
}
