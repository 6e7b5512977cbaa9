// The files that the command line serves: opening them, and reloading those that change.
import { extensionOf } from '../common/bytes';
import { InputError } from '../common/errors';
import { CHANGES_ADDRESS, FILES_ADDRESS, reloadsOnChange, type ServedFile } from '../common/served';
import { givenFile, isUnitFile, notify, SCRIPT_EXTENSION, type GivenFile, type Store } from '../store';
import { reloadScripts } from '../store/reload-scripts';
import { showFailure } from '../ui/notices';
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
function servedFile({ id, path, size }: ServedFile): GivenFile {
  const fetchBlob = async (): Promise<Blob> => (await fetchServed(`${FILES_ADDRESS}/${id}`, path)).blob();
  let kept: Promise<Blob> | undefined;
  return givenFile(path, size, () => (reloadsOnChange(path) ? fetchBlob() : (kept ??= fetchBlob())));
}

/** Resolves to whether any of them is worth following. */
export async function openFromDisk(store: Store, files: Files): Promise<boolean> {
  let list: ServedFile[] = [];
  try {
    list = await fetchList();
    await files.openGiven(list.map(servedFile));
  } catch (error) {
    showFailure(store, error);
  }
  return list.some(({ path }) => reloadsOnChange(path));
}

async function reload(store: Store, files: Files, ids: readonly number[]): Promise<void> {
  const list = await fetchList();
  const changed = list.filter(({ id }) => ids.includes(id));
  const isOfUnit = ({ path }: ServedFile): boolean => isUnitFile(path, []);
  // An Oni level's scripts are one program.
  const isBsl = ({ path }: ServedFile): boolean => extensionOf(path) === SCRIPT_EXTENSION;
  const stale = list.filter(
    (file) => !isOfUnit(file) && (changed.includes(file) || (isBsl(file) && changed.some(isBsl))),
  );
  if (stale.length > 0) await files.openGiven(stale.map(servedFile));
  await reloadScripts(store, changed.filter(isOfUnit).map(servedFile), list.filter(isOfUnit).map(servedFile));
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
