import type { NamedBytes } from '../common/bytes';
import {
  bytesOfFile,
  figuresInWords,
  GAME_EXTENSIONS,
  isTableFile,
  MOUNT_EXPORTS,
  notify,
  OPEN_EXTENSIONS,
  openFiles,
  openPlanet,
  openTables,
  SCRIPT_EXPORTS,
  TABLE_EXTENSIONS,
  UNIT_EXPORTS,
  UNIT_EXTENSIONS,
  writeMountFile,
  writeScriptFile,
  writeUnitFile,
  type OpenedFile,
  type RunJob,
  type Store,
  type WriteOptions,
} from '../store';
import { TABLE_LIMITS } from '../mounts/core';
import { isPlanetFile, PLANET_LIMITS } from '../planet/core';
import { isPresetName } from '../terrain/core';
import { chooseFiles, chooseFolder, offerDownload } from '../ui/dom';
import { asksBeforeExport } from '../ui/export-menu';
import { reportFailure, showFailure } from '../ui/notices';
import { ATMOSPHERE_EXTENSIONS, takeAtmosphereFiles } from './atmosphere-files';
import { acceptDrops, pathedFile, type PathedFile } from './drops';
import { openAsUnits, sortOut } from './unit-files';

const HEAD_BYTES = 4096;

const headOf = (file: File, count: number): Promise<Uint8Array> =>
  bytesOfFile(new File([file.slice(0, count)], file.name));

const planetJobs = (): Promise<typeof import('../planet/panel/jobs')> => import('../planet/panel/jobs');

/** `open` and `export` take the guesses and the usual settings. They show a failure, and reject with it too. */
export interface Files {
  readonly open: (files: readonly File[]) => Promise<void>;
  readonly export: (format: string) => Promise<Blob>;
  readonly choose: () => void;
  readonly chooseFolder: () => void;
  readonly download: (format: string) => void;
}

export function createFiles(store: Store, runJob: RunJob, whenDrawable: () => Promise<unknown>): Files {
  function rethrown(error: unknown): never {
    showFailure(store, error);
    throw error;
  }

  async function read(file: File, mayAsk: boolean): Promise<OpenedFile | undefined> {
    const opened = await runJob(`Reading ${file.name}`, 'read', [file, { isPreview: mayAsk }]);
    if (!mayAsk || opened.kind !== 'terrain' || !opened.unsaid) return opened;
    return (await import('../ui/import-dialog')).askAboutImport(file, opened, opened.unsaid.settings, runJob);
  }

  async function openAsUnit(files: readonly PathedFile[]): Promise<void> {
    await openAsUnits(store, (await sortOut(files, store.getState().level)).ofUnits, files);
  }

  async function readAndOpen(all: readonly PathedFile[], mayAsk: boolean): Promise<void> {
    const { rest: files, open: openAtmosphere } = await takeAtmosphereFiles(store, all, (model) =>
      reportFailure(store, openAsUnit(model)),
    );
    const [{ ofUnits, others }, opened] = [await sortOut(files, store.getState().level), [] as OpenedFile[]];
    const tables: NamedBytes[] = [];
    const planets: NamedBytes[] = [];
    for (const file of others) {
      const head = await headOf(file, HEAD_BYTES);
      if (isPlanetFile(file.name, head)) {
        planets.push({ name: file.name, bytes: await headOf(file, PLANET_LIMITS.megabytes * 2 ** 20 + 1) });
        continue;
      }
      if (isTableFile(file.name, head)) {
        // One byte past the limit is enough for the reader to refuse it.
        tables.push({ name: file.name, bytes: await headOf(file, TABLE_LIMITS.megabytes * 2 ** 20 + 1) });
        continue;
      }
      const result = await read(file, mayAsk);
      if (!result) return;
      opened.push(result);
    }
    const planet = planets.length > 0 && (await (await planetJobs()).readOnePlanet(store, planets));
    openFiles(store, opened);
    if (planet) {
      openPlanet(store, planet);
      notify(store, 'info', `Opened ${planets[0]!.name}. Undo brings your planet back.`);
    }
    if (tables.length > 0) openTables(store, tables);
    if (ofUnits.length > 0) await openAsUnits(store, ofUnits, files);
    openAtmosphere();
    await whenDrawable();
  }

  // Drops take effect in the order that they were made, however long each takes to read.
  let lastOpen = Promise.resolve();
  const open = (files: readonly PathedFile[], mayAsk: boolean): Promise<void> =>
    (lastOpen = lastOpen.catch(() => undefined).then(() => readAndOpen(files, mayAsk)));

  async function write(spelled: string, options: WriteOptions = {}): Promise<{ blob: Blob; name: string }> {
    const [{ level }, format] = [store.getState(), spelled.replace(/^\./, '').toLowerCase()];
    const ofUnit = UNIT_EXPORTS.find((kind) => kind === format);
    const ofMount = MOUNT_EXPORTS.find((kind) => kind.toLowerCase() === format);
    const ofScripts = SCRIPT_EXPORTS.find((kind) => kind === format);
    const own = ofUnit
      ? await writeUnitFile(store.getState(), ofUnit, runJob)
      : /^(json|planet(-heightmap|-colours)?)$/.test(format)
        ? await (await planetJobs()).writePlanetFile(store, format)
        : ofScripts
          ? writeScriptFile(store.getState(), ofScripts)
          : ofMount && writeMountFile(level, ofMount);
    if (own) return { name: own.name, blob: new Blob([own.bytes as Uint8Array<ArrayBuffer>]) };
    const extension = isPresetName(format) ? 'zip' : format;
    const name = `${level.name}.${extension}`;
    const written = await runJob(`Writing ${name}`, 'write', [
      level,
      name,
      isPresetName(format) ? { ...options, preset: format } : options,
    ]);
    for (const figures of figuresInWords(name, written)) notify(store, 'info', figures);
    for (const warning of written.warnings) notify(store, 'warning', warning);
    return {
      blob: new Blob([written.bytes as Uint8Array<ArrayBuffer>]),
      name: `${level.name}${written.nameSuffix ?? ''}.${extension}`,
    };
  }

  async function download(format: string): Promise<void> {
    const options = asksBeforeExport(format)
      ? await (await import('../ui/export-dialog')).askAboutExport(store.getState().level.terrain, format)
      : {};
    if (!options) return;
    const { blob, name } = await write(format, options);
    offerDownload(blob, name);
  }

  const openByHand = (files: readonly File[]): void => reportFailure(store, open(files.map(pathedFile), true));
  acceptDrops((dropped) =>
    reportFailure(
      store,
      dropped.then((files) => open(files, true)),
    ),
  );
  return {
    open: (files) => open(files.map(pathedFile), false).catch(rethrown),
    export: (format) => write(format).then(({ blob }) => blob, rethrown),
    choose: () =>
      chooseFiles(
        [
          ...OPEN_EXTENSIONS,
          ...UNIT_EXTENSIONS,
          ...GAME_EXTENSIONS,
          ...TABLE_EXTENSIONS,
          ...ATMOSPHERE_EXTENSIONS,
          'txt',
        ],
        true,
        openByHand,
      ),
    chooseFolder: () => chooseFolder(openByHand),
    download: (format) => reportFailure(store, download(format)),
  };
}
