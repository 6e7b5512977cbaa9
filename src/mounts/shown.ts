import type { Shown } from '../ui/page';
import './panel/touch-stick.css';
import { addLookDrag, addRideInput, createMountsView, createRideMarksView, createRideTool } from './view';

export const shown: Shown = {
  show({ store, stage, keyboard }) {
    addLookDrag(stage.canvas, store);
    return {
      views: [createMountsView(stage), createRideMarksView(stage)],
      tools: [createRideTool(store)],
      takeInput: addRideInput(store, keyboard),
    };
  },
};
