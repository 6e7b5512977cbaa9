import type { Pointer, PointerTool } from '../../render/pointer-tools';
import { updateUi, type Store } from '../../store';
import { hasPlaceTool } from '../model';

/** A drag stretches the tape, which stays until a click clears it. */
export function createTapeTool(store: Store): PointerTool {
  return {
    isInHand: (ui) => hasPlaceTool(ui, 'tape'),
    press(press) {
      const from = press.ground();
      const clear = (): void => updateUi(store, { tape: null });
      let last = press.screen;
      clear();
      function update(pointer: Pointer): void {
        const to = pointer.ground();
        if (from && to && !pointer.screen.equals(last)) updateUi(store, { tape: [from, to] });
        last = pointer.screen;
      }
      return { update, cancel: clear };
    },
  };
}
