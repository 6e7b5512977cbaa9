import { INITIAL_ATMOSPHERE_UI, type AtmosphereUi } from '../atmosphere/core';
import { INITIAL_BENCH, type BenchUi } from '../cob/core';
import type { CameraPose } from '../common/camera';
import type { Place, Point } from '../common/maths';
import { INITIAL_RIDE_UI, STICK_AT_REST, type RideUi, type Stick } from '../mounts/core';
import { INITIAL_PLACE_SETTINGS, type PlaceSettings, type Prop } from '../placement/core';
import { INITIAL_PLANET_UI, type PlanetUi } from '../planet/core';
import {
  INITIAL_TOOLBOX,
  type Brush,
  type PathKind,
  type PathPoint,
  type Raster,
  type Symmetry,
  type Terrain,
  type Tool,
  type Toolbox,
  type Vertex,
} from '../terrain/core';
import { OPENING_CAMERA } from './example/example-level';
import { INITIAL_GLOBE_UI, type GlobeUi } from './globe-ui';
import type { Gesture } from './history';
import type { Thing } from './things';

export type EditMode = 'sculpt' | 'place' | 'script';
export type Mode = EditMode | 'ride' | 'planet';
export type Quality = 'low' | 'medium' | 'high';

export interface Notice {
  readonly id: number;
  readonly tone: 'info' | 'warning' | 'error' | 'busy';
  readonly text: string;
  /** From 0 to 1, for work that can tell. */
  readonly progress?: number;
  readonly action?: { readonly label: string; readonly run: () => void };
}

/** A ramp, road or river that shows on the ground while its points can still be moved. */
export interface PathDraft {
  readonly kind: PathKind;
  readonly points: readonly PathPoint[];
  readonly before: Terrain;
  /** The trees and rocks, before the path cleared those in its way. */
  readonly props: readonly Prop[];
  /** The terrain with the path in it. Once the level has another, the draft is over. */
  readonly shown: Terrain;
  readonly gesture: Gesture;
}

export interface Overlays {
  readonly contours: boolean;
  /** 0 fits the interval to the terrain. */
  readonly contourMeters: number;
  readonly slope: boolean;
  readonly steepDegrees: number;
  readonly grid: boolean;
  readonly sheet: boolean;
  readonly lift: boolean;
  readonly difference: boolean;
}

export interface UiState {
  readonly mode: Mode;
  /** The mode that a ride returns to. */
  readonly editMode: EditMode;
  readonly tool: Tool;
  readonly toolbox: Toolbox;
  readonly symmetry: Symmetry;
  /** The last one but none, for the key that switches it. */
  readonly lastSymmetry: Symmetry;
  readonly pen: 'strength' | 'radius' | 'off';
  readonly ownStamp: { readonly name: string; readonly image: Raster } | null;
  readonly path: PathDraft | null;
  /** The vertex whose height is being typed. */
  readonly vertex: Vertex | null;
  /** The fly node that is being explained. */
  readonly node: Vertex | null;
  readonly place: PlaceSettings;
  /** It may have been undone since; see `selectedIn`. */
  readonly selection: (Thing & { readonly routePoint?: number }) | null;
  readonly tape: readonly [Place, Place] | null;
  readonly overlays: Overlays;
  /** The flyer in the panel and the profile. It may be past the last; see `flyerInFocus`. */
  readonly flyerIndex: number;
  readonly showsProfile: boolean;
  readonly showsFootUnit: boolean;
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
  readonly showsHint: boolean;
  readonly isPaused: boolean;
  readonly clockRate: number;
  readonly globe: GlobeUi;
  readonly stick: Stick;
  readonly ride: RideUi;
  readonly planet: PlanetUi;
  readonly bench: BenchUi;
  readonly atmosphere: AtmosphereUi;
  readonly notices: readonly Notice[];
  readonly autosave: 'saved' | 'saving' | 'failed';
}

/** Whether the ground and what stands on it are being edited, so that their aids belong on the screen. */
export function isLayingOut({ mode }: UiState): boolean {
  return mode === 'sculpt' || mode === 'place';
}

/** Whether the editor's own camera is the one in use. */
export function isEditing({ mode }: UiState): boolean {
  return mode !== 'ride' && mode !== 'planet';
}

export function qualityInEffect({ quality }: UiState, deviceQuality: Quality): Quality {
  return quality === 'auto' ? deviceQuality : quality;
}

export const INITIAL_UI: UiState = {
  mode: 'sculpt',
  editMode: 'sculpt',
  tool: 'raise',
  toolbox: INITIAL_TOOLBOX,
  symmetry: 'none',
  lastSymmetry: 'mirrorX',
  pen: 'strength',
  ownStamp: null,
  path: null,
  vertex: null,
  node: null,
  place: INITIAL_PLACE_SETTINGS,
  selection: null,
  tape: null,
  overlays: {
    contours: false,
    contourMeters: 0,
    slope: false,
    steepDegrees: 45,
    grid: false,
    sheet: false,
    lift: false,
    difference: false,
  },
  flyerIndex: 0,
  showsProfile: false,
  showsFootUnit: false,
  heldBrush: null,
  camera: OPENING_CAMERA,
  returnCamera: null,
  aspect: 16 / 9,
  pointer: null,
  clearView: false,
  quality: 'auto',
  showsFlyNodes: false,
  showsFlyerLabels: true,
  showsHint: true,
  isPaused: false,
  clockRate: 1,
  globe: INITIAL_GLOBE_UI,
  stick: STICK_AT_REST,
  ride: INITIAL_RIDE_UI,
  planet: INITIAL_PLANET_UI,
  bench: INITIAL_BENCH,
  atmosphere: INITIAL_ATMOSPHERE_UI,
  notices: [],
  autosave: 'saved',
};
