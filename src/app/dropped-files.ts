// Walks the folders that were dropped.
import { InputError } from '../common/errors';
import { counted } from '../common/text';
import { chosenFile, MAX_FOLDER_FILES, type GivenFile } from '../store';
import type { Dropped } from './drops';

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children;
    children.push(...batch);
  }
}

async function filesIn(folder: FileSystemDirectoryEntry, found: GivenFile[]): Promise<void> {
  // A game's .git folder has more files than the game.
  const children = (await childrenOf(folder)).filter(({ name }) => !name.startsWith('.'));
  const read = async (entry: FileSystemFileEntry): Promise<GivenFile> =>
    chosenFile(await new Promise<File>((resolve, reject) => entry.file(resolve, reject)), entry.fullPath.slice(1));
  found.push(
    ...(await Promise.all(children.filter(({ isFile }) => isFile).map((entry) => read(entry as FileSystemFileEntry)))),
  );
  if (found.length > MAX_FOLDER_FILES)
    throw new InputError(`${folder.name}: the folder has more than ${counted(MAX_FOLDER_FILES, 'file')}.`);
  for (const child of children) if (child.isDirectory) await filesIn(child as FileSystemDirectoryEntry, found);
}

export async function filesDropped(taken: readonly Dropped[]): Promise<GivenFile[]> {
  const found: GivenFile[] = [];
  for (const { entry, file } of taken) {
    if (entry?.isDirectory) await filesIn(entry as FileSystemDirectoryEntry, found);
    else if (file) found.push(chosenFile(file));
  }
  if (found.length === 0)
    throw new InputError(`${taken[0]?.entry?.name ?? 'What was dropped'}: there are no files in it.`);
  return found;
}
