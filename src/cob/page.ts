import type { Page } from '../ui/page';
import { isScriptMode } from './model';
import { addUnitPanel } from './panel';
import { offerUnitList } from './panel/unit-list';
import './panel/workbench.css';
import { createBenchMarksView, createBenchTool, createBodiesView, createSkins } from './view';

export const page: Page = {
  start(context) {
    const { store, stage, loader, runJob } = context;
    const skins = createSkins(store, runJob);
    addUnitPanel(context);
    offerUnitList(context);
    loader.onFirstUse(
      'The workbench',
      ({ ui }) => isScriptMode(ui),
      async () => (await import('./panel/workbench')).addWorkbench(context),
    );
    return {
      views: [createBodiesView(stage, skins), createBenchMarksView(stage)],
      tools: [createBenchTool(store)],
      whenDrawable: skins.whenLoaded,
    };
  },
};
