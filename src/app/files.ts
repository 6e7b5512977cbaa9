import { proxy, wrap, type Remote } from 'comlink';
import { InputError, messageOf } from '../common/errors';
import {
  dismissNotice,
  FILE_EXTENSIONS,
  notify,
  openFiles,
  reportProgress,
  terrainIn,
  type OpenedFile,
  type Store,
} from '../store';
import type { OnProgress } from '../terrain/core';
import { element } from '../ui/dom';
import type { FileJobs } from './file-worker';

/** Quicker work than this shows no progress. */
const BLINK_MS = 300;

/** `open` and `export` show their failure to the user, and reject with it too. */
export interface Files {
  readonly open: (files: readonly File[]) => Promise<void>;
  readonly export: (extension: string) => Promise<Blob>;
  readonly choose: () => void;
  readonly download: (extension: string) => void;
}

export function offerDownload(blob: Blob, name: string): void {
  const link = Object.assign(element('a'), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Each job has a worker of its own, so that Cancel can simply end it. */
async function inWorker<Result>(
  store: Store,
  activity: string,
  job: (jobs: Remote<FileJobs>, onProgress: OnProgress) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker(new URL('./file-worker.ts', import.meta.url), { type: 'module' });
  let [noticeId, timer] = [0, 0];
  try {
    return await new Promise<Result>((resolve, reject) => {
      const run = (): void => reject(new DOMException(`${activity} was cancelled.`, 'AbortError'));
      timer = window.setTimeout(
        () => (noticeId = notify(store, 'busy', `${activity}…`, { label: 'Cancel', run })),
        BLINK_MS,
      );
      worker.addEventListener('error', () => reject(new Error(`${activity} failed. Is Sandtable still being served?`)));
      job(
        wrap<FileJobs>(worker),
        proxy((share: number) => reportProgress(store, noticeId, share)),
      ).then(resolve, reject);
    });
  } catch (error) {
    // Running out of memory is a RangeError, whose own message names no file.
    throw error instanceof Error && error.name === 'RangeError'
      ? new Error(`${activity} failed: ${error.message}.`)
      : error;
  } finally {
    clearTimeout(timer);
    dismissNotice(store, noticeId);
    worker.terminate();
  }
}

function checkFitsDevice(opened: OpenedFile, maxSide: number): OpenedFile {
  const { columns, rows } = terrainIn(opened);
  if (Math.max(columns, rows) <= maxSide) return opened;
  throw new InputError(
    `${opened.name}: it has ${columns} × ${rows} vertices, and this device can draw ${maxSide} a side.`,
  );
}

function acceptDrops(open: (files: File[]) => void): void {
  const showTarget = (isShown: boolean): unknown => document.body.classList.toggle('is-drop-target', isShown);
  window.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(true);
  });
  window.addEventListener('dragleave', (event) => event.relatedTarget === null && showTarget(false));
  window.addEventListener('drop', (event) => {
    showTarget(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}

export function createFiles(store: Store, maxTextureSide: number): Files {
  const nameFor = (extension: string): string => `${store.getState().level.name}.${extension.replace(/^\./, '')}`;
  const alreadyShown = (): void => undefined;

  function showFailure(error: unknown): never {
    notify(store, error instanceof DOMException && error.name === 'AbortError' ? 'info' : 'error', messageOf(error));
    throw error;
  }

  async function readAndOpen(files: readonly File[]): Promise<void> {
    const opened: OpenedFile[] = [];
    for (const file of files) {
      const read = await inWorker<OpenedFile>(store, `Reading ${file.name}`, (jobs, onProgress) =>
        jobs.read(file, onProgress),
      );
      opened.push(checkFitsDevice(read, maxTextureSide));
    }
    openFiles(store, opened);
  }

  async function write(extension: string): Promise<Blob> {
    const [name, { level }] = [nameFor(extension), store.getState()];
    const { bytes, warnings } = await inWorker(store, `Writing ${name}`, (jobs, onProgress) =>
      jobs.write(level, name, onProgress),
    );
    for (const warning of warnings) notify(store, 'warning', warning);
    return new Blob([bytes as Uint8Array<ArrayBuffer>]);
  }

  // Drops take effect in the order that they were made, however long each takes to read.
  let lastOpen = Promise.resolve();
  const open = (files: readonly File[]): Promise<void> =>
    (lastOpen = lastOpen.catch(alreadyShown).then(() => readAndOpen(files).catch(showFailure)));
  const exportAs = (extension: string): Promise<Blob> => write(extension).catch(showFailure);

  const picker = Object.assign(element('input'), { type: 'file', multiple: true, hidden: true });
  picker.accept = [...FILE_EXTENSIONS, 'txt'].map((extension) => `.${extension}`).join();
  picker.addEventListener('change', () => {
    open([...(picker.files ?? [])]).catch(alreadyShown);
    picker.value = '';
  });
  document.body.append(picker);
  acceptDrops((files) => void open(files).catch(alreadyShown));

  function download(extension: string): void {
    const name = nameFor(extension);
    exportAs(extension).then((blob) => offerDownload(blob, name), alreadyShown);
  }
  return { open, export: exportAs, choose: () => picker.click(), download };
}

/** Opens the files named on the command line, once: a reload must bring back the edits, not the files. */
export async function openServedFiles(store: Store, files: Files): Promise<void> {
  const names = new URLSearchParams(location.search).getAll('open');
  if (names.length === 0) return;
  history.replaceState(null, '', location.pathname);
  const served: File[] = [];
  for (const [index, name] of names.entries()) {
    const response = await fetch(`files/${index}`).catch(() => undefined);
    if (response?.ok) served.push(new File([await response.blob()], name));
    else notify(store, 'error', `${name}: it is no longer being served.`);
  }
  await files.open(served).catch(() => undefined);
}
