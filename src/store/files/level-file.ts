// The level file: a zip of a manifest and one versioned section for each mechanic.
import type { NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { memoByIdentity } from '../../common/memo';
import { checkShape, integerIn, nameSchema, parseJson, v } from '../../common/schema';
import { encodeText } from '../../common/text';
import { writeZip, type Entries } from '../../common/zip';
import type { Terrain } from '../../terrain/core';
import { documentKeysIn } from '../documents';
import { levelOn, randomId, openingLevel } from '../level';
import { partOf, type Mechanic } from '../mechanic';
import type { Registry } from '../registry';
import type { Level } from '../state';

export const LEVEL_EXTENSION = 'sandtable';
const MANIFEST = 'sandtable.json';
const VERSION = 1;
/** Lists the documents that the user has edited. A level without any has no such file. */
const EDITS = 'edits.json';
const EDITS_VERSION = 1;
const editsSchema = v.object({ edited: v.array(v.string()), uncertain: v.optional(v.array(v.string()), []) });

/** A section is NAME.json at the top, with any files under NAME/. */
const SECTION_PATH = /^([\w-]+)(?:\.json$|\/)/;

const sectionNameOf = ({ key, sectionName }: Mechanic): string => sectionName ?? key;

/** Keys are sorted, so that equal levels give equal files. */
function jsonBytes(data: object): Uint8Array {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return encodeText(JSON.stringify(data, sorted));
}

/** A section that an edit left alone keeps its buffers, so autosave neither builds nor writes it again. */
const sectionWriterOf = memoByIdentity((mechanic: Mechanic) =>
  memoByIdentity((part: object): [string, Uint8Array][] => {
    // A worker gets a copy of the level, so an empty part is told by its value.
    if (mechanic.section.empty && JSON.stringify(part) === JSON.stringify(mechanic.section.empty)) return [];
    const name = sectionNameOf(mechanic);
    const { data, files = {} } = mechanic.section.write(part);
    return [
      [`${name}.json`, jsonBytes({ version: mechanic.section.version, ...data })],
      ...Object.entries(files).map(([path, bytes]): [string, Uint8Array] => [`${name}/${path}`, bytes]),
    ];
  }),
);

/** The files of a level. Zipped they are a .sandtable; autosave stores them one by one. */
export function levelEntries({ mechanics }: Registry, level: Level): Entries {
  const manifest = jsonBytes({ version: VERSION, name: level.name });
  const sections = mechanics.flatMap((mechanic) => sectionWriterOf(mechanic)(partOf(level, mechanic) as object));
  const entries = new Map([[MANIFEST, manifest], ...sections, ...level.unknownSections]);
  if (level.editedKeys.length > 0)
    entries.set(EDITS, jsonBytes({ version: EDITS_VERSION, edited: level.editedKeys, uncertain: level.uncertainKeys }));
  return entries;
}

function versionedJson(file: NamedBytes, newestVersion: number): unknown {
  const json = parseJson(file);
  const { version } = checkShape(file.name, v.object({ version: integerIn({ min: 1, max: Infinity }) }), json);
  if (version <= newestVersion) return json;
  throw new InputError(
    `${file.name}: it is version ${version}, and this Sandtable reads up to ${newestVersion}. Update Sandtable.`,
  );
}

function unknownSectionsIn({ mechanics }: Registry, entries: Entries): Entries {
  const known = [MANIFEST, EDITS, ...mechanics.map((mechanic) => `${sectionNameOf(mechanic)}.json`)];
  function isOfUnknownSection(path: string): boolean {
    const name = SECTION_PATH.exec(path)?.[1];
    return name !== undefined && entries.has(`${name}.json`) && !known.includes(`${name}.json`);
  }
  return new Map([...entries].filter(([path]) => isOfUnknownSection(path)));
}

/** What to tell whoever opens a level that has sections which no mechanic here reads. */
export function unknownSectionsInWords(fileName: string, { unknownSections }: Level): string[] {
  const names = [...unknownSections.keys()].filter((path) => !path.includes('/')).map((path) => path.slice(0, -5));
  if (names.length === 0) return [];
  const listed = names.slice(0, 5).join(', ') + (names.length > 5 ? ` and ${names.length - 5} more` : '');
  return [`${fileName}: it has parts that this Sandtable cannot show (${listed}). They are kept, and saved unchanged.`];
}

/** A mechanic whose section is missing gets its stock part. */
export function levelFromEntries(registry: Registry, fileName: string, entries: Entries): Level {
  function entry(path: string): NamedBytes {
    const bytes = entries.get(path);
    if (bytes) return { name: `${fileName} (${path})`, bytes };
    throw new InputError(`${fileName}: it has no ${path}, so it is damaged or not a Sandtable level.`);
  }
  function isStored(mechanic: Mechanic): boolean {
    return entries.has(`${sectionNameOf(mechanic)}.json`);
  }
  function readSection(mechanic: Mechanic): unknown {
    if (!isStored(mechanic)) return mechanic.section.empty;
    const file = entry(`${sectionNameOf(mechanic)}.json`);
    const json = versionedJson(file, mechanic.section.version);
    return mechanic.section.read({
      name: file.name,
      data: (schema) => checkShape(file.name, schema, json),
      file: (path) => entry(`${sectionNameOf(mechanic)}/${path}`),
    });
  }
  function readEdits(level: Level): Pick<Level, 'editedKeys' | 'uncertainKeys'> {
    if (!entries.has(EDITS)) return { editedKeys: [], uncertainKeys: documentKeysIn(registry, level) };
    const file = entry(EDITS);
    const { edited, uncertain } = checkShape(file.name, editsSchema, versionedJson(file, EDITS_VERSION));
    return { editedKeys: edited, uncertainKeys: uncertain };
  }
  function stockFor(terrain: Terrain | undefined): Level {
    return terrain ? levelOn(registry, name, terrain) : openingLevel(registry);
  }

  const manifest = entry(MANIFEST);
  const { name } = checkShape(manifest.name, v.object({ name: nameSchema }), versionedJson(manifest, VERSION));
  const present = registry.mechanics.filter((mechanic) => isStored(mechanic) || mechanic.section.empty !== undefined);
  const parts = Object.fromEntries(present.map((mechanic) => [mechanic.key, readSection(mechanic)]));
  const found: Partial<Level> = {
    ...parts,
    id: randomId(),
    name,
    unknownSections: unknownSectionsIn(registry, entries),
  };
  const isWhole = present.length === registry.mechanics.length;
  const level = isWhole ? (found as Level) : { ...stockFor(found.terrain), ...found };
  return { ...level, ...readEdits(level) };
}

export function writeLevelFile(registry: Registry, level: Level): Uint8Array {
  return writeZip(levelEntries(registry, level));
}

export function isLevelArchive(paths: readonly string[]): boolean {
  return paths.length === 0 || paths.includes(MANIFEST);
}
