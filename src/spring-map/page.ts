import type { Page } from '../ui/page';
import { addFairnessCard } from './panel/fairness-card';
import { addMovesPanel } from './panel/moves-panel';
import './panel/spring-map.css';
import { shown } from './shown';
import { createMarksView } from './view/marks';
import { createMovesOverlay } from './view/moves-overlay';

export const page: Page = {
  ...shown,
  groundOverlay: createMovesOverlay,
  start(context) {
    addMovesPanel(context);
    addFairnessCard(context);
    return { views: [createMarksView(context.stage)] };
  },
};
