// The terrain's part of `ui`. Its part of the level, `Level.terrain`, is declared by the store.
import type { Gesture, ScatterLists, UiState, UndoStep } from '../../store';
import {
  INITIAL_TOOLBOX,
  TOOLS,
  type Brush,
  type PathKind,
  type DraftPoint,
  type Raster,
  type Symmetry,
  type Terrain,
  type Tool,
  type Toolbox,
  type ToolSettings,
  type Vertex,
} from '../core';

export const SCULPT_MODE_ID = 'sculpt';

/** A ramp, road or river that shows on the ground while its points can still be moved. */
export interface PathDraft {
  readonly kind: PathKind;
  readonly points: readonly DraftPoint[];
  readonly before: Terrain;
  /** The trees and rocks, before the path cleared those in its way. */
  readonly scatter: ScatterLists;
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
}

export interface TerrainUi {
  /** The id of Sculpt mode's chosen tool, which may be another mechanic's. */
  readonly tool: string;
  /** Another mechanic's tool has an entry only once `brush.radius` or the like has been set for it. */
  readonly toolbox: Toolbox & Readonly<Partial<Record<string, ToolSettings>>>;
  readonly symmetry: Symmetry;
  /** The symmetry that its key switches back on. */
  readonly lastSymmetry: Symmetry;
  readonly pen: 'strength' | 'radius' | 'off';
  /** The image that the user chose for the stamp. */
  readonly customStamp: { readonly name: string; readonly image: Raster } | null;
  readonly path: PathDraft | null;
  /** The vertex whose height is being typed. */
  readonly vertex: Vertex | null;
  readonly overlays: Overlays;
  /** The brush that Shift or Ctrl puts in place of the chosen one. */
  readonly heldBrush: Brush | null;
  /** Whether a drag of any kind is under way. Lakes settle when it ends. */
  readonly isButtonHeld: boolean;
  /** The edit whose lakes a job is settling. */
  readonly unsettledStep: UndoStep | null;
}

declare module '../../store/state' {
  interface UiState extends TerrainUi {}
}

export const INITIAL_TERRAIN_UI: TerrainUi = {
  tool: 'raise',
  toolbox: INITIAL_TOOLBOX,
  symmetry: 'none',
  lastSymmetry: 'mirrorX',
  pen: 'strength',
  customStamp: null,
  path: null,
  vertex: null,
  overlays: { contours: false, contourMeters: 0, slope: false, steepDegrees: 45, grid: false },
  heldBrush: null,
  isButtonHeld: false,
  unsettledStep: null,
};

export function isTerrainTool(id: string): id is Tool {
  return Object.hasOwn(TOOLS, id);
}

/** Undefined outside Sculpt mode, and for a tool that another mechanic has added to it. */
export function terrainToolInHand({ mode, tool }: UiState): Tool | undefined {
  return mode === SCULPT_MODE_ID && isTerrainTool(tool) ? tool : undefined;
}
