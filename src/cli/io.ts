import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { checkFileSize, type NamedBytes } from '../common/bytes';
import { InputError, messageOf } from '../common/errors';
import { eraseProgress } from './progress';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EEXIST: 'a file of that name is in the way',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

function failure(path: string, verb: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new InputError(`${path}: cannot ${verb} it: ${cause}.`);
}

/** Runs something that reads a file or folder, and words its failure. */
export function reading<Result>(path: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw failure(path, 'read', error);
  }
}

export function readInput(path: string): NamedBytes {
  return reading(path, () => {
    checkFileSize(path, statSync(path).size);
    return { name: path, bytes: new Uint8Array(readFileSync(path)) };
  });
}

/** Writes beside the file and renames, so that a failure leaves an existing one as it was. */
export function writeOutput(path: string, bytes: Uint8Array): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const scratch = `${target}.${process.pid}.tmp`;
  try {
    writeFileSync(scratch, bytes);
    renameSync(scratch, target);
  } catch (error) {
    if (existsSync(scratch)) rmSync(scratch);
    throw failure(path, 'write', error);
  }
}

/** Only updates the date of a file that holds these bytes already: replacing a file makes some systems wait for the disk. */
export function refreshOutput(path: string, bytes: Uint8Array): void {
  try {
    if (statSync(path, { throwIfNoEntry: false })?.size === bytes.length && readFileSync(path).equals(bytes)) {
      utimesSync(path, new Date(), new Date());
      return;
    }
  } catch {
    // Writing it will name the cause.
  }
  writeOutput(path, bytes);
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw failure(path, 'create', error);
  }
}

/** Finds files as Windows does, in any letter case. It lists each folder once, so it suits one command's run. */
export function fileFinder(): (folder: string, path: string) => string | undefined {
  const listings = new Map<string, Map<string, string>>();
  function spellingIn(folder: string, name: string): string {
    if (existsSync(join(folder, name))) return name;
    if (!listings.has(folder))
      listings.set(folder, new Map(readdirSync(folder).map((entry) => [entry.toLowerCase(), entry])));
    return listings.get(folder)!.get(name.toLowerCase()) ?? name;
  }
  return (folder, path) => {
    const { root } = parse(path);
    try {
      const parts = path.slice(root.length).split(/[/\\]/);
      const found = parts.reduce((parent, part) => join(parent, spellingIn(parent, part)), root || folder);
      return statSync(found).isFile() ? found : undefined;
    } catch {
      // A folder on the way, or the file itself, is missing or closed to us.
      return undefined;
    }
  };
}

/** Looks beside the including file, then in each folder. A header is read once, however many scripts include it. */
export function includeFinder(
  folders: readonly string[] = [],
): (path: string, includingFile: string) => NamedBytes | undefined {
  const findFile = fileFinder();
  const answers = new Map<string, NamedBytes | undefined>();
  function search(path: string, ownFolder: string): NamedBytes | undefined {
    for (const folder of [ownFolder, ...folders]) {
      const found = findFile(folder, path);
      if (found !== undefined) return readInput(found);
    }
    return undefined;
  }
  return (path, includingFile) => {
    const question = `${dirname(includingFile)}\0${path}`;
    if (!answers.has(question)) answers.set(question, search(path, dirname(includingFile)));
    return answers.get(question);
  };
}

export function warn(warnings: readonly string[]): void {
  if (warnings.length > 0) eraseProgress();
  for (const warning of warnings) console.error(warning);
}

/** Waits for a slow reader, so that long output does not pile up in memory. */
export async function print(chunks: Iterable<string>): Promise<void> {
  if (process.stdout.isTTY) eraseProgress();
  for (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}
