// Remembers, for each recent level, which files it is saved and exported to, and its last export.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { LEVEL_EXTENSION, updateUi, watch, type ExportRequest, type State, type Store } from '../store';
import type { KnownFile } from './file-handles';

const NAME = 'sandtable-files';
const VERSION = 1;
/** Several times as many as there are recent levels. */
const MAX_LEVELS = 200;

export interface LinkedFile extends KnownFile {
  /** What the exporter called it. That tells which unit or script it holds, and a heightmap's scale. */
  readonly exportedName: string;
}

export interface LevelLinks {
  /** By the exporter's id. The level's own file is under that of the level file. */
  readonly files: Readonly<Record<string, LinkedFile>>;
  readonly lastExport?: ExportRequest;
}

interface Schema extends DBSchema {
  links: { key: string; value: LevelLinks & { levelKey: string; changedMs: number } };
}

export interface FileLinks {
  readonly of: (levelKey: string) => LevelLinks;
  readonly link: (levelKey: string, exporterId: string, file: LinkedFile) => void;
  readonly noteExport: (levelKey: string, request: ExportRequest) => void;
}

/** It follows a level through edits, undo, a reload and Recent levels. Any other ground has another. */
export const levelKeyOf = ({ ui, level }: State): string => ui.recentLevelId ?? level.id;

async function openDatabase(): Promise<IDBPDatabase<Schema>> {
  const database: IDBPDatabase<Schema> = await openDB<Schema>(NAME, VERSION, {
    upgrade: (fresh) => fresh.createObjectStore('links', { keyPath: 'levelKey' }),
    // A newer Sandtable in another tab would otherwise wait for this one to close.
    blocking: () => database.close(),
  });
  return database;
}

/** Without storage, the links last until the page is reloaded. */
export function createFileLinks(store: Store): FileLinks {
  const byLevel = new Map<string, LevelLinks>();
  const of = (levelKey: string): LevelLinks => byLevel.get(levelKey) ?? { files: {} };
  const opening = openDatabase();

  function show(): void {
    const { files, lastExport } = of(levelKeyOf(store.getState()));
    const nameOf = (exporterId: string): string | null => files[exporterId]?.handle.name ?? null;
    updateUi(store, {
      levelFileName: nameOf(LEVEL_EXTENSION),
      lastExport: lastExport ? { exporterId: lastExport.exporterId, fileName: nameOf(lastExport.exporterId) } : null,
    });
  }

  function change(levelKey: string, changes: Partial<LevelLinks>): void {
    const links = { ...of(levelKey), ...changes };
    byLevel.set(levelKey, links);
    show();
    opening
      .then((database) => database.put('links', { ...links, levelKey, changedMs: Date.now() }))
      .catch(() => undefined);
  }

  async function restore(): Promise<void> {
    const database = await opening;
    const records = (await database.getAll('links')).sort((a, b) => b.changedMs - a.changedMs);
    for (const record of records) if (!byLevel.has(record.levelKey)) byLevel.set(record.levelKey, record);
    show();
    await Promise.all(records.slice(MAX_LEVELS).map(({ levelKey }) => database.delete('links', levelKey)));
  }

  watch(store, levelKeyOf, show);
  restore().catch(() => undefined);
  return {
    of,
    link: (levelKey, exporterId, file) => change(levelKey, { files: { ...of(levelKey).files, [exporterId]: file } }),
    noteExport: (levelKey, lastExport) => change(levelKey, { lastExport }),
  };
}
