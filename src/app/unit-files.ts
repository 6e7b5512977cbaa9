// Tells a unit's or a game's files from the rest of what is opened.
import { filesOfZip, type LazyFile, type SliceableFile } from '../cob/core';
import { baseNameOf, extensionOf } from '../common/bytes';
import { InputError } from '../common/errors';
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
import { KIND_BYTES, sortFolder, trueNameOf } from '../store/file-kinds';
import type { PathedFile } from './drops';

/** More files than this are a game, whose listing shows progress. */
const FEW_FILES = 50;

export function lazyFile({ path, file }: PathedFile): SliceableFile {
  return {
    path,
    size: file.size,
    read: () => bytesOfFile(file),
    slice: async (start, end) => new Uint8Array(await file.slice(start, end).arrayBuffer()),
  };
}

async function withTrueName({ path, file }: PathedFile): Promise<PathedFile> {
  const isRead = extensionOf(path) === 'txt' && !path.includes('/');
  const truePath = trueNameOf(
    path,
    isRead ? await bytesOfFile(new File([file.slice(0, KIND_BYTES)], path)) : undefined,
  );
  return { path: truePath, file: truePath === path ? file : new File([file], baseNameOf(truePath)) };
}

/** Loose files are all meant. Of each folder, only what Sandtable opens is. */
function meantAmong(files: readonly PathedFile[]): { ofGame: PathedFile[]; others: PathedFile[] } {
  const folderOf = ({ path }: PathedFile): string => path.slice(0, Math.max(0, path.indexOf('/')));
  const sorted = [...new Set(files.map(folderOf))].map((folder) => {
    const own = files.filter((file) => folderOf(file) === folder);
    const meant = folder === '' ? { ofGame: [], others: own } : sortFolder(own);
    if (meant.ofGame.length + meant.others.length > 0) return meant;
    throw new InputError(`${folder}: there is nothing in it that Sandtable opens.`);
  });
  return { ofGame: sorted.flatMap(({ ofGame }) => ofGame), others: sorted.flatMap(({ others }) => others) };
}

export async function sortOut(
  files: readonly PathedFile[],
  level: Level,
): Promise<{ ofUnits: LazyFile[]; others: File[] }> {
  const named = await Promise.all(files.map(withTrueName));
  const [meant, paths] = [meantAmong(named), named.map(({ path }) => path)];
  const sorted = { ofUnits: [meant.ofGame.map(lazyFile)] as LazyFile[][], others: [] as File[] };
  for (const dropped of meant.others) {
    const members = GAME_EXTENSIONS.includes(extensionOf(dropped.path))
      ? await filesOfZip(lazyFile(dropped))
      : undefined;
    if (isUnitFile(dropped.path, paths, level)) sorted.ofUnits.push([lazyFile(dropped)]);
    else if (members && !isLevelArchive(members.map(({ path }) => path))) sorted.ofUnits.push(members);
    else sorted.others.push(dropped.file);
  }
  return { ...sorted, ofUnits: sorted.ofUnits.flat() };
}

export async function openAsUnits(
  store: Store,
  files: readonly LazyFile[],
  dropped: readonly { readonly path: string }[],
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
