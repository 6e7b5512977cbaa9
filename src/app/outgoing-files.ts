// Where a saved level or an export goes: to the file that it is linked to, to one that the user picks, or to a download.
import type { NamedBytes } from '../common/bytes';
import { messageOf } from '../common/errors';
import { dismissNotice, exportFile, LEVEL_EXTENSION, notify, type Context, type ExportRequest } from '../store';
import { ask } from '../ui/question';
import { blobOf, downloadFile } from './download';
import { canWriteInPlace, mayWrite, pickToWrite, stateOnDisk, writeWhole } from './file-handles';
import { levelKeyOf, type FileLinks, type LinkedFile } from './file-links';

/** `usual` is the linked file, or else a download. */
export type Destination = 'usual' | 'picked';

export interface OutgoingFiles {
  readonly download: (request: ExportRequest) => Promise<void>;
  readonly save: (destination: Destination) => Promise<void>;
  readonly exportAgain: (destination: Destination) => Promise<void>;
}

interface Write {
  readonly levelKey: string;
  readonly exporterId: string;
  readonly file: NamedBytes;
  readonly destination: Destination;
  /** Rises with each Save or Export again. */
  readonly order: number;
}

/** A smaller file is written in a blink. */
const SLOW_WRITE_BYTES = 16 * 2 ** 20;
const WHOLE_LEVEL: ExportRequest = { exporterId: LEVEL_EXTENSION, options: {} };

async function pickAfterAsking(name: string, title: string, text: string): Promise<FileSystemFileHandle | undefined> {
  const answer = await ask({ title, text, confirm: 'Choose a file…' });
  return answer === undefined ? undefined : pickToWrite(name);
}

/** The browser shows a picker only for a few seconds after a click or a key, so a long job needs another click. */
function pickFor({ name }: NamedBytes): Promise<FileSystemFileHandle | undefined> {
  if (navigator.userActivation.isActive) return pickToWrite(name);
  return pickAfterAsking(name, 'Ready to write', `${name} is ready. Choose where it goes.`);
}

/** The linked file if it can be overwritten with no loss. Otherwise the user decides. */
async function checkedHandle(
  linked: LinkedFile,
  { name }: NamedBytes,
  isLevel: boolean,
): Promise<FileSystemFileHandle | undefined> {
  const { handle, exportedName } = linked;
  if (!isLevel && name !== exportedName)
    return pickAfterAsking(
      name,
      'This export has another name',
      `It is now ${name}, and ${handle.name} was written as ${exportedName}. So it may hold something else.`,
    );
  const state = await stateOnDisk(linked);
  if (state === 'same') return handle;
  if (state === 'gone') return pickAfterAsking(handle.name, 'The file is gone', `${handle.name} was moved or deleted.`);
  const answer = await ask({
    title: 'Overwrite the changed file?',
    text: `${handle.name} has changed on disk since it was opened or written here. To keep both, cancel and use ${isLevel ? 'File, Save as' : 'Export, Export again to a file'}.`,
    confirm: 'Overwrite',
  });
  return answer === undefined ? undefined : handle;
}

export function createOutgoingFiles(context: Context, links: FileLinks): OutgoingFiles {
  const { store } = context;
  /** One write at a time, so that each sees the file as the last one left it. */
  let queue = Promise.resolve();
  let sentCount = 0;
  /** The `order` of the last write to each of a level's files. */
  const latestOrders = new Map<string, number>();
  const failureNoticeIds = new Map<string, number>();
  let hasToldOfSaveAs = false;

  async function download(request: ExportRequest): Promise<void> {
    const levelKey = levelKeyOf(store.getState());
    downloadFile(await exportFile(context, request.exporterId, request.options));
    if (request.exporterId !== LEVEL_EXTENSION) links.noteExport(levelKey, request);
  }

  async function write({ levelKey, exporterId, file, destination, order }: Write): Promise<void> {
    const target = `${levelKey} ${exporterId}`;
    // A slow job or an unanswered prompt must not put older bytes over newer ones.
    if (destination === 'usual' && order < (latestOrders.get(target) ?? 0)) return;
    const isLevel = exporterId === LEVEL_EXTENSION;
    const linked = destination === 'usual' ? links.of(levelKey).files[exporterId] : undefined;
    let busyNoticeId = 0;
    try {
      const handle = await (linked ? checkedHandle(linked, file, isLevel) : pickFor(file));
      if (!handle) return;
      if (file.bytes.length > SLOW_WRITE_BYTES) busyNoticeId = notify(store, 'busy', `Saving ${handle.name}…`);
      const written = await writeWhole(handle, blobOf(file.bytes));
      latestOrders.set(target, order);
      dismissNotice(store, failureNoticeIds.get(target) ?? 0);
      links.link(levelKey, exporterId, { ...written, exportedName: file.name });
      notify(store, 'info', `${isLevel ? 'Saved' : 'Exported'} to ${handle.name}.`);
    } catch (error) {
      const text = `${linked?.handle.name ?? file.name} could not be written: ${messageOf(error)}`;
      const action = { label: 'Download it', run: () => downloadFile(file) };
      failureNoticeIds.set(target, notify(store, 'error', text, action));
    } finally {
      dismissNotice(store, busyNoticeId);
    }
  }

  async function send(request: ExportRequest, destination: Destination): Promise<void> {
    const { exporterId, options } = request;
    // The key and the level are taken in one moment, so opening another level meanwhile cannot mix them up.
    const levelKey = levelKeyOf(store.getState());
    const handle = destination === 'usual' ? links.of(levelKey).files[exporterId]?.handle : undefined;
    if (destination === 'usual' && !handle) return download(request);
    sentCount++;
    const order = sentCount;
    const [isAllowed, file] = await Promise.all([
      !handle || mayWrite(handle),
      exportFile(context, exporterId, options),
    ]);
    if (isAllowed) {
      queue = queue.then(() => write({ levelKey, exporterId, file, destination, order }));
      return queue;
    }
    downloadFile(file);
    notify(store, 'warning', `The browser may not write to ${handle!.name}, so ${file.name} was downloaded.`);
  }

  async function save(destination: Destination): Promise<void> {
    const isDownload = destination === 'usual' && store.getState().ui.levelFileName === null;
    await send(WHOLE_LEVEL, destination);
    if (!isDownload || hasToldOfSaveAs || !canWriteInPlace()) return;
    hasToldOfSaveAs = true;
    notify(store, 'info', 'The level was downloaded. To save to one file each time, use File, Save as.');
  }

  async function exportAgain(destination: Destination): Promise<void> {
    const { lastExport } = links.of(levelKeyOf(store.getState()));
    if (lastExport) await send(lastExport, destination);
  }

  return { download, save, exportAgain };
}
