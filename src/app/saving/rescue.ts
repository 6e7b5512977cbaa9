// Ways to get at work when the usual way has failed.
import { messageOf } from '../../common/errors';
import { writeZip, type Entries } from '../../common/zip';
import { LEVEL_EXTENSION, levelFromEntries, type Level, type Notice, type Registry } from '../../store';
import { downloadFile } from '../download';

/** Needs no worker, and does not read the entries, so it works for a damaged level too. */
export function downloadEntries(name: string, entries: Entries): void {
  downloadFile({ name: `${name}.${LEVEL_EXTENSION}`, bytes: writeZip(entries) });
}

export function downloadAction(name: string, entries: () => Entries): NonNullable<Notice['action']> {
  return { label: 'Download it', run: () => downloadEntries(name, entries()) };
}

export type Reading =
  | { readonly level: Level; readonly problem?: undefined }
  | { readonly level: Level | undefined; readonly problem: string };

/** If one section is all that cannot be read, the level comes with that section's defaults. */
export function readWhatCanBe(registry: Registry, name: string, entries: Entries): Reading {
  try {
    return { level: levelFromEntries(registry, name, entries) };
  } catch (error) {
    for (const section of [...entries.keys()].filter((path) => /^[^/]+\.json$/.test(path))) {
      try {
        const level = levelFromEntries(registry, name, new Map([...entries].filter(([path]) => path !== section)));
        return { level, problem: `${messageOf(error)} A copy without ${section} is open.` };
      } catch {
        continue;
      }
    }
    return { level: undefined, problem: messageOf(error) };
  }
}

export function storageFaultInWords(error: unknown): string {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return "The browser's storage is full; deleting recent levels makes room.";
  if (name === 'SecurityError') return 'The browser forbids this page to store anything.';
  if (name === 'InvalidStateError') return 'Its storage was cleared, or a newer Sandtable in another tab has taken it.';
  return messageOf(error);
}
