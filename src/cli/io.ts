import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { checkFileSize, withOwnBuffer, type NamedBytes } from '../common/bytes';
import { InputError, messageOf } from '../common/errors';
import { eraseProgress } from './progress';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EEXIST: 'a file of that name is in the way',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the disk is read-only',
  ELOOP: 'its links lead in a circle',
  ENAMETOOLONG: 'its name is too long',
  EPIPE: 'its reader has gone',
  ENOSPC: 'the disk is full',
};

export function failure(path: string, verb: string, error: unknown): InputError {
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
    return { name: path, bytes: withOwnBuffer(readFileSync(path)) };
  });
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw failure(path, 'create', error);
  }
}

/** Finds files, or else folders, as Windows does, in any letter case. It lists each folder once, so it suits one command's run. */
export function fileFinder(kind: 'file' | 'folder' = 'file'): (folder: string, path: string) => string | undefined {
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
      const stats = statSync(found);
      return (kind === 'file' ? stats.isFile() : stats.isDirectory()) ? found : undefined;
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
