// What a mechanic adds to the page, and what the page lends it.
import type { PointerTool } from '../render/pointer-tools';
import type { ModeScene, Stage, View } from '../render/stage';
import type { Command, Context, ExportRequest, Level, Quality, State } from '../store';
import type { Keyboard } from './keyboard';
import type { Loader } from './loader';
import type { Panels } from './panels';

/** What showing a level needs. An exported web page lends it too. */
export interface StageContext extends Pick<Context, 'store' | 'workers' | 'runJob'> {
  readonly stage: Stage;
  readonly keyboard: Keyboard;
  readonly loader: Loader;
  /** For a mechanic that lets others add to what it draws, through a field that it merges into `Shown`. */
  readonly pages: readonly Shown[];
  readonly deviceQuality: Quality;
}

export interface PageContext extends Context, StageContext {
  readonly panels: Panels;
  /** Every command by its id: the models', the pages' and the shell's. */
  readonly commands: ReadonlyMap<string, PageCommand>;
}

export type PageCommand = Command<PageContext>;

/** What a started page gives the frame loop. */
export interface PageParts {
  readonly views?: readonly View[];
  readonly tools?: readonly PointerTool[];
  /** By the id of the mode that shows each. */
  readonly scenes?: Readonly<Record<string, ModeScene>>;
  /** Reads held keys and gamepads, once a frame, before the clock runs. */
  takeInput?(elapsedSeconds: number): void;
  /** Settles once all that the level needs has loaded. `ready` and `open` wait for it. */
  whenDrawable?(): Promise<unknown>;
}

/** The part of a mechanic's page that an exported web page has too: what is seen and played, without what edits. */
export interface Shown {
  /** Whether it draws clouds over this level. A sky then leaves out its own. */
  drawsClouds?(level: Level): boolean;
  /** Adds its objects to the stage. */
  show?(context: StageContext): PageParts;
}

/** Asks for an export's settings, which may decide its exporter too. Undefined if it is cancelled. */
export type ExportDialog = (state: State) => Promise<ExportRequest | undefined>;

export interface Page extends Shown {
  /** Those that need the page, for a dialog or the clipboard. The others belong in the mechanic's model. */
  readonly commands?: readonly PageCommand[];
  /** By the id of the exporter whose settings each asks for. */
  readonly exportDialogs?: Readonly<Record<string, ExportDialog>>;
  /** Adds its panels, cards, tools and aids. It is called after `show`. */
  start(context: PageContext): PageParts;
}
