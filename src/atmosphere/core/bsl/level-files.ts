// Which scripts a level has after files are opened into it.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { counted } from '../../../common/text';
import { parseFile } from './parse';
import { checkedProgram, checkScriptSizes, type Program } from './program';

export const SCRIPT_EXTENSION = 'bsl';

export interface MergedScripts {
  readonly scripts: readonly NamedBytes[];
  readonly program: Program;
  /** Whether the files are a level of Oni's, and so bring its default fog with them. */
  readonly isLevel: boolean;
  /** What to call the files in a message. */
  readonly description: string;
}

const hasMain = (file: NamedBytes): boolean => parseFile(file).functions.some(({ name }) => name === 'main');
const folderOf = (path: string): string => path.replace(/\/?[^/]*$/, '');

function namesakeIn(files: readonly NamedBytes[], file: NamedBytes): NamedBytes | undefined {
  return files.find(({ name }) => name.toLowerCase() === file.name.toLowerCase());
}

/** Drops the folders that all of the paths begin with. */
function withShortNames(files: readonly NamedBytes[]): NamedBytes[] {
  let shared = folderOf(files[0]!.name);
  while (shared && !files.every(({ name }) => name.startsWith(`${shared}/`))) shared = folderOf(shared);
  return files.map(({ name, bytes }) => ({ name: name.slice(shared ? shared.length + 1 : 0).slice(-255), bytes }));
}

/** Throws if the files are of several levels. Their names may be paths. */
export function checkOneLevel(files: readonly NamedBytes[]): void {
  const folders = [...new Set(files.filter(hasMain).map(({ name }) => folderOf(name)))];
  if (folders.length > 1)
    throw new InputError(
      `${folders.slice(0, 2).join(' and ')}: each has a main, so these are ${folders.length} levels. Open one level's folder.`,
    );
}

/**
 * A folder, or files with a `main`, replace all of the `present` scripts. Other files join them, and newer copies take
 * the place of their namesakes. Throws if the result has errors.
 */
export function mergeScripts(present: readonly NamedBytes[], files: readonly NamedBytes[]): MergedScripts {
  const opened = withShortNames(files).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  checkOneLevel(files);
  const duplicate = opened.find((file) => namesakeIn(opened, file) !== file);
  if (duplicate) throw new InputError(`${duplicate.name}: two of the files have this name.`);

  const folder = folderOf(files[0]!.name);
  const isLevel = folder !== '' || opened.some(hasMain);
  const added = opened.filter((file) => !namesakeIn(present, file));
  const areNewerCopies = folder === '' && added.length === 0;
  const scripts =
    isLevel && !areNewerCopies ? opened : [...present.map((file) => namesakeIn(opened, file) ?? file), ...added];
  checkScriptSizes(scripts.map(({ name, bytes }) => ({ name, size: bytes.length })));
  const looseDescription = opened.length > 1 ? counted(opened.length, 'script') : opened[0]!.name;
  const description = folder.replace(/.*\//, '') || looseDescription;
  return { scripts, program: checkedProgram(scripts), isLevel, description };
}
