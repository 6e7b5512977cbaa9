import { CHANGES_ADDRESS } from '../common/served';
import { followDisk, openFromDisk } from './disk-files';
import type { Files } from './files';
import { tabValue } from './tab-value';

/** Marks a tab that follows files on disk, so that it goes on doing so after a reload. */
const FOLLOWS = tabValue(`sandtable.${CHANGES_ADDRESS}`);

/** Opens the files named on the command line, once: a reload must bring back the edits, not the files. */
export async function openServedFiles(files: Files): Promise<void> {
  const isAsked = new URLSearchParams(location.search).has('open');
  if (!isAsked && !FOLLOWS.get()) return;
  history.replaceState(null, '', location.pathname);
  if (isAsked && !(await openFromDisk(files))) return;
  FOLLOWS.set('yes');
  followDisk(files, () => FOLLOWS.clear());
}
