// What the name of an output stands for on disk, and whether it may be written.
import { accessSync, constants, fstatSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import type { BigIntStats } from 'node:fs';
import { basename, dirname, isAbsolute, join, sep } from 'node:path';
import { InputError } from '../common/errors';
import { failure } from './io';

const WRITE_BITS = 0o222n;
const DESCRIPTOR_PATH = /^\/(dev|proc\/self)\/fd\/\d+$/;

export interface Target {
  /** As the user gave it. */
  readonly path: string;
  /** A file is replaced whole. A pipe or a device is written to as it is, and so are the command's own two streams. */
  readonly kind: 'file' | 'pipe' | 'stdout' | 'stderr';
  /** Where a file's links lead. */
  readonly realPath: string;
  /** Equal for two names of one file. */
  readonly identity: string;
  /** Of the file that is there now. */
  readonly existing: BigIntStats | undefined;
}

/** Windows numbers its files past 2⁵³, hence the big integers. */
export function statsOf(path: string): BigIntStats | undefined {
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

export function identityOf({ dev, ino }: BigIntStats): string {
  return `${dev} ${ino}`;
}

/** Unlike `realpath`, it also follows a link to a file that does not exist yet. */
function realPathOf(path: string): string {
  const folder = realpathSync.native(dirname(path));
  if (!lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return join(folder, basename(path));
  const linked = readlinkSync(path);
  return realPathOf(isAbsolute(linked) ? linked : `${folder}${sep}${linked}`);
}

function kindOf(path: string, existing: BigIntStats | undefined): Target['kind'] {
  if (!existing) return 'file';
  const isOpenAs = (descriptor: number): boolean =>
    identityOf(fstatSync(descriptor, { bigint: true })) === identityOf(existing);
  if (isOpenAs(process.stdout.fd)) return 'stdout';
  if (isOpenAs(process.stderr.fd)) return 'stderr';
  return existing.isFile() && !DESCRIPTOR_PATH.test(path) ? 'file' : 'pipe';
}

/** Throws an InputError if it cannot be written. */
function targetAt(path: string): Target {
  try {
    const existing = statsOf(path);
    if (existing?.isDirectory() || path.endsWith('/')) throw new Error('it is a folder');
    const kind = kindOf(path, existing);
    const realPath = kind === 'file' ? realPathOf(path) : path;
    if (kind === 'file') {
      // A rename would replace a read-only file, and `access` lets root write to one.
      if (existing && (existing.mode & WRITE_BITS) === 0n) throw new Error('it is read-only');
      if (existing) accessSync(realPath, constants.W_OK);
      accessSync(dirname(realPath), constants.W_OK);
    }
    return { path, kind, realPath, existing, identity: existing ? identityOf(existing) : realPath };
  } catch (error) {
    throw failure(path, 'write', error);
  }
}

/** Throws an InputError unless all can be written. Call it before long work too, so that a refusal comes at once. */
export function checkTargets(paths: readonly string[]): Target[] {
  const targets = paths.map(targetAt);
  for (const target of targets) {
    const first = targets.find(({ identity }) => identity === target.identity)!;
    if (first === target) continue;
    const problem = first.path === target.path ? 'it is named for two outputs' : `it is the same file as ${first.path}`;
    throw new InputError(`${target.path}: ${problem}. Give each output its own name.`);
  }
  return targets;
}

/** Whether it names a pipe, a device or standard output, whose name cannot be expected to have an extension. */
export function isStream(path: string): boolean {
  try {
    return targetAt(path).kind !== 'file';
  } catch {
    return false;
  }
}
