import { INITIAL_UNIT_CONTROLS, type CallOrder, type UnitControls } from '../cob/core';
import type { CameraPose } from '../common/camera';
import type { Point } from '../common/maths';
import { STICK_AT_REST, type Stick } from '../mounts/core';
import { INITIAL_BRUSH, type Brush, type BrushSettings } from '../terrain/core';
import { OPENING_CAMERA } from './example/example-level';

export type Mode = 'sculpt' | 'ride';
export type Quality = 'low' | 'medium' | 'high';

export interface Notice {
  readonly id: number;
  readonly tone: 'info' | 'warning' | 'error' | 'busy';
  readonly text: string;
  /** From 0 to 1, for work that can tell. */
  readonly progress?: number;
  readonly action?: { readonly label: string; readonly run: () => void };
}

export interface UiState {
  readonly mode: Mode;
  readonly brush: BrushSettings;
  /** The brush that held keys or a stroke put in place of the chosen one. */
  readonly heldBrush: Brush | null;
  /** As asked for. The one in effect is never under the ground; see `cameraOf`. */
  readonly camera: CameraPose;
  /** Where the camera was before it came down to eye height. */
  readonly returnCamera: CameraPose | null;
  readonly aspect: number;
  /** The ground under the pointer. */
  readonly pointer: Point | null;
  readonly clearView: boolean;
  readonly quality: Quality | 'auto';
  readonly showsFlyNodes: boolean;
  readonly showsFlyerLabels: boolean;
  readonly isPaused: boolean;
  readonly clockRate: number;
  readonly stick: Stick;
  readonly unitControls: UnitControls;
  /** Call-ins that wait for the next script frame. */
  readonly unitOrders: readonly CallOrder[];
  readonly notices: readonly Notice[];
  readonly autosave: 'saved' | 'saving' | 'failed';
}

export function qualityInEffect({ quality }: UiState, deviceQuality: Quality): Quality {
  return quality === 'auto' ? deviceQuality : quality;
}

export const INITIAL_UI: UiState = {
  mode: 'sculpt',
  brush: INITIAL_BRUSH,
  heldBrush: null,
  camera: OPENING_CAMERA,
  returnCamera: null,
  aspect: 16 / 9,
  pointer: null,
  clearView: false,
  quality: 'auto',
  showsFlyNodes: false,
  showsFlyerLabels: true,
  isPaused: false,
  clockRate: 1,
  stick: STICK_AT_REST,
  unitControls: INITIAL_UNIT_CONTROLS,
  unitOrders: [],
  notices: [],
  autosave: 'saved',
};
