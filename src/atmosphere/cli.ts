import type { CliPart } from '../cli/part';
import { extensionOf } from '../common/bytes';
import { addBslCommand } from './cli/bsl-command';
import { globalFolderFor, materialFilesOf } from './cli/companions';

export const cli: CliPart = {
  addCommands: addBslCommand,
  companionsOf: (path, extension) => (extension === 'obj' ? materialFilesOf(path) : []),
  keepsFolder: (path) => extensionOf(path) === 'obj',
  foldersWith: globalFolderFor,
};
