// The column of panels on the right.
import GUI from 'lil-gui';
import type { ForPurposes } from '../common/purpose';
import { modeOf, suits, watch, type State, type Store } from '../store';
import { byId } from './dom';
import { showWhile } from './panel';

export const EVERY_MODE = '*';

export interface PanelSpec extends ForPurposes {
  readonly title: string;
  /** Lower ones are higher up. */
  readonly order: number;
  /**
   * The mode that it belongs to, or `EVERY_MODE`. It opens when that mode begins. In any other mode, or without one, it
   * waits as a chip at the foot of the column.
   */
  readonly opensIn?: string;
  /** Whether a card that goes with it is open. It is then the only open panel, or none is, if it is not shown. */
  readonly leadsWhile?: (state: State) => boolean;
  /** Whether it closes for a card that asks for room. */
  readonly givesWay?: boolean;
  /** Without this, it is always in the column. */
  readonly isShown?: (state: State) => boolean;
}

export interface Panels {
  /** An empty panel. */
  add(spec: PanelSpec): GUI;
  /** For a card that is used beside the mode's own panel. Panels that give way are closed while it is open. */
  makeRoomWhile(isCardOpen: (state: State) => boolean): void;
  /** Opens those of the present mode, and closes the others. */
  reset(): void;
}

export function createPanels(store: Store): Panels {
  const column = byId('panels');
  const specs = new Map<GUI, PanelSpec>();
  const cardsNeedingRoom: ((state: State) => boolean)[] = [];

  function leaderIn(state: State): PanelSpec | undefined {
    return [...specs.values()].findLast(({ leadsWhile }) => leadsWhile?.(state));
  }
  function fitToMode(panel: GUI, spec: PanelSpec): void {
    const state = store.getState();
    const belongs = spec.opensIn === EVERY_MODE || spec.opensIn === state.ui.mode;
    const leader = leaderIn(state);
    const isGivingWay = spec.givesWay === true && cardsNeedingRoom.some((isOpen) => isOpen(state));
    panel.open(leader ? spec === leader : belongs && !isGivingWay);
    panel.domElement.classList.toggle('guest', !belongs);
  }
  function reset(): void {
    for (const [panel, spec] of specs) fitToMode(panel, spec);
    column.scrollTop = 0;
    // A `:has()` rule could tell this too, but would restyle every panel at each change to the page.
    column.classList.toggle('away', modeOf(store.getState()).kind === 'away');
  }
  watch(store, ({ ui }) => ui.mode, reset);
  store.subscribe(leaderIn, reset);

  return {
    add(spec) {
      const panel = new GUI({ container: column, title: spec.title, touchStyles: 0 });
      const later = [...specs].filter(([, { order }]) => order > spec.order);
      const [next] = later.toSorted(([, a], [, b]) => a.order - b.order)[0] ?? [];
      next?.domElement.before(panel.domElement);
      specs.set(panel, spec);
      fitToMode(panel, spec);
      // lil-gui's slide needs several frames, and where frames are slow it leaves a panel half open for seconds.
      panel.openAnimated = (isOpen = true) => {
        panel.open(isOpen);
        if (isOpen) panel.domElement.scrollIntoView({ block: 'nearest' });
        return panel;
      };
      showWhile(store, (state) => suits(spec, state.level) && (spec.isShown?.(state) ?? true), [panel.domElement]);
      return panel;
    },
    makeRoomWhile(isCardOpen) {
      cardsNeedingRoom.push(isCardOpen);
      watch(store, isCardOpen, () => {
        for (const [panel, spec] of specs) if (spec.givesWay) fitToMode(panel, spec);
      });
    },
    reset,
  };
}
