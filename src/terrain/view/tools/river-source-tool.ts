// The River tool's second gesture: one click sets its source, and the river finds its own way.
import type { PointerTool } from '../../../render/pointer-tools';
import { draped } from '../../../render/sketch';
import type { View } from '../../../render/stage';
import { reportFailure, type UiState } from '../../../store';
import type { PageContext } from '../../../ui/page';
import { drainageFrom, isOnPath, riverGroundOf, unlessTooLong, type Drainage } from '../../core';
import { isDrawingPath, terrainToolInHand, traceRiver } from '../../model';
import { WHILE_HOVERING } from './water-tool';

export function createRiverSourceTool(context: PageContext): { tool: PointerTool; view: View } {
  const { store, stage, keyboard } = context;
  let shown: { terrain: unknown; pointer: unknown; drainage: Drainage | undefined } | undefined;

  function isInHand(ui: UiState): boolean {
    if (terrainToolInHand(ui) !== 'river') return false;
    if (ui.isTracingRiver) return true;
    const state = store.getState();
    // Shift on a path branches off it.
    return (
      keyboard.isShiftHeld() && !isDrawingPath(state) && !(ui.pointer && isOnPath(state.level.terrain, ui.pointer))
    );
  }

  const tool: PointerTool = {
    priority: 1,
    isInHand,
    press(pointer, gesture) {
      const source = pointer.ground();
      if (source) reportFailure(store, traceRiver(context, source, gesture));
      return undefined;
    },
  };

  const view: View = ({ level: { terrain }, ui }) => {
    const { pointer } = ui;
    if (!pointer || !isInHand(ui)) {
      shown = undefined;
      return;
    }
    if (shown?.terrain !== terrain || shown.pointer !== pointer) {
      const drainage = unlessTooLong(() => drainageFrom(riverGroundOf(terrain), pointer, WHILE_HOVERING));
      shown = { terrain, pointer, drainage };
    }
    if (shown.drainage) stage.sketch.line(draped(terrain, shown.drainage.places), 'accent dashed');
    stage.sketch.tag(pointer, 'Source');
  };

  return { tool, view };
}
