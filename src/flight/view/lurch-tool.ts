import { clamp } from '../../common/maths';
import { haveSameItems } from '../../common/memo';
import type { Drag, Pointer, PointerTool } from '../../render/pointer-tools';
import { notify, updateUi, type Store } from '../../store';
import { clippedRect, grownRect, nearestVertex, rectBetween, type Rect, type Vertex } from '../../terrain/core';
import { MAX_MEND_CELLS } from '../core';
import { isLurchToolInHand } from '../model';

/** A shorter drag is a click, which takes the ground around it. */
const CLICK_CELLS = 2;
const AROUND_CLICK_CELLS = 8;

function areaBetween(from: Vertex, to: Vertex): Rect {
  const east = clamp(to.column - from.column, -MAX_MEND_CELLS, MAX_MEND_CELLS);
  const north = clamp(to.row - from.row, -MAX_MEND_CELLS, MAX_MEND_CELLS);
  const isClick = Math.max(Math.abs(east), Math.abs(north)) < CLICK_CELLS;
  if (isClick) return grownRect(rectBetween(from.column, from.row, from.column, from.row), AROUND_CLICK_CELLS);
  return rectBetween(
    from.column + Math.min(east, 0),
    from.row + Math.min(north, 0),
    from.column + Math.max(east, 0),
    from.row + Math.max(north, 0),
  );
}

function beginDrag(store: Store, from: Vertex): Drag {
  let to = from;
  return {
    update(pointer: Pointer) {
      const { level, ui } = store.getState();
      const hit = pointer.ground();
      if (hit) to = nearestVertex(level.terrain, hit);
      const mendArea = clippedRect(areaBetween(from, to), level.terrain);
      const isSame = ui.mendArea !== null && haveSameItems(Object.values(ui.mendArea), Object.values(mendArea));
      if (!isSame) updateUi(store, { mendArea, showsLurches: true });
    },
    end() {
      if (Math.max(Math.abs(to.column - from.column), Math.abs(to.row - from.row)) > MAX_MEND_CELLS)
        notify(store, 'info', `An area to mend is at most ${MAX_MEND_CELLS} tiles a side.`);
    },
    cancel: () => updateUi(store, { mendArea: null }),
  };
}

/** Chooses the area to mend. */
export function createLurchTool(store: Store): PointerTool {
  return {
    isInHand: isLurchToolInHand,
    press(pointer) {
      const hit = pointer.ground();
      return hit && beginDrag(store, nearestVertex(store.getState().level.terrain, hit));
    },
  };
}
