// The page's ways in and out for files: the picker, drops, downloads and `window.sandtable`.
import {
  chosenFile,
  exportFile,
  findExporter,
  knownExtensions,
  openFiles,
  reloadFiles,
  reportFailure,
  showFailure,
  type Context,
  type GivenFile,
  type GroundFile,
  type OpenOptions,
} from '../store';
import type { ImportOptions } from '../terrain/core';
import { chooseFiles, chooseFolder, offerDownload } from '../ui/dom';
import { askAboutExport } from '../ui/export-dialog';
import { hasSettings } from '../ui/export-menu';
import { askAboutImport } from '../ui/import-dialog';
import { ask } from '../ui/question';
import { filesDropped } from './dropped-files';
import type { Dropped } from './drops';
import { checkedOpenSettings } from './open-settings';

export interface Files extends Context {
  /** Asks nothing, and takes the readers' guesses. It shows a failure, and rejects with it too. */
  readonly open: (files: readonly File[], settings?: unknown) => Promise<void>;
  /** The same, but a failure is the caller's to show. */
  readonly openGiven: (files: readonly GivenFile[]) => Promise<void>;
  readonly reload: (changed: readonly GivenFile[], served: readonly GivenFile[]) => Promise<void>;
  readonly drop: (dropped: readonly Dropped[]) => void;
  /** Takes the usual settings. It shows a failure, and rejects with it too. */
  readonly export: (exporterId: string) => Promise<Blob>;
}

const blobOf = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>]);
const asGiven = (files: readonly File[]): GivenFile[] => files.map((file) => chosenFile(file));

async function askToReplace(source: string, edits: string): Promise<boolean> {
  const answer = await ask({
    title: 'Replace your edits?',
    text: `${source} would replace your edits to ${edits}. If you go on, they are kept as a checkpoint under File, Recent levels.`,
    confirm: 'Replace',
    cancel: 'Keep my edits',
  });
  return answer !== undefined;
}

export function createFiles(
  lent: Partial<Context> & Pick<Context, 'store' | 'workers' | 'runJob'>,
  whenDrawable: () => Promise<unknown>,
): Files {
  const { store, runJob } = lent;
  const { registry } = store.getState();
  const unattended: Context = {
    ...lent,
    download: (exporterId) => reportFailure(store, download(exporterId)),
    chooseFiles: () => chooseFiles(knownExtensions(registry), true, openByHand),
    chooseFolder: () => chooseFolder(openByHand),
  };
  const context: Context = { ...unattended, askToReplace };

  function rethrown(error: unknown): never {
    showFailure(store, error);
    throw error;
  }

  async function askAboutGround(
    file: File,
    guessed: GroundFile,
    options: ImportOptions,
  ): Promise<GroundFile | undefined> {
    if (guessed.kind !== 'terrain' || !guessed.unstated) return guessed;
    return askAboutImport(file, guessed, guessed.unstated.settings, runJob, options);
  }

  // Files take effect in the order in which they came, however long each takes to read.
  let queue: Promise<unknown> = Promise.resolve();
  async function inTurn(work: () => Promise<void>): Promise<void> {
    const done = queue.then(work).then(whenDrawable);
    queue = done.catch(() => undefined);
    await done;
  }

  function open(files: readonly GivenFile[], options?: OpenOptions): Promise<void> {
    return inTurn(() => openFiles(options?.askAboutGround ? context : unattended, files, options));
  }

  async function openAsTold(files: readonly File[], settings: unknown): Promise<void> {
    await open(asGiven(files), { groundSettings: checkedOpenSettings(settings) });
  }

  function openByHand(files: readonly File[]): void {
    reportFailure(store, open(asGiven(files), { askAboutGround }));
  }

  async function openDropped(dropped: readonly Dropped[]): Promise<void> {
    await open(await filesDropped(dropped), { askAboutGround });
  }

  async function download(exporterId: string): Promise<void> {
    const asks = hasSettings(findExporter(registry, exporterId));
    const options = asks ? await askAboutExport(store.getState(), exporterId) : {};
    if (!options) return;
    const { name, bytes } = await exportFile(context, exporterId, options);
    offerDownload(blobOf(bytes), name);
  }

  return {
    ...context,
    open: (files, settings) => openAsTold(files, settings).catch(rethrown),
    openGiven: open,
    reload: (changed, served) => inTurn(() => reloadFiles(unattended, changed, served)),
    drop: (dropped) => reportFailure(store, openDropped(dropped)),
    export: (exporterId) => exportFile(context, exporterId).then(({ bytes }) => blobOf(bytes), rethrown),
  };
}
