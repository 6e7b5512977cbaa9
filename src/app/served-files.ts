import { notify, type Store } from '../store';
import type { Files } from './files';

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
