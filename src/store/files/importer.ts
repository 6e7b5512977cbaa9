// How a mechanic opens files. Reading is slow and changes nothing; applying is instant.
import type { ImportOptions, ImportSettings } from '../../terrain/core';
import type { Context } from '../commands';
import type { Level, State } from '../state';
import type { Store } from '../store';
import type { FileType } from './file-types';
import type { GivenFile } from './given-files';
import type { GroundFile } from './ground-files';

/** Files that have been read, and are ready to go into the level. */
export interface Opening {
  /**
   * Returns the level with the files in it, or throws an InputError. It must change nothing else, since it is called
   * again once all the files have been read. `state` is the app's, before any of the files.
   */
  apply(level: Level, state: State): Level;
  /**
   * Called once all the files are in the store: says so, and shows them. It may throw to report a fault in a file
   * that has opened nonetheless, such as a script with errors.
   */
  show?(store: Store): void;
  /** Whether it puts another level in place of the open one, rather than changing that. */
  readonly isWholeLevel?: boolean;
  readonly warnings?: readonly string[];
}

export interface ImportContext extends Context {
  /** The open level, with what the importers before this one have read. */
  readonly level: Level;
  /** Lets the user correct a reader's guesses, where someone is there to ask. Undefined if they call it off. */
  readonly askAboutGround?: (
    file: File,
    guessed: GroundFile,
    options: ImportOptions,
  ) => Promise<GroundFile | undefined>;
  /** What a program says in place of those guesses. */
  readonly groundSettings?: ImportSettings;
}

export interface Importer {
  readonly id: string;
  /** What it opens, for the reference. */
  readonly label: string;
  /** Files that come together open in this order. Ground has 0, and the last to be shown decides the mode. */
  readonly order: number;
  readonly fileTypes: readonly FileType[];
  /**
   * How strongly it wants one of the files that came together. The highest claim gets the file, and 0 is none.
   * Without this, it claims 1 for each file of its types.
   */
  claim?(file: GivenFile, among: readonly GivenFile[], level: Level): number | Promise<number>;
  /** Undefined if the user calls it off, and then nothing at all is opened. */
  read(files: readonly GivenFile[], context: ImportContext): Promise<Opening | undefined>;
  /** Takes in files that have changed on disk, of `all` the served files of its types. Without this, they are opened again. */
  reload?(changed: readonly GivenFile[], all: readonly GivenFile[], context: Context): Promise<void>;
}
