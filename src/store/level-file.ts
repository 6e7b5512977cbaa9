import { ATMOSPHERE_SECTION } from '../atmosphere/core';
import { COB_SECTION } from '../cob/core';
import type { NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import { memoByIdentity } from '../common/memo';
import { checkShape, integerIn, nameSchema, parseJson, v } from '../common/schema';
import type { Section } from '../common/section';
import { encodeText } from '../common/text';
import { writeZip, type Entries } from '../common/zip';
import { FLIGHT_SECTION } from '../flight/core';
import { mountsSection } from '../mounts/core';
import { PLACEMENT_SECTION } from '../placement/core';
import { PLANET_SECTION } from '../planet/core';
import { TERRAIN_SECTION } from '../terrain/core';
import { exampleLevel, stockLevel } from './example/example-level';
import { STOCK_TABLES } from './example/stock';
import { STOCK_WORLD } from './example/stock-planet';
import { withTerrain, type Level } from './level';

export const LEVEL_EXTENSION = 'sandtable';
const MANIFEST = 'sandtable.json';
const VERSION = 1;

type Domain = Exclude<keyof Level, 'name'>;

const SECTIONS: { [Key in Domain]: Section<Level[Key]> } = {
  terrain: TERRAIN_SECTION,
  placement: PLACEMENT_SECTION,
  flight: FLIGHT_SECTION,
  cob: COB_SECTION,
  atmosphere: ATMOSPHERE_SECTION,
  mounts: mountsSection(STOCK_TABLES),
  world: PLANET_SECTION,
};
const DOMAINS = Object.keys(SECTIONS) as Domain[];

/** Keys are sorted, so that equal levels give equal files. */
function jsonBytes(data: object): Uint8Array {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value;
  return encodeText(JSON.stringify(data, sorted));
}

function writeSection<Key extends Domain>(domain: Key, state: Level[Key]): [string, Uint8Array][] {
  const { data, files = {} } = SECTIONS[domain].write(state);
  return [
    [`${domain}.json`, jsonBytes({ version: SECTIONS[domain].version, ...data })],
    ...Object.entries(files).map(([path, bytes]): [string, Uint8Array] => [`${domain}/${path}`, bytes]),
  ];
}

/** A section that an edit left alone keeps its buffers, so autosave neither builds nor writes it again. */
const SECTION_WRITERS = DOMAINS.map((domain) => {
  const write = memoByIdentity((state: Level[Domain]) => writeSection(domain, state));
  return (level: Level) => write(level[domain]);
});

/** The files of a level. Zipped they are a .sandtable; autosave stores them one by one. */
export function levelEntries(level: Level): Entries {
  const manifest = jsonBytes({ version: VERSION, name: level.name });
  return new Map([[MANIFEST, manifest], ...SECTION_WRITERS.flatMap((write) => write(level))]);
}

function versionedJson(file: NamedBytes, newestVersion: number): unknown {
  const json = parseJson(file);
  const { version } = checkShape(file.name, v.object({ version: integerIn({ min: 1, max: Infinity }) }), json);
  if (version <= newestVersion) return json;
  throw new InputError(
    `${file.name}: it is version ${version}, and this Sandtable reads up to ${newestVersion}. Update Sandtable.`,
  );
}

export function levelFromEntries(fileName: string, entries: Entries): Level {
  function entry(path: string): NamedBytes {
    const bytes = entries.get(path);
    if (bytes) return { name: `${fileName} (${path})`, bytes };
    throw new InputError(`${fileName}: it has no ${path}, so it is damaged or not a Sandtable level.`);
  }
  function readSection<Key extends Domain>(domain: Key): [Key, Level[Key]] {
    const file = entry(`${domain}.json`);
    const json = versionedJson(file, SECTIONS[domain].version);
    const state = SECTIONS[domain].read({
      name: file.name,
      data: (schema) => checkShape(file.name, schema, json),
      file: (path) => entry(`${domain}/${path}`),
    });
    return [domain, state];
  }

  const manifest = entry(MANIFEST);
  const { name } = checkShape(manifest.name, v.object({ name: nameSchema }), versionedJson(manifest, VERSION));
  const present = DOMAINS.filter((domain) => entries.has(`${domain}.json`));
  const found: Partial<Level> = { world: STOCK_WORLD, ...Object.fromEntries(present.map(readSection)) };
  if (DOMAINS.every((domain) => domain in found)) return { name, ...found } as Level;
  const defaults = found.terrain ? withTerrain(stockLevel(found.terrain), name, found.terrain) : exampleLevel();
  return { ...defaults, name, ...found };
}

export function writeLevelFile(level: Level): Uint8Array {
  return writeZip(levelEntries(level));
}

export function isLevelArchive(paths: readonly string[]): boolean {
  return paths.length === 0 || paths.includes(MANIFEST);
}
