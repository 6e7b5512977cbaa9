import type { Page } from '../ui/page';
import { addMountPanel } from './panel';
import { addLab } from './panel/lab';
import { ITEM_ROW_COMMANDS } from './panel/lab/item-row';
import './panel/ride.css';
import { addRoadTestCard } from './panel/road-test';
import {
  addLookDrag,
  addRideInput,
  createMountsView,
  createRideMarksView,
  createRideTool,
  createRoadTestView,
} from './view';

export const page: Page = {
  commands: ITEM_ROW_COMMANDS,
  start(context) {
    const { store, stage, keyboard } = context;
    addMountPanel(context);
    addRoadTestCard(context);
    addLab(context);
    addLookDrag(stage.canvas, store);
    return {
      views: [createMountsView(stage), createRideMarksView(stage), createRoadTestView(stage, store)],
      tools: [createRideTool(store)],
      takeInput: addRideInput(store, keyboard),
    };
  },
};
