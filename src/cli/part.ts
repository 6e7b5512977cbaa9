// What a mechanic adds to the command line.
import type { Command } from 'commander';
import type { Registry } from '../store';

export interface CliPart {
  /** `loadRegistry` brings in every mechanic, so a command that must start quickly does without it. */
  addCommands?(program: Command, loadRegistry: () => Promise<Registry>): void | Promise<void>;
  /** The files on disk that a file named for the page needs with it. `extension` is its true one. */
  companionsOf?(path: string, extension: string): string[];
  /** Whether the page must learn where a named file lies among its companions, and not its bare name alone. */
  keepsFolder?(path: string, namedPaths: readonly string[]): boolean;
  /** Other folders that belong with a named one. */
  foldersWith?(folder: string): string[];
}

export interface CliEntry {
  readonly load: () => Promise<{ cli: CliPart }>;
  /** The commands of this part that start without loading the others. */
  readonly quickCommands?: readonly string[];
}
