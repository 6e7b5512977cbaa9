import type { PointerTool } from '../../render/pointer-tools';
import type { Stage, View } from '../../render/stage';
import type { Store } from '../../store';
import type { Keyboard } from '../../ui/keyboard';
import { createBoxesView } from './boxes';
import { createPlaceMarksView } from './marks';
import { createPropsView } from './props';
import { createScatterTool } from './scatter-tool';
import { createSelectTool } from './select-tool';
import { createTapeTool } from './tape-tool';

export function createPlaceTools(store: Store, keyboard: Keyboard): PointerTool[] {
  return [createSelectTool, createScatterTool, createTapeTool].map((create) => create(store, keyboard));
}

export function createPlacementView(stage: Stage): View {
  const parts = [createPropsView, createBoxesView, createPlaceMarksView].map((create) => create(stage));
  return (frame) => parts.forEach((part) => part(frame));
}
