import type { PointerTool } from '../../render/pointer-tools';
import type { View } from '../../render/stage';
import { requestRedraw, updateUi, type Store } from '../../store';
import type { PageContext } from '../../ui/page';
import { settleLargeLakesInJobs } from '../model';
import { createRiverSourceTool } from './tools/river-source-tool';
import { createWaterTool } from './tools/water-tool';

/** Any drag counts, whether of a tool or of a slider. */
function followButton(store: Store): void {
  // A release can go unreported, as when a list opens under the pointer, so every move is checked too.
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
    window.addEventListener(type, ({ buttons }) => updateUi(store, { isButtonHeld: (buttons & 1) !== 0 }), true);
}

export function startWaterTools(context: PageContext): { tools: PointerTool[]; views: View[] } {
  followButton(context.store);
  settleLargeLakesInJobs(context);
  // Ctrl and Shift change what a click would do, and so its preview.
  context.keyboard.onHeldChange(() => requestRedraw(context.store));
  const parts = [createWaterTool(context), createRiverSourceTool(context)];
  return { tools: parts.map(({ tool }) => tool), views: parts.map(({ view }) => view) };
}
