// The page's ways in and out for files: the picker, drops, downloads and `window.sandtable`.
import { extensionOf } from '../common/bytes';
import {
  chosenFile,
  exportFile,
  findExporter,
  knownExtensions,
  LEVEL_EXTENSION,
  openFiles,
  reloadFiles,
  reportFailure,
  showFailure,
  type Context,
  type ExportRequest,
  type GivenFile,
  type GroundFile,
  type OpenOptions,
} from '../store';
import type { ImportOptions } from '../terrain/core';
import { chooseFiles, chooseFolder } from '../ui/dom';
import { askAboutExport } from '../ui/export-dialog';
import { hasSettings } from '../ui/export-menu';
import { askAboutImport } from '../ui/import-dialog';
import type { Page } from '../ui/page';
import { ask } from '../ui/question';
import { blobOf } from './download';
import { filesDropped } from './dropped-files';
import type { Dropped } from './drops';
import { knownFileOf, pickToOpen } from './file-handles';
import { createFileLinks, levelKeyOf } from './file-links';
import { checkedOpenSettings } from './open-settings';
import { createOutgoingFiles, type OutgoingFiles } from './outgoing-files';

export interface Files extends Context, Pick<OutgoingFiles, 'save' | 'exportAgain'> {
  /** Asks nothing, and takes the readers' guesses. It shows a failure, and rejects with it too. */
  readonly open: (files: readonly File[], settings?: unknown) => Promise<void>;
  /** The same, but a failure is the caller's to show. */
  readonly openGiven: (files: readonly GivenFile[]) => Promise<void>;
  readonly reload: (changed: readonly GivenFile[], served: readonly GivenFile[]) => Promise<void>;
  readonly drop: (dropped: readonly Dropped[]) => void;
  /** Takes the usual settings. It shows a failure, and rejects with it too. */
  readonly export: (exporterId: string) => Promise<Blob>;
}

const isLevelFile = ({ name }: FileSystemHandle): boolean => extensionOf(name) === LEVEL_EXTENSION;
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
  pages: readonly Page[],
): Files {
  const { store, runJob } = lent;
  const { registry } = store.getState();
  const unattended: Context = {
    ...lent,
    download: (exporterId) => reportFailure(store, download(exporterId)),
    chooseFiles: () => reportFailure(store, openPicked()),
    chooseFolder: () => chooseFolder(openByHand),
  };
  const context: Context = { ...unattended, askToReplace };
  const links = createFileLinks(store);
  const outgoing = createOutgoingFiles(context, links);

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

  /** Being async, it rejects bad settings instead of throwing. */
  async function openAsTold(files: readonly File[], settings: unknown): Promise<void> {
    await open(asGiven(files), { groundSettings: checkedOpenSettings(settings) });
  }

  function openByHand(files: readonly File[]): void {
    reportFailure(store, open(asGiven(files), { askAboutGround }));
  }

  /** Save then writes back to it. */
  async function openInPlace(handle: FileSystemFileHandle): Promise<void> {
    const file = await handle.getFile();
    const linked = { ...knownFileOf(handle, file), exportedName: file.name };
    const onOpened = (): void => links.link(levelKeyOf(store.getState()), LEVEL_EXTENSION, linked);
    await open(asGiven([file]), { askAboutGround, onOpened });
  }

  async function openPicked(): Promise<void> {
    const handles = await pickToOpen(knownExtensions(registry));
    if (!handles) chooseFiles(knownExtensions(registry), true, openByHand);
    else if (handles.length === 1 && isLevelFile(handles[0]!)) await openInPlace(handles[0]!);
    else if (handles.length > 0) openByHand(await Promise.all(handles.map((handle) => handle.getFile())));
  }

  async function openDropped(dropped: readonly Dropped[]): Promise<void> {
    const handle = dropped.length === 1 ? await dropped[0]!.handle : undefined;
    if (handle && isLevelFile(handle)) return openInPlace(handle);
    await open(await filesDropped(dropped), { askAboutGround });
  }

  async function askForRequest(exporterId: string): Promise<ExportRequest | undefined> {
    const ownDialog = pages.map(({ exportDialogs }) => exportDialogs?.[exporterId]).find(Boolean);
    if (ownDialog) return ownDialog(store.getState());
    const asks = hasSettings(findExporter(registry, exporterId));
    const options = asks ? await askAboutExport(store.getState(), exporterId) : {};
    return options && { exporterId, options };
  }

  async function download(exporterId: string): Promise<void> {
    const request = await askForRequest(exporterId);
    if (request) await outgoing.download(request);
  }

  return {
    ...context,
    save: outgoing.save,
    exportAgain: outgoing.exportAgain,
    open: (files, settings) => openAsTold(files, settings).catch(rethrown),
    openGiven: open,
    reload: (changed, served) => inTurn(() => reloadFiles(unattended, changed, served)),
    drop: (dropped) => reportFailure(store, openDropped(dropped)),
    export: (exporterId) => exportFile(context, exporterId).then(({ bytes }) => blobOf(bytes), rethrown),
  };
}
