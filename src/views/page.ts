import type { Page } from '../ui/page';
import { ADD_BOOKMARK, RENAME_BOOKMARK } from './panel/commands';
import { addViewsPanel } from './panel/views-panel';
import './panel/views.css';

export const page: Page = {
  commands: [ADD_BOOKMARK, RENAME_BOOKMARK],
  start(context) {
    addViewsPanel(context);
    return {};
  },
};
