// The files that the command line serves: opening them, and reloading those that change.
import type { LazyFile } from '../cob/core';
import { baseNameOf, checkFileSize, extensionOf } from '../common/bytes';
import { InputError } from '../common/errors';
import { CHANGES_ADDRESS, FILES_ADDRESS, reloadsOnChange, type ServedFile } from '../common/served';
import { notify, type Store } from '../store';
import { reloadScripts } from '../store/reload-scripts';
import { showFailure } from '../ui/notices';
import type { Files } from './files';
import { openAsUnits } from './unit-files';

async function fetchServed(address: string, described: string): Promise<Response> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new InputError(`${described}: it is no longer being served.`);
  return response;
}

async function fetchList(): Promise<ServedFile[]> {
  return (await (await fetchServed(FILES_ADDRESS, 'What the command line named')).json()) as ServedFile[];
}

const fetchFile = ({ id, path }: ServedFile): Promise<Response> => fetchServed(`${FILES_ADDRESS}/${id}`, path);

function lazyFile(served: ServedFile): LazyFile {
  const { path, size } = served;
  async function read(): Promise<Uint8Array> {
    checkFileSize(path, size);
    return new Uint8Array(await (await fetchFile(served)).arrayBuffer());
  }
  return { path, size, read };
}

const unitFilesOf = (list: readonly ServedFile[]): LazyFile[] => list.filter(({ isOfUnit }) => isOfUnit).map(lazyFile);

/** `files.open` shows its own failures. */
async function openAsDropped(files: Files, list: readonly ServedFile[]): Promise<void> {
  const fetched = list.map(
    async (served) => new File([await (await fetchFile(served)).blob()], baseNameOf(served.path)),
  );
  if (list.length > 0) await files.open(await Promise.all(fetched)).catch(() => undefined);
}

/** Resolves to whether any of them is worth following. */
export async function openFromDisk(store: Store, files: Files): Promise<boolean> {
  let list: ServedFile[] = [];
  try {
    list = await fetchList();
    await openAsDropped(
      files,
      list.filter(({ isOfUnit }) => !isOfUnit),
    );
    const ofUnits = unitFilesOf(list);
    if (ofUnits.length > 0) await openAsUnits(store, ofUnits, ofUnits);
  } catch (error) {
    showFailure(store, error);
  }
  return list.some(({ path }) => reloadsOnChange(path));
}

async function reload(store: Store, files: Files, ids: readonly number[]): Promise<void> {
  const list = await fetchList();
  const changed = list.filter(({ id }) => ids.includes(id));
  // An Oni level's scripts are one program.
  const isBsl = ({ path }: ServedFile): boolean => extensionOf(path) === 'bsl';
  const isStale = (file: ServedFile): boolean => changed.includes(file) || (isBsl(file) && changed.some(isBsl));
  await openAsDropped(
    files,
    list.filter((file) => !file.isOfUnit && isStale(file)),
  );
  await reloadScripts(store, unitFilesOf(changed), unitFilesOf(list));
}

export function followDisk(store: Store, files: Files, onEnd: () => void): void {
  const changes = new EventSource(CHANGES_ADDRESS);
  let lastReload = Promise.resolve();
  changes.addEventListener('message', ({ data }: MessageEvent<string>) => {
    lastReload = lastReload
      .then(() => reload(store, files, JSON.parse(data) as number[]))
      .catch((error: unknown) => showFailure(store, error));
  });
  // Leaving the page breaks the stream too, and a reload must go on following.
  let isLeaving = false;
  window.addEventListener('beforeunload', () => {
    isLeaving = true;
    setTimeout(() => (isLeaving = false), 1000);
  });
  changes.addEventListener('error', () => {
    if (isLeaving) return;
    changes.close();
    onEnd();
    notify(store, 'warning', 'The sandtable command has ended, so files that change on disk no longer reload.');
  });
}
