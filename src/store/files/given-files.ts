// Files as they reach the page: dropped, chosen, served by the command line, or found in a zip.
import { baseNameOf, checkFileSize, extensionOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { filesOfZip, type SliceableFile } from '../../common/zip-directory';
import type { RunJob } from '../jobs';
import type { Registry } from '../registry';
import { ARCHIVE_EXTENSIONS, filesToOpenIn, KIND_BYTES, trueNameOf } from './file-types';
import { isLevelArchive } from './level-file';
import { sevenZipAsJob } from './seven-zip-job';
import { sidecarFinder } from './sidecars';

/** Its path is a bare name, or starts with that of its folder or zip. */
export interface GivenFile extends SliceableFile {
  /** For a worker, which can take this without a copy. */
  readonly blob: () => Promise<Blob>;
  /** For a terrain, the files that belong with it. No importer gets those on their own. */
  readonly sidecars?: readonly GivenFile[];
}

export function givenFile(path: string, size: number, blob: () => Promise<Blob>): GivenFile {
  async function slice(start: number, end?: number): Promise<Uint8Array> {
    const part = (await blob()).slice(start, end);
    const buffer = await part.arrayBuffer().catch(() => {
      throw new InputError(`${path}: it cannot be read. It may be a folder, or have been moved.`);
    });
    return new Uint8Array(buffer);
  }
  async function read(): Promise<Uint8Array> {
    checkFileSize(path, size);
    return slice(0);
  }
  return { path, size, blob, slice, read };
}

export function chosenFile(file: File, path = file.webkitRelativePath || file.name): GivenFile {
  return givenFile(path, file.size, () => Promise.resolve(file));
}

const folderOf = ({ path }: { readonly path: string }): string => path.slice(0, Math.max(0, path.indexOf('/')));

/** A zip stands for a folder, unless it is a level under another name. */
async function unzipped(file: GivenFile, runJob?: RunJob): Promise<GivenFile[]> {
  if (folderOf(file) !== '' || !ARCHIVE_EXTENSIONS.includes(extensionOf(file.path))) return [file];
  const members = await filesOfZip(file, runJob && sevenZipAsJob(runJob, file.path, file.blob));
  if (isLevelArchive(members.map(({ path }) => path))) return [file];
  return members.map((member) => {
    const blob = async (): Promise<Blob> => new Blob([(await member.read()) as Uint8Array<ArrayBuffer>]);
    return { ...givenFile(`${file.path}/${member.path}`, member.size, blob), read: () => member.read() };
  });
}

/** In a folder a .txt is most likely a note, and may well quote a script. */
async function withTrueName(registry: Registry, file: GivenFile): Promise<GivenFile> {
  const isLooseText = folderOf(file) === '' && extensionOf(file.path) === 'txt';
  return { ...file, path: trueNameOf(registry, file.path, isLooseText ? await file.slice(0, KIND_BYTES) : undefined) };
}

function withSidecarsAttached(files: readonly GivenFile[]): GivenFile[] {
  const sidecarsOf = sidecarFinder(files);
  const attached = new Map(files.map((file) => [file, sidecarsOf(file.path)]));
  const taken = new Set([...attached.values()].flat());
  return files.filter((file) => !taken.has(file)).map((file) => ({ ...file, sidecars: attached.get(file)! }));
}

/** All loose files, and of each folder and zip what Sandtable opens, under names that tell their kinds. */
export async function filesToOpen(
  registry: Registry,
  given: readonly GivenFile[],
  runJob?: RunJob,
): Promise<GivenFile[]> {
  const unpacked = (await Promise.all(given.map((file) => unzipped(file, runJob)))).flat();
  const files = withSidecarsAttached(await Promise.all(unpacked.map((file) => withTrueName(registry, file))));
  return [...new Set(files.map(folderOf))].flatMap((folder) => {
    const inFolder = files.filter((file) => folderOf(file) === folder);
    return folder === '' ? inFolder : filesToOpenIn(registry, folder, inFolder);
  });
}

/** Under its bare name. One byte past a reader's limit is enough for the reader to refuse it. */
export async function readUpTo(file: GivenFile, mebibytes: number): Promise<NamedBytes> {
  return { name: baseNameOf(file.path), bytes: await file.slice(0, mebibytes * 2 ** 20 + 1) };
}
