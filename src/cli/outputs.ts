// The one way in which a command writes files: all of them or none, and never at the cost of its input.
import { randomBytes } from 'node:crypto';
import {
  chmodSync,
  chownSync,
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { failure, warn } from './io';
import { checkTargets, identityOf, statsOf, type Target } from './output-target';
import { eraseProgress } from './progress';

const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const PERMISSION_BITS = 0o7777n;

export interface Output {
  readonly path: string;
  readonly bytes: Uint8Array;
}

export interface OutputWriter {
  /** An input that one of them replaces is kept as a .bak file. What a pipe has been sent cannot be taken back. */
  readonly write: (outputs: readonly Output[]) => Promise<void>;
  /** Only updates the date of a file that holds these bytes already: replacing one makes some systems wait for the disk. */
  readonly refresh: (output: Output) => Promise<void>;
}

interface PendingOutput extends Target, Output {
  /** Where a file is written in full before it takes the target's place. */
  readonly scratchPath: string;
}

function writing<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw failure(path, 'write', error);
  }
}

/** Runs `cleanUp` however `work` ends, even by Ctrl+C. Node holds a signal back until `work` next waits. */
async function withCleanUp(cleanUp: () => void, work: () => Promise<void>): Promise<void> {
  function stopListening(): void {
    process.off('exit', cleanUp);
    for (const signal of ENDING_SIGNALS) process.off(signal, endBy);
  }
  function endBy(signal: NodeJS.Signals): void {
    cleanUp();
    stopListening();
    process.kill(process.pid, signal);
  }
  process.on('exit', cleanUp);
  for (const signal of ENDING_SIGNALS) process.on(signal, endBy);
  try {
    await work();
  } finally {
    cleanUp();
    // A signal that was held back would be lost with its listener. Only the second wait is sure to follow a poll for it.
    await setImmediate();
    await setImmediate();
    stopListening();
  }
}

function writeScratchFile({ scratchPath, bytes, existing }: PendingOutput): void {
  // The new contents of a private file must not be readable even for a moment.
  writeFileSync(scratchPath, bytes, { flag: 'wx', ...(existing && { mode: 0o600 }) });
  if (!existing) return;
  try {
    chownSync(scratchPath, process.getuid?.() === 0 ? Number(existing.uid) : -1, Number(existing.gid));
  } catch {
    // The user is not in the file's group, or the file system has no owners.
  }
  chmodSync(scratchPath, Number(existing.mode & PERMISSION_BITS));
}

async function send({ kind, path, bytes }: PendingOutput): Promise<void> {
  if (kind === 'stdout' || kind === 'stderr') {
    eraseProgress();
    await new Promise((resolve) => process[kind].write(bytes, resolve));
    return;
  }
  await writeFile(path, bytes, { flag: 'a' }).catch((error: unknown) => {
    throw failure(path, 'write', error);
  });
}

/** Copies it to NAME.bak, or else NAME.2.bak and so on, and returns that path. */
function backUp({ path, realPath }: Target): string {
  const name = lstatSync(path).isSymbolicLink() ? relative('.', realPath) : path;
  for (let number = 1; ; number++) {
    const backupPath = number === 1 ? `${name}.bak` : `${name}.${number}.bak`;
    if (lstatSync(backupPath, { throwIfNoEntry: false })) continue;
    copyFileSync(realPath, backupPath, constants.COPYFILE_EXCL);
    return backupPath;
  }
}

/** It never waits, so Ctrl+C cannot come between two files. If one step fails, those before it are undone. */
function putInPlace(files: readonly PendingOutput[], isInput: (target: Target) => boolean): void {
  const undoSteps: (() => void)[] = [];
  const setAsidePaths: string[] = [];
  const remarks: string[] = [];

  function replace(file: PendingOutput): void {
    const { path, realPath, scratchPath, existing } = file;
    if (isInput(file)) {
      const backupPath = backUp(file);
      undoSteps.push(() => rmSync(backupPath));
      remarks.push(`${path}: it is also the input, so the original is kept as ${backupPath}.`);
    }
    // Nothing can fail after the last, so that one is replaced in a single step.
    if (existing && file !== files.at(-1)) {
      const setAsidePath = `${scratchPath}.old`;
      renameSync(realPath, setAsidePath);
      setAsidePaths.push(setAsidePath);
      undoSteps.push(() => renameSync(setAsidePath, realPath));
    }
    renameSync(scratchPath, realPath);
    if (!existing) undoSteps.push(() => rmSync(realPath));
  }

  try {
    for (const file of files) writing(file.path, () => replace(file));
  } catch (error) {
    for (const undo of undoSteps.reverse()) undo();
    throw error;
  }
  for (const path of setAsidePaths) rmSync(path);
  warn(remarks);
}

/** Tells whether a target is one of these files, by any name or link, or a file in one of these folders. */
function inputTest(inputPaths: readonly string[]): (target: Target) => boolean {
  const identities = new Set<string>();
  const folders: string[] = [];
  for (const path of inputPaths) {
    try {
      const stats = statsOf(path);
      if (stats?.isDirectory()) folders.push(realpathSync.native(path) + sep);
      else if (stats) identities.add(identityOf(stats));
    } catch {
      // Reading it will name the cause.
    }
  }
  return ({ existing, identity, realPath }) =>
    existing !== undefined && (identities.has(identity) || folders.some((folder) => realPath.startsWith(folder)));
}

function touchIfUnchanged({ path, bytes }: Output): boolean {
  try {
    if (statsOf(path)?.size !== BigInt(bytes.length) || !readFileSync(path).equals(bytes)) return false;
    utimesSync(path, new Date(), new Date());
    return true;
  } catch {
    // Writing it will name the cause.
    return false;
  }
}

/** `inputPaths` are the files and folders that the command reads. */
export function createOutputWriter(inputPaths: readonly string[]): OutputWriter {
  const isInput = inputTest(inputPaths);
  const scratchSuffix = `.${randomBytes(4).toString('hex')}.tmp`;

  async function write(outputs: readonly Output[]): Promise<void> {
    const pending = checkTargets(outputs.map(({ path }) => path)).map((target, index): PendingOutput => ({
      ...target,
      ...outputs[index]!,
      scratchPath: target.realPath + scratchSuffix,
    }));
    const files = pending.filter(({ kind }) => kind === 'file');
    function removeScratchFiles(): void {
      for (const { scratchPath } of files) if (existsSync(scratchPath)) rmSync(scratchPath);
    }
    await withCleanUp(removeScratchFiles, async () => {
      for (const file of files) writing(file.path, () => writeScratchFile(file));
      for (const output of pending) if (output.kind !== 'file') await send(output);
      putInPlace(files, isInput);
    });
  }

  return {
    write,
    async refresh(output) {
      if (!touchIfUnchanged(output)) await write([output]);
    },
  };
}
