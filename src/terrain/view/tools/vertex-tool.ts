import { clamp } from '../../../common/maths';
import type { PointerTool } from '../../../render/pointer-tools';
import { setParam, updateUi, type Store } from '../../../store';
import { beneathPaths, MAX_HEIGHT_METERS, nearestVertex, placeOfVertex, valueAt } from '../../core';
import { terrainToolInHand } from '../../model';

const CLICK_PIXELS = 4;

/** A click chooses a vertex, for its height to be typed after Enter. A drag moves it up and down with the pointer. */
export function createVertexTool(store: Store): PointerTool {
  return {
    isInHand: (ui) => terrainToolInHand(ui) === 'vertex',
    press(press, gesture) {
      const hit = press.ground();
      const ground = store.getState().level.terrain;
      const vertex = hit ? nearestVertex(ground, hit) : null;
      updateUi(store, { vertex });
      if (!vertex) return undefined;
      const startMeters = valueAt(beneathPaths(ground).heightMeters, vertex.column, vertex.row);
      const metersPerPixel = press.metersPerPixelAt({
        ...placeOfVertex(ground, vertex.column, vertex.row),
        y: startMeters,
      });
      let isDragged = false;
      return {
        ground,
        update({ screen }) {
          isDragged ||= screen.distanceTo(press.screen) > CLICK_PIXELS;
          const meters = clamp(
            startMeters + (press.screen.y - screen.y) * metersPerPixel,
            -MAX_HEIGHT_METERS,
            MAX_HEIGHT_METERS,
          );
          if (isDragged) setParam(store, 'vertex.height', meters, gesture);
        },
      };
    },
  };
}
