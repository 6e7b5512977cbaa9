// The files that the command line serves: opening them, and reloading those that change.
import { InputError } from '../common/errors';
import { CHANGES_ADDRESS, FILES_ADDRESS, type ServedFile } from '../common/served';
import { givenFile, notify, reloadsOnChange, showFailure, type GivenFile, type Store } from '../store';
import type { Files } from './files';

async function fetchServed(address: string, described: string): Promise<Response> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new InputError(`${described}: it is no longer being served.`);
  return response;
}

async function fetchList(): Promise<ServedFile[]> {
  return (await (await fetchServed(FILES_ADDRESS, 'What the command line named')).json()) as ServedFile[];
}

/** It is fetched only when needed, since a game may have gigabytes. A zip is read in many parts, so it is kept. */
function servedFile(store: Store, { id, path, size }: ServedFile): GivenFile {
  const fetchBlob = async (): Promise<Blob> => (await fetchServed(`${FILES_ADDRESS}/${id}`, path)).blob();
  let kept: Promise<Blob> | undefined;
  return givenFile(path, size, () =>
    reloadsOnChange(store.getState().registry, path) ? fetchBlob() : (kept ??= fetchBlob()),
  );
}

/** Resolves to whether any of them is worth following. */
export async function openFromDisk(files: Files): Promise<boolean> {
  const { store } = files;
  let list: ServedFile[] = [];
  try {
    list = await fetchList();
    await files.openGiven(list.map((file) => servedFile(store, file)));
  } catch (error) {
    showFailure(store, error);
  }
  return list.some(({ path }) => reloadsOnChange(store.getState().registry, path));
}

async function reload(files: Files, ids: readonly number[]): Promise<void> {
  const list = await fetchList();
  const served = list.map((file) => servedFile(files.store, file));
  await files.reload(
    served.filter((_, index) => ids.includes(list[index]!.id)),
    served,
  );
}

export function followDisk(files: Files, onEnd: () => void): void {
  const { store } = files;
  const changes = new EventSource(CHANGES_ADDRESS);
  let lastReload = Promise.resolve();
  changes.addEventListener('message', ({ data }: MessageEvent<string>) => {
    lastReload = lastReload
      .then(() => reload(files, JSON.parse(data) as number[]))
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
