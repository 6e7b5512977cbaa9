import type { CliPart } from '../cli/part';
import { addBslCommand } from './cli/bsl-command';
import { globalFolderFor } from './cli/companions';

export const cli: CliPart = {
  addCommands: addBslCommand,
  foldersWith: globalFolderFor,
};
