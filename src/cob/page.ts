import type { Page } from '../ui/page';
import { isScriptMode } from './model';
import { addUnitPanel } from './panel';
import { offerUnitList } from './panel/unit-list';
import './panel/workbench.css';
import { shown } from './shown';
import { createBenchMarksView, createBenchTool } from './view';

export const page: Page = {
  ...shown,
  start(context) {
    const { store, stage, loader } = context;
    addUnitPanel(context);
    offerUnitList(context);
    loader.onFirstUse(
      'The workbench',
      ({ ui }) => isScriptMode(ui),
      async () => (await import('./panel/workbench')).addWorkbench(context),
    );
    return {
      views: [createBenchMarksView(stage)],
      tools: [createBenchTool(store)],
    };
  },
};
