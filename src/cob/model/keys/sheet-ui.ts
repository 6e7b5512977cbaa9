// What the dope sheet shows, and the clip that it is about.
import { updateUi, type State, type Store } from '../../../store';
import type { Clip, KeyPlace, PlacedKey } from '../../core';
import { typeInFocus } from '../units';

export interface SheetUi {
  /** Whether the workbench shows the keys in place of the code. */
  readonly isOpen: boolean;
  /** An index into the unit's clips. It may be out of range, so read it through `clipInFocus`. */
  readonly clipIndex: number;
  /** After an undo, some of these may hold no key. */
  readonly selectedKeys: readonly KeyPlace[];
  /** By its foot and its first frame. */
  readonly selectedPin: KeyPlace | null;
  readonly copiedKeys: readonly PlacedKey[];
  readonly showsGhosts: boolean;
}

export const NOTHING_SELECTED = { selectedKeys: [], selectedPin: null } as const;

export const INITIAL_SHEET: SheetUi = {
  ...NOTHING_SELECTED,
  isOpen: false,
  clipIndex: 0,
  copiedKeys: [],
  showsGhosts: true,
};

export function updateSheet(store: Store, changes: Partial<SheetUi>): void {
  updateUi(store, { sheet: { ...store.getState().ui.sheet, ...changes } });
}

export function clipsInFocus(state: Pick<State, 'level' | 'ui'>): readonly Clip[] {
  return typeInFocus(state)?.keys?.clips ?? [];
}

export function clipInFocus(state: Pick<State, 'level' | 'ui'>): Clip | undefined {
  const clips = clipsInFocus(state);
  return clips[state.ui.sheet.clipIndex] ?? clips.at(-1);
}

/** The clip that the dope sheet shows, while it is open. */
export function clipOnSheet(state: Pick<State, 'level' | 'ui'>): Clip | undefined {
  return state.ui.sheet.isOpen ? clipInFocus(state) : undefined;
}
