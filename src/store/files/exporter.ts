// The one door for files going out.
import { MAX_FILE_BYTES, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import type { ForPurposes } from '../../common/purpose';
import { byteCountOf, MAX_UNPACKED_BYTES } from '../../common/zip';
import {
  reshapeTerrain,
  sameSize,
  spanMetersOf,
  withoutStack,
  type ExportOptions,
  type TerrainExport,
} from '../../terrain/core';
import type { Context } from '../commands';
import { contentsOf, withoutContents } from '../contents';
import { defineJob, inlineWorkers, jobRunner, WorkerError } from '../jobs';
import { withStretchedGround } from '../level';
import { notify } from '../notices';
import type { Registry } from '../registry';
import type { Level, State } from '../state';
import type { Store } from '../store';
import { extensionsInWords } from './file-types';
import { LEVEL_EXTENSION, levelEntries, writeLevelFile } from './level-file';

export interface FileOptions extends ExportOptions {
  /** The ids of the level's contents that a web page is to do without. */
  readonly leftOut?: readonly string[];
}

export interface ExportRequest {
  readonly exporterId: string;
  readonly options: FileOptions;
}

interface Described extends ForPurposes {
  /** What `sandtable.export` takes, in any letter case. It is part of the public interface. */
  readonly id: string;
  /** Other ids for the same. */
  readonly aliases?: readonly string[];
  readonly label: string;
  /** Its heading in the Export menu. Without one it is not in that menu, or in Ctrl+K. */
  readonly group?: string;
  /** Whether it stands before the others under its heading, as a game's whole map does. */
  readonly leadsGroup?: boolean;
  /** Other words by which Ctrl+K finds it, with spaces between. */
  readonly keywords?: string;
  /** Whether a dialog first asks for its settings, and says what the file will hold. */
  readonly hasSettings?: boolean;
  /** Whether the menu offers it now. */
  isOffered?(state: State): boolean;
}

/** Needs nothing but the level, so it runs as a job, and `convert` can write it too. */
export interface LevelExporter extends Described {
  /** The file's extension, where that is not the id. `convert` chooses only the others by the name that it is given. */
  readonly extension?: string;
  writeLevel(registry: Registry, level: Level, name: string, options: ExportOptions): Promise<TerrainExport>;
}

/** Needs more of the state, such as the unit in focus. It names its own file, and starts whatever jobs it needs. */
export interface StateExporter extends Described {
  write(context: Context, options?: FileOptions): NamedBytes | Promise<NamedBytes>;
}

export type Exporter = LevelExporter | StateExporter;

export function idsOf({ id, aliases = [] }: Exporter): string[] {
  return [id, ...aliases];
}

export function findExporter({ exporters }: Registry, id: string): Exporter | undefined {
  return exporters.find((exporter) => idsOf(exporter).some((other) => other.toLowerCase() === id.toLowerCase()));
}

/** The extensions that are enough to tell how to write a level. */
export function writableExtensions({ exporters }: Registry): string[] {
  return exporters.flatMap((exporter) => ('writeLevel' in exporter && !exporter.extension ? idsOf(exporter) : []));
}

/** The level on as many vertices as the options ask for, if they do. */
function resizedLevel(registry: Registry, level: Level, { size }: ExportOptions): Level {
  if (!size || sameSize(size, level.terrain)) return level;
  const cellMeters = spanMetersOf(level.terrain) / (Math.max(size.columns, size.rows) - 1);
  return withStretchedGround(registry, level, reshapeTerrain(level.terrain, { kind: 'resize', size, cellMeters }));
}

/** The same for an export that holds only the ground as it shows, which is then what gets resampled. */
export function resampledLevel(registry: Registry, level: Level, options: ExportOptions): Level {
  if (!options.size || sameSize(options.size, level.terrain)) return level;
  return resizedLevel(registry, { ...level, terrain: withoutStack(level.terrain) }, options);
}

/** Each of a level's files is within its own limits, but enough of them can pass those of a level file. */
function sizeWarnings(name: string, packedBytes: number, unpackedBytes: number): string[] {
  const isZipTooLarge = packedBytes > MAX_FILE_BYTES;
  const mebibytes = Math.ceil((isZipTooLarge ? packedBytes : unpackedBytes) / 2 ** 20);
  const limit = (isZipTooLarge ? MAX_FILE_BYTES : MAX_UNPACKED_BYTES) / 2 ** 20;
  if (mebibytes <= limit) return [];
  return [
    `${name}: it holds ${mebibytes} MiB, and only ${limit} can be opened again. Remove models or units, and save anew.`,
  ];
}

export const LEVEL_EXPORTER: LevelExporter = {
  id: LEVEL_EXTENSION,
  label: 'The whole level',
  writeLevel(registry, whole, name, options) {
    const level = resizedLevel(registry, whole, options);
    const bytes = writeLevelFile(registry, level);
    const warnings = sizeWarnings(name, bytes.length, byteCountOf(levelEntries(registry, level)));
    return Promise.resolve({ bytes, warnings });
  },
};

function unknownFormat(registry: Registry, name: string): InputError {
  const known = extensionsInWords(writableExtensions(registry));
  return new InputError(`${name}: its kind is not known. Sandtable writes ${known}.`);
}

/** Writes a level with the exporter that has this id. `name` is the file's, for messages. */
export async function writeLevelAs(
  registry: Registry,
  exporterId: string,
  level: Level,
  name: string,
  options: ExportOptions = {},
): Promise<TerrainExport> {
  const exporter = findExporter(registry, exporterId);
  if (!exporter || !('writeLevel' in exporter)) throw unknownFormat(registry, name);
  return exporter.writeLevel(registry, level, name, options);
}

export const WRITE_LEVEL = defineJob({
  id: 'level.write',
  run: ({ registry, onProgress }, exporterId: string, level: Level, name: string, options: ExportOptions) =>
    writeLevelAs(registry, exporterId, level, name, { ...options, onProgress }),
  // A large file would otherwise be in memory twice. A part of a larger buffer may belong to a library.
  transfers: ({ bytes }) => (bytes.byteLength === bytes.buffer.byteLength ? [bytes.buffer] : []),
});

/** What to tell whoever loads it, in one line. */
export function figuresInWords(name: string, { figures }: TerrainExport): string[] {
  return figures ? [`${name}: ${figures.map(([label, value]) => `${label} ${value}`).join('; ')}.`] : [];
}

export function announceExport(store: Store, name: string, written: TerrainExport): void {
  for (const figures of figuresInWords(name, written)) notify(store, 'info', figures);
  for (const warning of written.warnings) notify(store, 'warning', warning);
}

/** For an export that is handed to others, so it has none of what a web page may leave out, such as scripts and tables. */
export function shareableLevelFile(registry: Registry, whole: Level): Uint8Array {
  const optionalIds = contentsOf(registry, whole).flatMap(({ id, optional }) => (optional ? id : []));
  return writeLevelFile(registry, withoutContents(registry, whole, optionalIds));
}

/** Writes a file, and shows its figures and warnings. A dot before the id is allowed. */
export async function exportFile(context: Context, spelledId: string, options: FileOptions = {}): Promise<NamedBytes> {
  const { store, runJob } = context;
  const { registry, level } = store.getState();
  const id = spelledId.replace(/^\./, '').toLowerCase();
  const exporter = findExporter(registry, id);
  if (!exporter) throw unknownFormat(registry, `${level.name}.${id}`);
  if ('write' in exporter) return exporter.write(context, options);

  const extension = exporter.extension ?? id;
  const name = `${level.name}.${extension}`;
  const writeWith = (run: Context['runJob']): Promise<TerrainExport> =>
    run(`Writing ${name}`, WRITE_LEVEL, [id, level, name, options]);
  const written = await writeWith(runJob).catch((error: unknown) => {
    // Saving the level must work when workers do not.
    if (error instanceof WorkerError && exporter === LEVEL_EXPORTER)
      return writeWith(jobRunner(store, inlineWorkers(registry)));
    throw error;
  });
  const fullName = `${level.name}${written.nameSuffix ?? ''}.${extension}`;
  const warnings = written.warnings.map((warning) => warning.replace(name, () => fullName));
  announceExport(store, fullName, { ...written, warnings });
  return { name: fullName, bytes: written.bytes };
}
