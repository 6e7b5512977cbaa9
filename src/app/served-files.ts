import { CHANGES_ADDRESS } from '../common/served';
import { followDisk, openFromDisk } from './disk-files';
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
export async function openServedFiles(files: Files): Promise<void> {
  const isAsked = new URLSearchParams(location.search).has('open');
  if (!isAsked && !tabStorage()?.getItem(FOLLOWS)) return;
  history.replaceState(null, '', location.pathname);
  if (isAsked && !(await openFromDisk(files))) return;
  tabStorage()?.setItem(FOLLOWS, 'yes');
  followDisk(files, () => tabStorage()?.removeItem(FOLLOWS));
}
