import { TreePine } from 'lucide';
import { EXAMPLE_LABELS, type ExampleName, type Store } from '../store';
import { button, menuButton } from './dom';
import { reportFailure } from './notices';
import { openPanelsOf } from './panel';

export function createExamplesMenu(store: Store): HTMLElement {
  async function open(name: ExampleName): Promise<void> {
    const { showExample } = await import('../store/example/examples');
    openPanelsOf(store.getState().ui.mode);
    showExample(store, name);
  }
  return menuButton(
    { label: 'Examples', help: 'An example level for each mechanic', icon: TreePine },
    ...(Object.keys(EXAMPLE_LABELS) as ExampleName[]).map((name) =>
      button({
        label: EXAMPLE_LABELS[name],
        help: 'Your own level stays under Recent levels, and Undo brings it back',
        run: () => reportFailure(store, open(name)),
      }),
    ),
  );
}
