// What the command line's server and the page agree on. Both come from one build, so it needs no version.

/** A JSON list of ServedFile. Each is at this address followed by a slash and its id. */
export const FILES_ADDRESS = 'files';
/** A stream of events, each a JSON list of the ids of files that have changed on disk. */
export const CHANGES_ADDRESS = 'changes';

export interface ServedFile {
  readonly id: number;
  /** With forward slashes. It shows no more of the disk than it takes to tell the files apart. */
  readonly path: string;
  readonly size: number;
}
