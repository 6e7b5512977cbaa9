// What a mechanic adds to the page, and what the page lends it.
import type { PointerTool } from '../render/pointer-tools';
import type { ModeScene, Stage, View } from '../render/stage';
import type { Command, Context, Level, Quality } from '../store';
import type { Keyboard } from './keyboard';
import type { Loader } from './loader';
import type { Panels } from './panels';

export interface PageContext extends Context {
  readonly stage: Stage;
  readonly keyboard: Keyboard;
  readonly panels: Panels;
  readonly loader: Loader;
  /** Every command by its id: the models', the pages' and the shell's. */
  readonly commands: ReadonlyMap<string, PageCommand>;
  /** For a mechanic that lets others add to what it draws, through a field that it merges into `Page`. */
  readonly pages: readonly Page[];
  readonly deviceQuality: Quality;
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

export interface Page {
  /** Those that need the page, for a dialog or the clipboard. The others belong in the mechanic's model. */
  readonly commands?: readonly PageCommand[];
  /** Whether it draws clouds over this level. A sky then leaves out its own. */
  drawsClouds?(level: Level): boolean;
  /** Adds its panels and cards, and its objects to the stage. */
  start(context: PageContext): PageParts;
}
