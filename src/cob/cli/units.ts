// `sandtable units GAME`
import { open } from 'node:fs/promises';
import { statSync } from 'node:fs';
import { relative } from 'node:path';
import { failure, print, readInput, reading, warn } from '../../cli/io';
import { pathsUnder, withSlashes } from '../../cli/named-files';
import { showProgress } from '../../cli/progress';
import { InputError, messageOf } from '../../common/errors';
import { counted } from '../../common/text';
import {
  diagnosticInBrief,
  filesOfZip,
  listUnits,
  loadUnitType,
  scriptErrorsOf,
  type GameUnit,
  type LazyFile,
} from '../core';

const MAX_ERRORS_SHOWN = 5;

export function filesOfFolder(folder: string): LazyFile[] {
  return pathsUnder(folder).map((diskPath) => ({
    path: withSlashes(relative(folder, diskPath)),
    // Most files are never looked at.
    get size() {
      return reading(diskPath, () => statSync(diskPath)).size;
    },
    read: () => new Promise((resolve) => resolve(readInput(diskPath).bytes)),
  }));
}

async function withFilesOf<Result>(game: string, use: (files: LazyFile[]) => Promise<Result>): Promise<Result> {
  const stats = reading(game, () => statSync(game));
  if (stats.isDirectory()) return use(filesOfFolder(game));
  const handle = await open(game).catch((error: unknown) => Promise.reject(failure(game, 'read', error)));
  async function slice(start: number, end: number): Promise<Uint8Array> {
    const { buffer, bytesRead } = await handle.read(new Uint8Array(end - start), 0, end - start, start);
    return buffer.subarray(0, bytesRead);
  }
  try {
    return await use(await filesOfZip({ path: game, size: stats.size, slice, read: () => slice(0, stats.size) }));
  } finally {
    await handle.close();
  }
}

/** Loads the unit as the app would. */
async function problemsOf(unit: GameUnit, files: readonly LazyFile[]): Promise<string[]> {
  const problems = [...unit.problems];
  if (problems.length === 0 && !unit.script) problems.push('It has no script.');
  if (problems.length === 0 && !unit.model) problems.push('It has no model.');
  try {
    const errors = scriptErrorsOf(await loadUnitType(unit, files));
    problems.push(...errors.slice(0, MAX_ERRORS_SHOWN).map(diagnosticInBrief));
    if (errors.length > MAX_ERRORS_SHOWN)
      problems.push(`Its script has ${counted(errors.length - MAX_ERRORS_SHOWN, 'more error')}.`);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(messageOf(error));
  }
  return problems;
}

export function printUnits(game: string): Promise<void> {
  return withFilesOf(game, async (files) => {
    const listed = await listUnits(files, showProgress(`Reading ${game}`));
    const hasDefinitions = listed.some(({ definition }) => definition);
    // A script and a model that the game does not define are no unit of it.
    const units = listed.filter(
      ({ definition, problems }) => !hasDefinitions || definition !== undefined || problems.length > 0,
    );
    if (units.length === 0) throw new InputError(`${game}: there is no unit in it.`);
    const onProgress = showProgress(`Loading ${counted(units.length, 'unit')}`);
    const rows: string[] = [];
    for (const [index, unit] of units.entries()) {
      onProgress(index / units.length);
      const pathOf = (file: LazyFile | undefined): string | null => file?.path.slice(unit.root?.length) ?? null;
      const problems = await problemsOf(unit, files);
      rows.push(
        JSON.stringify({
          name: unit.name,
          model: pathOf(unit.model ?? unit.unreadModel),
          script: pathOf(unit.script),
          problems,
        }),
      );
    }
    warn([...new Set(units.flatMap(({ warnings }) => warnings))]);
    await print([`[\n${rows.join(',\n')}\n]\n`]);
  });
}
