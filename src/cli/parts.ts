// The mechanics that add to the command line, in the order in which --help lists them.
import type { CliEntry } from './part';

export const CLI_ENTRIES: readonly CliEntry[] = [
  { load: () => import('../terrain/cli') },
  { load: () => import('../placement/cli') },
  { load: () => import('../flight/cli') },
  // A build script may run `cob compile` once for each file.
  { load: () => import('../cob/cli'), quickCommands: ['cob', 'units'] },
  { load: () => import('../atmosphere/cli') },
  { load: () => import('../mounts/cli') },
  { load: () => import('../planet/cli') },
];
