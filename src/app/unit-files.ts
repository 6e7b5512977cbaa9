// Tells a unit's or a game's files from the rest of what is opened.
import { filesOfZip, type LazyFile, type SliceableFile } from '../cob/core';
import { extensionOf } from '../common/bytes';
import {
  bytesOfFile,
  dismissNotice,
  GAME_EXTENSIONS,
  isLevelArchive,
  isUnitFile,
  notify,
  openUnitFiles,
  reportProgress,
  type Level,
  type Store,
} from '../store';
import type { PathedFile } from './drops';

/** More files than this are a game, whose listing shows progress. */
const FEW_FILES = 50;

function lazyFile({ path, file }: PathedFile): SliceableFile {
  return {
    path,
    size: file.size,
    read: () => bytesOfFile(file),
    slice: async (start, end) => new Uint8Array(await file.slice(start, end).arrayBuffer()),
  };
}

/** All of a folder is taken for a game's, if any of it is. */
export async function sortOut(
  files: readonly PathedFile[],
  level: Level,
): Promise<{ ofUnits: LazyFile[]; others: File[] }> {
  const paths = files.map(({ path }) => path);
  const isInFolder = (path: string): boolean => path.includes('/');
  const isGameFolder = paths.some((path) => isInFolder(path) && isUnitFile(path, [], level));
  const sorted = { ofUnits: [] as LazyFile[][], others: [] as File[] };
  for (const dropped of files) {
    const isOwn = (isGameFolder && isInFolder(dropped.path)) || isUnitFile(dropped.path, paths, level);
    const members =
      !isOwn && GAME_EXTENSIONS.includes(extensionOf(dropped.path)) ? await filesOfZip(lazyFile(dropped)) : undefined;
    if (isOwn) sorted.ofUnits.push([lazyFile(dropped)]);
    else if (members && !isLevelArchive(members.map(({ path }) => path))) sorted.ofUnits.push(members);
    else sorted.others.push(dropped.file);
  }
  return { ...sorted, ofUnits: sorted.ofUnits.flat() };
}

export async function openAsUnits(
  store: Store,
  files: readonly LazyFile[],
  dropped: readonly PathedFile[],
): Promise<void> {
  const described = [...new Set(dropped.map(({ path }) => path.replace(/\/.*/, '')))].slice(0, 5).join(', ');
  const cancel = new AbortController();
  const run = (): void => cancel.abort(new DOMException(`Reading ${described} was cancelled.`, 'AbortError'));
  const noticeId =
    files.length > FEW_FILES ? notify(store, 'busy', `Reading ${described}…`, { label: 'Cancel', run }) : 0;
  try {
    await openUnitFiles(store, files, described, (share) => {
      cancel.signal.throwIfAborted();
      reportProgress(store, noticeId, share);
    });
  } finally {
    dismissNotice(store, noticeId);
  }
}
