// What a mechanic tells the store about itself. Only `key`, `label`, `section` and `initial` are required.
import type { CameraPose } from '../common/camera';
import type { Place } from '../common/maths';
import type { Param } from '../common/params';
import type { ForPurposes } from '../common/purpose';
import type { Section } from '../common/section';
import type { MapChanges, MapContents, MapMembers, MapTree, Terrain } from '../terrain/core';
import type { Lens, Light, Viewpoint } from './camera';
import type { Command, Control } from './commands';
import type { LevelContent } from './contents';
import type { LevelDocument } from './documents';
import type { Example } from './examples';
import type { Exporter } from './files/exporter';
import type { MapReader } from './files/ground-files';
import type { Importer } from './files/importer';
import type { SceneSource } from './files/scene';
import type { AnyJob, RunJob } from './jobs';
import type { Mode, Tool } from './modes';
import type { Scatter } from './scatter';
import type { Level, Sim, State, UiState } from './state';
import type { Store } from './store';
import type { ThingKind } from './things';

export type GroundChange =
  /** File › New: nothing of the old place is wanted. */
  | { readonly kind: 'blank' }
  /** Other ground takes the place of the old, with the trees and markers that its file had. */
  | { readonly kind: 'replaced'; readonly trees?: readonly MapTree[]; readonly contents?: MapContents | undefined }
  /** A crop or a resize. The store moves the things; anything else that has a place follows `mapPlace`. */
  | { readonly kind: 'moved'; readonly mapPlace: (place: Place) => Place };

/** How the clock moves a mechanic's part of `sim`. */
export interface Simulation<SimPart> {
  /** The keys of mechanics that must tick first, where they are present. */
  readonly after?: readonly string[];
  /** Called at the start, and whenever the mechanic's part of the level or the level's id has changed. */
  fit(old: SimPart | undefined, level: Level): SimPart;
  /** Changes `part` in place. It may read the level, the sim and the input held in `ui`, and nothing else. */
  tick(part: SimPart, state: State): void;
  /** Called before the clock runs `count` ticks, which may be none. */
  beforeTicks?(part: SimPart, state: State, count: number): void;
  /** While it holds, the ticks that are left of a run are dropped, as at a breakpoint. */
  isHalted?(part: SimPart): boolean;
  /** Called once after each run of the clock, to pass on what has happened. */
  afterTicks?(store: Store): void;
}

/** A reading in the status line. It shows while it has a subject, and is worked out anew when that changes. */
export interface Figure<Subject = unknown> extends ForPurposes {
  readonly name: string;
  /** Lower ones come first. */
  readonly order: number;
  subjectOf(state: State): Subject | null;
  describe(subject: Subject, level: Level): string;
}

/** Something that shows in the drawer under the view, which has room for little. */
export interface DrawerCard {
  readonly id: string;
  isOpen(state: State): boolean;
  close(store: Store): void;
}

/** How a level is being put in place of the open one. */
export type LoadReason = 'user' | 'example';

export interface Mechanic<Part = unknown, SimPart = unknown> {
  /** Where its part is kept in `Level`, and in `Sim`. */
  readonly key: keyof Level;
  readonly label: string;

  // Its part of the level.
  readonly section: Section<Part>;
  /** The section's name in the level file, where that is not `key`. */
  readonly sectionName?: string;
  /** The stock part, laid out for the opening level's ground. `onNewGround` carries it to any other. */
  initial(terrain: Terrain): Part;
  /** What only the opening level has, besides. */
  inOpeningLevel?(part: Part, terrain: Terrain): Part;
  /** `level` has the new terrain, and the parts of the mechanics listed earlier are on it already. */
  onNewGround?(part: Part, change: GroundChange, level: Level, things: readonly ThingKind[]): Part;
  /** Before a stored level is shown, does what is too slow for `section.read`: a migration, or loading code. It must not throw. */
  upgrade?(level: Level, runJob: RunJob): Promise<{ readonly level: Level; readonly warning?: string }>;
  /** May carry something over from the level that is open. `remark` is a sentence that says what. */
  onLoad?(part: Part, before: State, reason: LoadReason): { readonly part: Part; readonly remark?: string };
  /** Called once such a level is in the store. */
  afterLoad?(store: Store, reason: LoadReason): void;
  /** What in it a file can replace. It is asked at every edit of the part, so it must be quick. */
  documents?(part: Part): readonly LevelDocument[];
  /** What of it an exported web page hands to its readers. Those without any names are passed over. */
  contents?(level: Level): readonly LevelContent[];
  /** The bytes that `part` holds and its neighbour in the history does not, for the history's cap. */
  bytesOnlyIn?(part: Part, neighbour: Part): number;

  // Its parts of `sim` and `ui`.
  readonly sim?: Simulation<SimPart>;
  readonly ui?: Partial<UiState>;
  /** For a level with another id: rescales sizes, and drops marks that were on the old ground. */
  fitUi?(ui: UiState, before: Terrain, terrain: Terrain): UiState;
  /** What Esc clears when nothing else wants it. */
  withoutMarks?(ui: UiState): UiState;
  /** Starts whatever subscriptions keep its state consistent. */
  follow?(store: Store): void;

  // What it offers. Each is described here alone.
  readonly params?: readonly Param<State>[] | ((tools: readonly Tool[]) => readonly Param<State>[]);
  /** Called after any parameter has been set. */
  onParamSet?(store: Store, id: string): void;
  /** The parameters that outlive a reload, in the order in which they are restored. */
  readonly preferenceIds?: readonly string[];
  /** The switches for lines, tints and markers in the 3D view. A screenshot is drawn with them off. */
  readonly aidParamIds?: readonly string[];
  /** Those whose values in effect may not be the level's own. An exported web page opens with them. */
  readonly lookParamIds?: readonly string[];
  /** Adds to the values stored by an earlier version of the preferences what they are called today. */
  migratePreferences?(values: Readonly<Record<string, unknown>>, version: number): Record<string, unknown>;
  readonly modes?: readonly Mode[];
  readonly tools?: readonly Tool[];
  readonly commands?: readonly Command[];
  /** Further entries for Ctrl+K, which come and go with the state, such as one for each function of a script. */
  commandsIn?(state: State): readonly Command[];
  readonly controls?: readonly Control[];
  readonly things?: readonly ThingKind[];
  readonly scatter?: Scatter;
  readonly importers?: readonly Importer[];
  readonly mapReader?: MapReader;
  readonly exporters?: readonly Exporter[];
  readonly examples?: readonly Example[];
  readonly jobs?: readonly AnyJob[];
  readonly figures?: readonly Figure[];
  readonly cards?: readonly DrawerCard[];
  /** A line on the card that a first visit shows. In the text, a key stands in square brackets. */
  readonly firstTip?: { readonly title: string; readonly text: string };

  // What it adds to the view, to `probe` and to other mechanics' exports.
  lens?(state: State): Lens;
  light?(level: Level): Light;
  /** Somewhere other than the camera to draw the picture from. */
  viewpoint?(state: State, camera: CameraPose): Viewpoint | undefined;
  /** The height of something to stand on here, besides the ground. */
  floorAt?(level: Level, place: Place): number | undefined;
  probe?(level: Level, place: Place): Readonly<Record<string, number>>;
  /** The colour of the open sea as #rrggbb, for a level whose water is to match an ocean shown elsewhere. */
  oceanColour?(level: Level): string | undefined;
  /** Its part of an exported scene. Its things are in that without this. */
  readonly scene?: SceneSource;
  /** Warnings about what a game's map, written under `name`, leaves out. It had `trees` when it was opened. */
  leftOutOfMap?(level: Level, name: string, trees: readonly MapTree[]): string[];
  /** What it writes into the opened Warcraft map. With this, `leftOutOfMap` is asked only about a bare terrain file. */
  changesToMap?(level: Level, name: string, opened: MapMembers): MapChanges | Promise<MapChanges>;
}

/** A mechanic's part of the level or of the sim, for code that handles all of them alike. */
export function partOf(whole: Level | Sim, { key }: Mechanic): unknown {
  return (whole as unknown as Record<string, unknown>)[key];
}
