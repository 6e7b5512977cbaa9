import type { PointerTool } from '../render/pointer-tools';
import type { View } from '../render/stage';
import type { Page, PageContext } from '../ui/page';
import { clipOnSheet, isScriptMode } from './model';
import { addUnitPanel } from './panel';
import { KEYS_FROM_GLTF } from './panel/keys/from-gltf';
import { offerUnitList } from './panel/unit-list';
import './panel/workbench.css';
import { shown } from './shown';
import { createBenchMarksView, createBenchTool } from './view';

/** The view and the tool of Keys, which do nothing until it has been opened and has loaded. */
function addKeys(context: PageContext): { view: View; tool: PointerTool } {
  const { store, stage, loader } = context;
  let loaded: { view: View; press: PointerTool['press'] } | undefined;
  async function load(): Promise<void> {
    const [panel, view] = await Promise.all([import('./panel/keys'), import('./view/keys')]);
    panel.addKeysCard(context);
    loaded = { view: view.createKeysView(stage), press: view.createKeysTool(store) };
  }
  loader.onFirstUse('Keys', ({ ui }) => ui.sheet.isOpen, load);
  return {
    view: (frame) => loaded?.view(frame),
    tool: {
      priority: 1,
      isInHand: (ui) => isScriptMode(ui) && clipOnSheet(store.getState()) !== undefined,
      press: (pointer, gesture) => loaded?.press(pointer, gesture),
    },
  };
}

export const page: Page = {
  ...shown,
  commands: [KEYS_FROM_GLTF],
  start(context) {
    const { store, stage, loader } = context;
    addUnitPanel(context);
    offerUnitList(context);
    loader.onFirstUse(
      'The workbench',
      ({ ui }) => isScriptMode(ui),
      async () => (await import('./panel/workbench')).addWorkbench(context),
    );
    const keys = addKeys(context);
    return {
      views: [createBenchMarksView(stage), keys.view],
      tools: [createBenchTool(store), keys.tool],
    };
  },
};
