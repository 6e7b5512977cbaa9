import type { Page } from '../ui/page';
import { SDZ_EXPORT_ID } from './model';
import { askAboutMap } from './panel/export-dialog';
import { addFairnessCard } from './panel/fairness-card';
import { addMovesPanel } from './panel/moves-panel';
import './panel/spring-map.css';
import { shown } from './shown';
import { createMarksView } from './view/marks';
import { createMovesOverlay } from './view/moves-overlay';

export const page: Page = {
  ...shown,
  groundOverlay: createMovesOverlay,
  exportDialogs: { [SDZ_EXPORT_ID]: askAboutMap },
  start(context) {
    addMovesPanel(context);
    addFairnessCard(context);
    return { views: [createMarksView(context.stage)] };
  },
};
