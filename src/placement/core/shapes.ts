// The shape of every kind of prop, for whatever must know it without drawing it.
import { length, type Point } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { KIT, KIT_KINDS, kitGeometryOf, type KitGeometry, type KitKind } from './kit';
import { sizeMetersOf, type ModelContent, type PropModel } from './models/model';
import { PROP_KINDS, type Placement, type PropKind, type StockKind } from './placement';
import { STOCK, stockMeshOf } from './stock';

/** In metres at scale 1. It faces +z, and its origin is on the floor. */
export interface PropShape {
  readonly name: string;
  /** The corners of its bounding box. */
  readonly min: Point;
  readonly max: Point;
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
}

type Models = Pick<Placement, 'models'>;

/** The kinds that every level has. */
const BUILT_IN_KINDS: readonly PropKind[] = [...PROP_KINDS, ...KIT_KINDS];

export function isStockKind(kind: PropKind): kind is StockKind {
  return (PROP_KINDS as readonly string[]).includes(kind);
}

export function modelOf({ models }: Models, kind: PropKind): PropModel | undefined {
  return models.find(({ id }) => id === kind);
}

export function kindsIn({ models }: Models): PropKind[] {
  return [...BUILT_IN_KINDS, ...models.map(({ id }) => id)];
}

export function hasKind(placement: Models, kind: PropKind): boolean {
  return BUILT_IN_KINDS.includes(kind) || modelOf(placement, kind) !== undefined;
}

/** Of a piece of the kit, or of the first variant of a tree or the rock. */
export function builtInGeometryOf(kind: PropKind): KitGeometry {
  return isStockKind(kind) ? stockMeshOf(kind, 0, 0) : kitGeometryOf(kind as KitKind);
}

function stockShapeOf(kind: StockKind): PropShape {
  const { name, min, max } = STOCK[kind];
  return {
    name,
    min,
    max,
    // Most callers want the bounds alone.
    get positions() {
      return builtInGeometryOf(kind).positions;
    },
    get indices() {
      return builtInGeometryOf(kind).indices;
    },
  };
}

function builtInShapeOf(kind: PropKind): PropShape {
  if (isStockKind(kind)) return stockShapeOf(kind);
  const { positions, indices } = builtInGeometryOf(kind);
  function corner(pick: (a: number, b: number) => number): Point {
    const along = (axis: number): number => positions.filter((_, at) => at % 3 === axis).reduce((a, b) => pick(a, b));
    return { x: along(0), y: along(1), z: along(2) };
  }
  return { name: KIT[kind as KitKind].name, positions, indices, min: corner(Math.min), max: corner(Math.max) };
}

/** Each is built when it is first asked for. */
const BUILT_IN = new Map(BUILT_IN_KINDS.map((kind) => [kind, { kind }]));
const keptShapeOf = memoByIdentity(({ kind }: { readonly kind: PropKind }) => builtInShapeOf(kind));

/** A content's latest shape alone is kept, since the history holds a model for every scale that was tried. */
const latestShapeOf = memoByIdentity<ModelContent, { metersPerUnit?: number; shape?: PropShape }>(() => ({}));

function modelShapeOf(model: PropModel): PropShape {
  const { name, content, metersPerUnit } = model;
  const latest = latestShapeOf(content);
  if (latest.shape?.name === name && latest.metersPerUnit === metersPerUnit) return latest.shape;
  const { x, y, z } = sizeMetersOf(model);
  let positions = metersPerUnit === 1 ? content.positions : undefined;
  latest.metersPerUnit = metersPerUnit;
  latest.shape = {
    name,
    min: { x: -x / 2, y: 0, z: -z / 2 },
    max: { x: x / 2, y, z: z / 2 },
    indices: content.indices,
    // Most callers want the bounds alone, and a model may have millions of vertices.
    get positions() {
      positions ??= content.positions.map((units) => units * metersPerUnit);
      return positions;
    },
  };
  return latest.shape;
}

/** The same as its shape's name, without building that. */
export function nameOfKind(placement: Models, kind: PropKind): string {
  return KIT_KINDS.includes(kind as KitKind) ? KIT[kind as KitKind].name : shapeOf(placement, kind).name;
}

/** A kind that the level does not have has the rock's shape. */
export function shapeOf(placement: Models, kind: PropKind): PropShape {
  const builtIn = BUILT_IN.get(kind);
  const model = builtIn ? undefined : modelOf(placement, kind);
  return model ? modelShapeOf(model) : keptShapeOf(builtIn ?? BUILT_IN.get('rock')!);
}

/** Of a sphere about the shape's origin that holds all of it. */
export function radiusOf({ min, max }: PropShape): number {
  return length(Math.max(-min.x, max.x), Math.max(-min.y, max.y), Math.max(-min.z, max.z));
}
