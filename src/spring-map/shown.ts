import type { Shown } from '../ui/page';
import { createThingViews } from './view/things';

export const shown: Shown = {
  show: ({ stage }) => ({ views: createThingViews(stage) }),
};
