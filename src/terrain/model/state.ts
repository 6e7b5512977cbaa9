// The terrain's part of `ui`. Its part of the level, `Level.terrain`, is declared by the store.
import type { Place } from '../../common/maths';
import type { Gesture, UiState, UndoStep } from '../../store';
import {
  INITIAL_TOOLBOX,
  TOOLS,
  type Brush,
  type Raster,
  type Symmetry,
  type Tool,
  type Toolbox,
  type ToolSettings,
  type Vertex,
} from '../core';

export const SCULPT_MODE_ID = 'sculpt';

/** While this lasts, a click on the ground adds a point to one end of the selected path. */
export interface PathDrawing {
  readonly end: 'first' | 'last';
  /** Whether the path began with this drawing, so that cancelling removes it. */
  readonly isNew: boolean;
  readonly gesture: Gesture;
  /** How many steps could be redone when it began. */
  readonly redoCount: number;
}

export interface PathSelection {
  readonly id: number;
  /** The index of the point whose width and height are offered. */
  readonly point: number | null;
  readonly drawing: PathDrawing | null;
}

/** The first point of a path that has no second yet. */
export interface PathStart extends Place {
  /** Its share of the tool's width, which a pen's pressure sets. */
  readonly weight: number;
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
  readonly path: PathSelection | null;
  readonly pathStart: PathStart | null;
  /** The vertex whose height is being typed. */
  readonly vertex: Vertex | null;
  readonly overlays: Overlays;
  /** The brush that Shift or Ctrl puts in place of the chosen one. */
  readonly heldBrush: Brush | null;
  /** Whether the River tool's next click sets a spring. */
  readonly isTracingRiver: boolean;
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
  pathStart: null,
  vertex: null,
  overlays: { contours: false, contourMeters: 0, slope: false, steepDegrees: 45, grid: false },
  heldBrush: null,
  isTracingRiver: false,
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
