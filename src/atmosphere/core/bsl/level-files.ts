// Which scripts a level has after files are opened into it.
import { baseNameOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { MAX_NAME_LENGTH } from '../../../common/schema';
import { counted, decodeText } from '../../../common/text';
import { parseFile } from './parse';
import { checkScriptSizes, programOf, type Program } from './program';

export const SCRIPT_EXTENSION = 'bsl';

export interface MergedScripts {
  readonly scripts: readonly NamedBytes[];
  readonly program: Program;
  /** Whether the files are a level of Oni's, and so bring its default fog with them. */
  readonly isLevel: boolean;
  /** What to call the files in a message. */
  readonly description: string;
}

const hasMain = (file: NamedBytes): boolean => parseFile(file).functionNames.includes('main');
const folderOf = (path: string): string => path.replace(/\/?[^/]*$/, '');

function namesakeIn(files: readonly NamedBytes[], file: NamedBytes): NamedBytes | undefined {
  return files.find(({ name }) => name.toLowerCase() === file.name.toLowerCase());
}

/** Drops the folders that all of the paths begin with. */
function withShortNames(files: readonly NamedBytes[]): NamedBytes[] {
  let shared = folderOf(files[0]!.name);
  while (shared && !files.every(({ name }) => name.startsWith(`${shared}/`))) shared = folderOf(shared);
  return files.map(({ name, bytes }) => ({
    name: name.slice(shared ? shared.length + 1 : 0).slice(-MAX_NAME_LENGTH),
    bytes,
  }));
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
 * A file of a folder that joins a level. It is a newer copy of the level's file of that name if they have a function
 * in common. Otherwise it must not take that file's place, so it keeps its folder's name.
 */
function namedToJoin(present: readonly NamedBytes[], file: NamedBytes, folderName: string): NamedBytes {
  const names = new Set(parseFile(file).functionNames);
  const olderCopy = present.find((other) => {
    if (baseNameOf(other.name).toLowerCase() !== baseNameOf(file.name).toLowerCase()) return false;
    const otherNames = parseFile(other).functionNames;
    return !hasMain(other) && (names.size + otherNames.length === 0 || otherNames.some((name) => names.has(name)));
  });
  if (olderCopy) return { ...file, name: olderCopy.name };
  return namesakeIn(present, file) ? { ...file, name: `${folderName}/${file.name}`.slice(-MAX_NAME_LENGTH) } : file;
}

/**
 * Files with a `main` replace all of the `present` scripts. Other files join them, and newer copies take the place of
 * their namesakes. The result may have errors.
 */
export function mergeScripts(present: readonly NamedBytes[], files: readonly NamedBytes[]): MergedScripts {
  const binary = files.find(({ bytes }) => decodeText(bytes).includes('\0'));
  if (binary) throw new InputError(`${binary.name}: it is not text, so it is not a BSL script.`);
  checkOneLevel(files);
  const sorted = withShortNames(files).toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const duplicate = sorted.find((file) => namesakeIn(sorted, file) !== file);
  if (duplicate) throw new InputError(`${duplicate.name}: two of the files have this name.`);

  const folderName = baseNameOf(folderOf(files[0]!.name));
  const isFolder = folderName !== '';
  const isLevel = sorted.some(hasMain) || (isFolder && present.length === 0);
  const joinsLevel = isFolder && !isLevel && present.some(hasMain);
  const opened = joinsLevel ? sorted.map((file) => namedToJoin(present, file, folderName)) : sorted;
  const added = opened.filter((file) => !namesakeIn(present, file));
  const areNewerCopies = !isFolder && added.length === 0;
  const scripts =
    isLevel && !areNewerCopies ? opened : [...present.map((file) => namesakeIn(opened, file) ?? file), ...added];
  checkScriptSizes(scripts.map(({ name, bytes }) => ({ name, size: bytes.length })));
  const description = folderName || (opened.length > 1 ? counted(opened.length, 'script') : opened[0]!.name);
  return { scripts, program: programOf(scripts), isLevel, description };
}
