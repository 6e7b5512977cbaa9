// The column of panels on the right.
import GUI from 'lil-gui';
import { watch, type State, type Store } from '../store';
import { byId } from './dom';
import { showWhile } from './panel';

export interface PanelSpec {
  readonly title: string;
  /** Lower ones are higher up. */
  readonly order: number;
  /** It opens when this mode begins, and closes when another does. */
  readonly opensIn?: string;
  /** Without this, it is always in the column. */
  readonly isShown?: (state: State) => boolean;
}

export interface Panels {
  /** An empty panel. */
  add(spec: PanelSpec): GUI;
  /** Closes the other panels, so that this one is in view. */
  openAlone(panel: GUI): void;
  /** Opens those of the present mode, and closes the others. */
  reset(): void;
}

export function createPanels(store: Store): Panels {
  const column = byId('panels');
  const specs = new Map<GUI, PanelSpec>();

  function reset(): void {
    for (const [panel, { opensIn }] of specs) panel.open(opensIn === store.getState().ui.mode);
    column.scrollTop = 0;
  }
  watch(store, ({ ui }) => ui.mode, reset);

  return {
    add(spec) {
      const panel = new GUI({ container: column, title: spec.title, touchStyles: 0 });
      const later = [...specs].filter(([, { order }]) => order > spec.order);
      const [next] = later.toSorted(([, a], [, b]) => a.order - b.order)[0] ?? [];
      next?.domElement.before(panel.domElement);
      specs.set(panel, spec);
      panel.open(spec.opensIn === store.getState().ui.mode);
      // lil-gui's slide needs several frames, and where frames are slow it leaves a panel half open for seconds.
      panel.openAnimated = (isOpen = true) => {
        panel.open(isOpen);
        if (isOpen) panel.domElement.scrollIntoView({ block: 'nearest' });
        return panel;
      };
      if (spec.isShown) showWhile(store, spec.isShown, [panel.domElement]);
      return panel;
    },
    openAlone(panel) {
      for (const other of specs.keys()) other.open(other === panel);
      panel.domElement.scrollIntoView({ block: 'start' });
    },
    reset,
  };
}
