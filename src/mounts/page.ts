import type { Page } from '../ui/page';
import { addMountPanel } from './panel';
import { addLab } from './panel/lab';
import { ITEM_ROW_COMMANDS } from './panel/lab/item-row';
import './panel/ride.css';
import { addRoadTestCard } from './panel/road-test';
import { shown } from './shown';
import { createRoadTestView } from './view';

export const page: Page = {
  ...shown,
  commands: ITEM_ROW_COMMANDS,
  start(context) {
    addMountPanel(context);
    addRoadTestCard(context);
    addLab(context);
    return { views: [createRoadTestView(context.stage, context.store)] };
  },
};
