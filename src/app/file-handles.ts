// Files on disk that the page may write to, in browsers that have the File System Access API.
import { extensionOf } from '../common/bytes';

interface PickerOptions {
  readonly multiple?: boolean;
  readonly suggestedName?: string;
  readonly types: readonly { description: string; accept: Record<string, string[]> }[];
}

// TypeScript's own library leaves out what only Chromium has.
declare global {
  var showOpenFilePicker: ((options: PickerOptions) => Promise<FileSystemFileHandle[]>) | undefined;
  var showSaveFilePicker: ((options: PickerOptions) => Promise<FileSystemFileHandle>) | undefined;
  interface FileSystemHandle {
    queryPermission(options: { mode: 'readwrite' }): Promise<PermissionState>;
    requestPermission(options: { mode: 'readwrite' }): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle | null>;
  }
}

/** A file on disk, and how it was when the page last read or wrote it. */
export interface KnownFile {
  readonly handle: FileSystemFileHandle;
  readonly modifiedMs: number;
  readonly byteCount: number;
}

/** Chromium refuses a whole picker for one extension of another form. */
const PICKABLE_EXTENSION = /^[a-z\d]{1,15}$/;
const WRITING = { mode: 'readwrite' } as const;

export const canWriteInPlace = (): boolean => globalThis.showSaveFilePicker !== undefined;

const isNamed = (error: unknown, name: string): error is DOMException =>
  error instanceof DOMException && error.name === name;

function pickerTypes(description: string, extensions: readonly string[]): PickerOptions['types'] {
  const endings = extensions.filter((extension) => PICKABLE_EXTENSION.test(extension)).map((ending) => `.${ending}`);
  // A type that the system knows would add its own extensions.
  return endings.length > 0 ? [{ description, accept: { 'application/x-sandtable': endings } }] : [];
}

/** None if the user cancels. Undefined if this picker cannot be used, so that a file input must serve. */
export async function pickToOpen(extensions: readonly string[]): Promise<FileSystemFileHandle[] | undefined> {
  try {
    return await globalThis.showOpenFilePicker?.({ multiple: true, types: pickerTypes('All that opens', extensions) });
  } catch (error) {
    if (!isNamed(error, 'AbortError')) return undefined;
    // A program that drives the browser can answer only a file input. For it, the browser aborts this picker.
    return navigator.webdriver || error.message.includes('Intercepted') ? undefined : [];
  }
}

/** Undefined if the user cancels. The browser empties the chosen file at once, so have the bytes ready first. */
export async function pickToWrite(suggestedName: string): Promise<FileSystemFileHandle | undefined> {
  const extension = extensionOf(suggestedName);
  try {
    return await globalThis.showSaveFilePicker?.({ suggestedName, types: pickerTypes(`.${extension}`, [extension]) });
  } catch (error) {
    if (isNamed(error, 'AbortError')) return undefined;
    throw error;
  }
}

/** Call it while the drop event lasts. */
export async function handleOfDropped(item: DataTransferItem): Promise<FileSystemFileHandle | undefined> {
  if (!canWriteInPlace()) return undefined;
  const handle = await item.getAsFileSystemHandle?.().catch(() => null);
  return handle instanceof FileSystemFileHandle ? handle : undefined;
}

/** The browser may ask the user, which it does only just after a click or a key. */
export async function mayWrite(handle: FileSystemFileHandle): Promise<boolean> {
  // A program that drives the browser cannot answer the prompt, which would stay and keep all input from the page.
  const answer = navigator.webdriver ? handle.queryPermission(WRITING) : handle.requestPermission(WRITING);
  return (await answer.catch(() => 'denied')) === 'granted';
}

export function knownFileOf(handle: FileSystemFileHandle, { lastModified, size }: File): KnownFile {
  return { handle, modifiedMs: lastModified, byteCount: size };
}

export async function stateOnDisk({ handle, modifiedMs, byteCount }: KnownFile): Promise<'same' | 'changed' | 'gone'> {
  try {
    const { lastModified, size } = await handle.getFile();
    return lastModified === modifiedMs && size === byteCount ? 'same' : 'changed';
  } catch (error) {
    if (isNamed(error, 'NotFoundError')) return 'gone';
    throw error;
  }
}

/** The browser writes a copy, and swaps it in only once it is whole. */
export async function writeWhole(handle: FileSystemFileHandle, blob: Blob): Promise<KnownFile> {
  await blob.stream().pipeTo(await handle.createWritable());
  return knownFileOf(handle, await handle.getFile());
}
