// The atmosphere's parts of the store's state.
import { editPart, updateUi, type Gesture, type State, type Store } from '../../store';
import { changedAtmosphere, type Atmosphere, type ConsoleMessage, type Look, type Run, type Span } from '../core';

declare module '../../store/state' {
  interface Level {
    readonly atmosphere: Atmosphere;
  }
  interface Sim {
    /** The run of the level's BSL, and of the console's. */
    atmosphere: Run;
  }
  interface UiState {
    readonly atmosphere: AtmosphereUi;
  }
}

export type AtmosphereTab = 'ruler' | 'console' | 'scripts' | 'timeline' | 'copy';

export interface AtmosphereUi {
  readonly tab: AtmosphereTab | 'none';
  /** The plane that the next click on the ground places. */
  readonly placing: 'start' | 'end' | null;
  readonly showsPlanes: boolean;
  readonly showsFigures: boolean;
  readonly showsGuides: boolean;
  readonly isOutside: boolean;
  /** How much of the frustum the view from outside takes in. */
  readonly outsideMeters: number;
  /** Where a transition starts from. */
  readonly keptLook: Look | null;
  readonly transitionFrames: number;
  /** The key of the preset that was last chosen. */
  readonly preset: string;
  /** The script that was last chosen for the editor. */
  readonly fileName: string;
  readonly log: readonly ConsoleMessage[];
  /** A new symbol asks the console to take the focus. */
  readonly focusRequest: symbol | null;
  /** A new object asks the editor to scroll to this place. */
  readonly revealRequest: { readonly at: Span; readonly takesFocus: boolean } | null;
}

export const INITIAL_ATMOSPHERE_UI: AtmosphereUi = {
  tab: 'none',
  placing: null,
  showsPlanes: false,
  showsFigures: false,
  showsGuides: false,
  isOutside: false,
  outsideMeters: 100,
  keptLook: null,
  transitionFrames: 60,
  preset: '',
  fileName: '',
  log: [],
  focusRequest: null,
  revealRequest: null,
};

export function updateAtmosphereUi(store: Store, changes: Partial<AtmosphereUi>): void {
  updateUi(store, { atmosphere: { ...store.getState().ui.atmosphere, ...changes } });
}

/** One undo step called `name`. */
export function editAtmosphere(store: Store, name: string, changes: Partial<Atmosphere>, gesture?: Gesture): void {
  editPart(store, name, 'atmosphere', (atmosphere) => changedAtmosphere(atmosphere, changes), gesture);
}

export function withAtmosphere(state: State, changes: Partial<Atmosphere>): State {
  const atmosphere = changedAtmosphere(state.level.atmosphere, changes);
  return atmosphere === state.level.atmosphere ? state : { ...state, level: { ...state.level, atmosphere } };
}
