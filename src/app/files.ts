import {
  chosenFile,
  figuresInWords,
  KNOWN_EXTENSIONS,
  MOUNT_EXPORTS,
  notify,
  SCRIPT_EXPORTS,
  UNIT_EXPORTS,
  writeMountFile,
  writeScriptFile,
  writeUnitFile,
  type GivenFile,
  type OpenedFile,
  type RunJob,
  type Store,
  type WriteOptions,
} from '../store';
import { isPresetName } from '../terrain/core';
import { chooseFiles, chooseFolder, offerDownload } from '../ui/dom';
import { asksBeforeExport } from '../ui/export-menu';
import { reportFailure, showFailure } from '../ui/notices';
import { filesDropped } from './dropped-files';
import type { Dropped } from './drops';
import { openGiven } from './open-files';

const planetJobs = (): Promise<typeof import('../planet/panel/jobs')> => import('../planet/panel/jobs');

/** `open` and `export` take the guesses and the usual settings. They show a failure, and reject with it too. */
export interface Files {
  readonly open: (files: readonly File[]) => Promise<void>;
  /** The same, but a failure is the caller's to show. */
  readonly openGiven: (files: readonly GivenFile[]) => Promise<void>;
  readonly drop: (dropped: readonly Dropped[]) => void;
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

  async function readAndOpen(files: readonly GivenFile[], mayAsk: boolean): Promise<void> {
    await openGiven(
      store,
      files,
      (file) => read(file, mayAsk),
      (work) => reportFailure(store, work),
    );
    await whenDrawable();
  }

  // Drops take effect in the order that they were made, however long each takes to read.
  let lastOpen = Promise.resolve();
  const open = (files: readonly GivenFile[], mayAsk: boolean): Promise<void> =>
    (lastOpen = lastOpen.catch(() => undefined).then(() => readAndOpen(files, mayAsk)));

  async function write(spelled: string, options: WriteOptions = {}): Promise<{ blob: Blob; name: string }> {
    const { level } = store.getState();
    const format = spelled.replace(/^\./, '').toLowerCase();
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
    const fullName = `${level.name}${written.nameSuffix ?? ''}.${extension}`;
    for (const figures of figuresInWords(fullName, written)) notify(store, 'info', figures);
    for (const warning of written.warnings)
      notify(
        store,
        'warning',
        warning.replace(name, () => fullName),
      );
    return { blob: new Blob([written.bytes as Uint8Array<ArrayBuffer>]), name: fullName };
  }

  async function download(format: string): Promise<void> {
    const options = asksBeforeExport(format)
      ? await (await import('../ui/export-dialog')).askAboutExport(store.getState().level.terrain, format)
      : {};
    if (!options) return;
    const { blob, name } = await write(format, options);
    offerDownload(blob, name);
  }

  const openByHand = (files: readonly File[]): void =>
    reportFailure(
      store,
      open(
        files.map((file) => chosenFile(file)),
        true,
      ),
    );
  return {
    open: (files) =>
      open(
        files.map((file) => chosenFile(file)),
        false,
      ).catch(rethrown),
    openGiven: (files) => open(files, false),
    drop: (dropped) =>
      reportFailure(
        store,
        filesDropped(dropped).then((files) => open(files, true)),
      ),
    export: (format) => write(format).then(({ blob }) => blob, rethrown),
    choose: () => chooseFiles(KNOWN_EXTENSIONS, true, openByHand),
    chooseFolder: () => chooseFolder(openByHand),
    download: (format) => reportFailure(store, download(format)),
  };
}
