// The mechanics that add to the command line, in the order in which --help lists them.
// A build script may run a quick command once for each of many files.
import type { CliEntry } from './part';

export const CLI_ENTRIES: readonly CliEntry[] = [
  { load: () => import('../terrain/cli'), quickCommands: ['info', 'convert'] },
  { load: () => import('../placement/cli') },
  { load: () => import('../flight/cli') },
  { load: () => import('../cob/cli'), quickCommands: ['cob', 'units'] },
  { load: () => import('../atmosphere/cli') },
  { load: () => import('../mounts/cli') },
  { load: () => import('../planet/cli') },
];
