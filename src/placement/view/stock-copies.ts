// Where every tree and rock stands, in flat lists that are quick to go through each frame.
import { yawOf } from '../../render/shapes';
import { changedRects, grownRect, placeOfVertex, sameSize, unionOf, type Terrain } from '../../terrain/core';
import { floorMetersOf, poseOf, PROP_KINDS, variantOf, type Prop, type StockKind } from '../core';
import { COPY_FLOATS } from './stock-materials';

export const NOT_DRAWN = -1;

/** Tells whether the ground may have moved at a place. Undefined if it has moved nowhere. */
function movedGround(before: Terrain | undefined, after: Terrain): ((x: number, z: number) => boolean) | undefined {
  if (before?.cellMeters !== after.cellMeters || !sameSize(before, after)) return () => true;
  const rects = changedRects(before.heightMeters, after.heightMeters);
  if (rects.length === 0) return undefined;
  // A tilted prop goes by the ground a cell away from it.
  const { firstColumn, firstRow, columns, rows } = grownRect(rects.reduce(unionOf), 2);
  const southWest = placeOfVertex(after, firstColumn, firstRow);
  const northEast = placeOfVertex(after, firstColumn + columns, firstRow + rows);
  return (x, z) => x >= southWest.x && x <= northEast.x && z <= southWest.z && z >= northEast.z;
}

export class StockCopies {
  /** For each prop, its kind's place in PROP_KINDS, or NOT_DRAWN. */
  kinds = new Int8Array(0);
  /** COPY_FLOATS for each prop. */
  floats = new Float32Array(0);
  #props: readonly Prop[] = [];
  #terrain: Terrain | undefined;

  /** Rewrites the props that have changed or whose ground has. False if there were none. */
  sync(terrain: Terrain, props: readonly Prop[]): boolean {
    const hasMoved = movedGround(this.#terrain, terrain);
    this.#terrain = terrain;
    if (props === this.#props && !hasMoved) return false;
    const before = this.#props;
    this.#props = props;
    let hasChanged = props.length !== before.length;
    if (hasChanged) this.#resize(props.length);
    for (let index = 0; index < props.length; index++) {
      const at = index * COPY_FLOATS;
      if (props[index] === before[index] && !hasMoved?.(this.floats[at]!, this.floats[at + 2]!)) continue;
      this.#write(index, terrain, props[index]!);
      hasChanged = true;
    }
    return hasChanged;
  }

  #resize(count: number): void {
    const { kinds, floats } = this;
    this.kinds = new Int8Array(count);
    this.kinds.set(kinds.subarray(0, count));
    this.floats = new Float32Array(count * COPY_FLOATS);
    this.floats.set(floats.subarray(0, count * COPY_FLOATS));
  }

  #write(index: number, terrain: Terrain, prop: Prop): void {
    const { x, z, scale, headingDegrees, kind, isHidden, isTilted } = prop;
    const up = isTilted ? poseOf(terrain, prop).yAxis : undefined;
    this.kinds[index] = isHidden ? NOT_DRAWN : PROP_KINDS.indexOf(kind as StockKind);
    this.floats.set(
      [x, floorMetersOf(terrain, prop), z, scale, yawOf(headingDegrees), up?.x ?? 0, up?.z ?? 0, variantOf(prop)],
      index * COPY_FLOATS,
    );
  }
}
