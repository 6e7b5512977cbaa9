// The store's state. Mechanics add their parts to Level, Sim and UiState by declaration merging.
import type { CameraPose } from '../common/camera';
import { DEFAULT_KEY_CAPS, type KeyCaps } from '../common/key-layouts';
import type { Point } from '../common/maths';
import type { Entries } from '../common/zip';
import type { Terrain } from '../terrain/core';
import type { History } from './history';
import type { Notice } from './notices';
import type { Registry } from './registry';
import type { Selection } from './selection';

/** All that is saved and undone. It is immutable, and levels share whatever an edit left alone. */
export interface Level {
  /** Edits keep it. Opening a level, or making, cropping or resizing its ground, gives a new one. It is not saved. */
  readonly id: string;
  readonly name: string;
  readonly terrain: Terrain;
  /** Those of its documents that the user has changed since they were opened or made; see `LevelDocument`. */
  readonly editedKeys: readonly string[];
  /** Those that came in a stored level which did not say what was edited, as none from the first release does. */
  readonly uncertainKeys: readonly string[];
  /** The files of sections that no mechanic here reads, which are saved again as they came. */
  readonly unknownSections: Entries;
}

/** What the clock moves, with a part under each mechanic's key. Ticks change it in place, and so does `updateSim`. */
export interface Sim {
  tick: number;
  /** The part of a tick that has passed since the last one. */
  owedTicks: number;
}

export type Quality = 'low' | 'medium' | 'high';

/** One of the settings that automatic quality chooses from. */
export interface QualityStep {
  readonly quality: Quality;
  readonly maxPixelRatio: number;
}

export interface UiState {
  readonly mode: string;
  /** The latest mode that had the editor's camera. Leaving any other mode returns to it. */
  readonly editMode: string;
  readonly selection: Selection;
  /** As asked for. The one in effect is never under the ground; see `cameraOf`. */
  readonly camera: CameraPose;
  /** Where the camera was before it came down to eye height. */
  readonly returnCamera: CameraPose | null;
  readonly aspect: number;
  /** The ground under the pointer. */
  readonly pointer: Point | null;
  /** Whether the lens's fog and far plane are left out. */
  readonly clearView: boolean;
  readonly quality: Quality | 'auto';
  /** What automatic quality has chosen, once it has timed some frames. */
  readonly automaticStep: QualityStep | null;
  readonly showsHint: boolean;
  /** Whether the 3D view has the whole window. */
  readonly hidesPanels: boolean;
  /** The heights that the user has given to cards of the drawer, by the card's id, as shares of the window's height. */
  readonly cardHeights: Readonly<Record<string, number>>;
  readonly keyCaps: KeyCaps;
  readonly isPaused: boolean;
  readonly clockRate: number;
  readonly notices: readonly Notice[];
  /** The id of the latest notice. */
  readonly noticeCount: number;
  readonly autosave: 'saved' | 'saving' | 'failed';
  /** The id under which the level is autosaved, if the browser has storage. */
  readonly recentLevelId: string | null;
  /** The file on disk that Save writes to. Without one, Save downloads. */
  readonly levelFileName: string | null;
  /** What Export again repeats, and the file on disk that it writes to. */
  readonly lastExport: { readonly exporterId: string; readonly fileName: string | null } | null;
}

export interface State {
  /** What the mechanics have described. It never changes. */
  readonly registry: Registry;
  readonly level: Level;
  readonly sim: Sim;
  /** Rises whenever `sim` has changed in place, or anything else that needs a new frame. */
  readonly simRevision: number;
  readonly ui: UiState;
  readonly history: History;
}

/** Where a first visit sees the opening level from. */
const OPENING_CAMERA: CameraPose = { x: -26, y: 21, z: 164, yawDegrees: 9, pitchDegrees: -6.5 };

export const INITIAL_SHELL_UI = {
  selection: [],
  camera: OPENING_CAMERA,
  returnCamera: null,
  aspect: 16 / 9,
  pointer: null,
  clearView: false,
  quality: 'auto',
  automaticStep: null,
  showsHint: true,
  hidesPanels: false,
  cardHeights: {},
  keyCaps: DEFAULT_KEY_CAPS,
  isPaused: false,
  clockRate: 1,
  notices: [],
  noticeCount: 0,
  autosave: 'saved',
  recentLevelId: null,
  levelFileName: null,
  lastExport: null,
} as const satisfies Partial<UiState>;

export function qualityInEffect({ quality, automaticStep }: UiState, deviceQuality: Quality): Quality {
  return quality === 'auto' ? (automaticStep?.quality ?? deviceQuality) : quality;
}
