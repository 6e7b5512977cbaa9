// A mode decides what the mouse and keys do. The store knows modes only by their descriptions.
import type { IconNode } from 'lucide';
import type { CameraPose } from '../common/camera';
import type { Place, Point } from '../common/maths';
import type { ForPurposes } from '../common/purpose';
import type { State, UiState } from './state';
import { updateUi, type Store } from './store';

export interface Mode {
  readonly id: string;
  readonly label: string;
  readonly help: string;
  /** Other words by which Ctrl+K finds it, with spaces between. */
  readonly keywords?: string;
  readonly icon: IconNode;
  /** Lower ones come first on the toolbar. */
  readonly order: number;
  /**
   * - `layout`: the editor's camera, with the aids for laying out ground and things.
   * - `closeUp`: the editor's camera on one subject. Showing a whole new level leaves it.
   * - `play`: the level through a camera of its own.
   * - `away`: a scene of its own, in place of the level.
   */
  readonly kind: 'layout' | 'closeUp' | 'play' | 'away';
  /** These enter it from the other modes that have the editor's camera. */
  readonly keys?: readonly string[];
  /** What the status line says while it has no figures. Without one, it says that of the mode to return to. */
  readonly invitation?: string;
  /** The parameter that names the tool in hand, for a mode that has tools. */
  readonly toolParamId?: string;
  /** Whether every kind of thing is one of its tools. */
  readonly placesThings?: boolean;
  /** A tool that held keys put in place of the chosen one. */
  heldTool?(state: State): string | null;
  /** The camera of a `play` mode. `follows` ends the sentence that refuses to set it: "camera.x follows …". */
  readonly camera?: { readonly follows: string; poseOf(state: State): CameraPose };
  /** What Frame does, where that is not to show the whole level. False leaves it to do so. */
  frame?(store: Store): boolean;
  /** The place whose figures the status line shows, where that is not under the pointer. */
  subject?(state: State): Place | null;
  /** The sphere that the mode looks at. Props and boxes fade where they would hide it. */
  keepsInSight?(state: State): { readonly centre: Point; readonly radiusMeters: number } | undefined;
  /** Whether the user has moved the whole picture since `before`, other than by the editor's camera. */
  isMoving?(before: State, state: State): boolean;
}

/** Something that the left button does in a mode. It gets a button on the rail, a key, and a command. */
export interface Tool extends ForPurposes {
  readonly mode: string;
  readonly id: string;
  readonly label: string;
  readonly help: string;
  /** Other words by which Ctrl+K finds it, with spaces between. */
  readonly keywords?: string;
  readonly icon: IconNode;
  /** A digit or a capital letter. */
  readonly key?: string;
  /** What [ and ], or Shift with the wheel, change. */
  readonly sizeParamId?: string;
  /** What - and = change. */
  readonly strengthParamId?: string;
  /** What the level's game cannot hold of its work, as a sentence. It is said when the tool is picked up. */
  readonly caveat?: (state: State) => string | undefined;
}

type InMode = Pick<State, 'registry' | 'ui'>;

export function modeOf({ registry, ui }: InMode): Mode {
  return registry.modes.get(ui.mode)!;
}

/** Whether the ground and what stands on it are being edited, so that their aids belong on the screen. */
export function isLayingOut(state: InMode): boolean {
  return modeOf(state).kind === 'layout';
}

/** Whether the editor's own camera is the one in use. */
export function isEditing(state: InMode): boolean {
  return isLayingOut(state) || modeOf(state).kind === 'closeUp';
}

export function showsLevel(state: InMode): boolean {
  return modeOf(state).kind !== 'away';
}

export function withMode({ registry, ui }: InMode, mode: string): UiState {
  if (mode === ui.mode) return ui;
  const entered = { ...ui, mode };
  return isEditing({ registry, ui: entered }) ? { ...entered, editMode: mode } : entered;
}

export function enterMode(store: Store, mode: string): void {
  updateUi(store, withMode(store.getState(), mode));
}

export function returnToEditing(store: Store): void {
  enterMode(store, store.getState().ui.editMode);
}

/** The mode that the app starts in. */
export function enterFirstMode(store: Store): void {
  enterMode(store, store.getState().registry.initialUi.mode);
}

/** Another level is seen whole first, which a close-up would not allow. */
export function leaveCloseUp(store: Store): void {
  const { registry, ui } = store.getState();
  if (registry.modes.get(ui.editMode)!.kind === 'closeUp') enterFirstMode(store);
}

/** The tool that was chosen in the present mode. */
export function chosenTool(state: State): Tool | undefined {
  const { id: mode, toolParamId = '' } = modeOf(state);
  const toolId = state.registry.params.get(toolParamId)?.read(state);
  return state.registry.tools.find((tool) => tool.mode === mode && tool.id === toolId);
}

/** The choices of a mode's tool parameter. */
export function toolChoices(tools: readonly Tool[], mode: string): Record<string, string> {
  return Object.fromEntries(tools.filter((tool) => tool.mode === mode).map(({ id, label }) => [id, label]));
}
