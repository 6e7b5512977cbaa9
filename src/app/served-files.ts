import { CHANGES_ADDRESS } from '../common/served';
import type { Store } from '../store';
import type { Files } from './files';

/** Marks a tab that follows files on disk, so that it goes on doing so after a reload. */
const FOLLOWS = `sandtable.${CHANGES_ADDRESS}`;

function tabStorage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

/** Opens the files named on the command line, once: a reload must bring back the edits, not the files. */
export async function openServedFiles(store: Store, files: Files): Promise<void> {
  const isAsked = new URLSearchParams(location.search).has('open');
  if (!isAsked && !tabStorage()?.getItem(FOLLOWS)) return;
  history.replaceState(null, '', location.pathname);
  const { openFromDisk, followDisk } = await import('./disk-files');
  if (isAsked && !(await openFromDisk(store, files))) return;
  tabStorage()?.setItem(FOLLOWS, 'yes');
  followDisk(store, files, () => tabStorage()?.removeItem(FOLLOWS));
}
