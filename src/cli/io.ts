import { once } from 'node:events';
import {
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { checkFileSize, type NamedBytes } from '../common/bytes';
import { InputError, messageOf } from '../common/errors';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'there is no such file or folder',
  ENOTDIR: 'there is no such folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

function failure(path: string, verb: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);
  return new InputError(`${path}: cannot ${verb} it: ${cause}.`);
}

export function readInput(path: string): NamedBytes {
  try {
    checkFileSize(path, statSync(path).size);
    return { name: path, bytes: new Uint8Array(readFileSync(path)) };
  } catch (error) {
    throw failure(path, 'read', error);
  }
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

/** Scripts written on Windows name their includes in any letter case and with backslashes. */
export function readInclude(path: string, includingFile: string): NamedBytes | undefined {
  let found = dirname(includingFile);
  for (const part of path.split(/[/\\]/)) {
    if (!statSync(found, { throwIfNoEntry: false })?.isDirectory()) return undefined;
    const isExact = existsSync(join(found, part));
    found = join(
      found,
      isExact ? part : (readdirSync(found).find((name) => name.toLowerCase() === part.toLowerCase()) ?? part),
    );
  }
  return statSync(found, { throwIfNoEntry: false })?.isFile() ? readInput(found) : undefined;
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) console.error(warning);
}

/** Waits for a slow reader, so that long output does not pile up in memory. */
export async function print(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
}
