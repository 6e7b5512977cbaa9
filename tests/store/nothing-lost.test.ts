import fc from 'fast-check';
import { strFromU8, unzipSync } from 'fflate';
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, it } from 'vitest';
import { changesFrom, levelToDrop, recordOfEntries, sharingBuffers } from '../../src/app/saving/records';
import { openingLevel, levelEntries, levelFromEntries, writeLevelFile } from '../../src/store';
import { anyWork, LEVEL_FIXTURES, levelsOf } from './any-level';
import { readLevelFile } from '../support/levels';
import { REGISTRY } from '../support/store';

const entriesOf = ({ bytes }) => new Map(Object.entries(unzipSync(bytes)));
const jsonOf = (bytes) => JSON.parse(strFromU8(bytes));

/** Long arrays as text, which compares a hundred times as fast. */
function comparable(value) {
  if (ArrayBuffer.isView(value))
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('latin1');
  if (Array.isArray(value)) return value.map(comparable);
  if (typeof value !== 'object' || value === null) return value === 0 ? 0 : value;
  return Object.fromEntries(
    [...(value instanceof Map ? value : Object.entries(value))].map(([key, inner]) => [key, comparable(inner)]),
  );
}

function expectSameAfterSaving(level) {
  const bytes = writeLevelFile(REGISTRY, level);
  const reopened = readLevelFile({ name: 'any.sandtable', bytes });
  // A level's id lasts only as long as the page, and a file without edits cannot say that it has none.
  const unsaved = { id: level.id, ...(level.editedKeys.length === 0 && { uncertainKeys: level.uncertainKeys }) };
  expect(comparable({ ...reopened, ...unsaved })).toEqual(comparable(level));
  expect(Buffer.from(writeLevelFile(REGISTRY, reopened)).equals(bytes)).toBe(true);
}

it('the example level opens as it was saved', () => expectSameAfterSaving(openingLevel(REGISTRY)));

describe('any level', { timeout: 180_000 }, () => {
  it('opens as it was saved, and saves to the same bytes again', async () => {
    const changed = new Set();
    await fc.assert(
      fc.asyncProperty(anyWork, async (work) => {
        const levels = await levelsOf(work);
        const level = levels.at(-1);
        expectSameAfterSaving(level);
        for (const part of Object.keys(level)) if (level[part] !== levels[0][part]) changed.add(part);
      }),
      { numRuns: 60 },
    );
    // A new part of the level needs an edit in any-level.ts that reaches it.
    expect([...changed].sort()).toEqual(Object.keys(openingLevel(REGISTRY)).sort());
  });

  it('is whole in the autosave after each write of changes, whichever earlier writes failed', async () => {
    const starts = fc.constantFrom(...LEVEL_FIXTURES.keys());
    await fc.assert(
      fc.asyncProperty(anyWork, starts, fc.infiniteStream(fc.boolean()), async (work, start, coins) => {
        const [first, ...levels] = await levelsOf({ ...work, start });
        const database = entriesOf(LEVEL_FIXTURES[start]);
        let states = [sharingBuffers(database, levelEntries(REGISTRY, first))];
        for (const entries of levels.map((level) => levelEntries(REGISTRY, level))) {
          const { written, removed } = changesFrom(states, entries);
          const succeeds = coins.next().value;
          const hasEnded = coins.next().value;
          if (succeeds) {
            for (const [path, bytes] of written) database.set(path, bytes);
            for (const path of removed) database.delete(path);
            expect(isDeepStrictEqual(database, new Map(entries))).toBe(true);
          }
          if (!hasEnded) states.push(entries);
          else if (succeeds) states = [entries];
        }
      }),
      { numRuns: 40 },
    );
  });
});

describe('each part of the level file', () => {
  const today = levelEntries(REGISTRY, { ...openingLevel(REGISTRY), editedKeys: ['terrain/ground'] });
  // A section is left out when it is empty, and written as an older version when it uses nothing of its newest.
  const parts = [
    ...['sandtable.json', 'edits.json'].map((path) => [path, jsonOf(today.get(path)).version]),
    ...REGISTRY.mechanics.map(({ key, sectionName = key, section }) => [`${sectionName}.json`, section.version]),
  ];

  it.each(parts)('has a fixture of every version of %s', (path, version) => {
    const found = LEVEL_FIXTURES.flatMap((file) => entriesOf(file).get(path) ?? []).map(
      (bytes) => jsonOf(bytes).version,
    );
    expect([...new Set(found)].sort()).toEqual(Array.from({ length: version }, (_, index) => index + 1));
  });

  it.each(parts)('is refused by name if %s is newer', (path, version) => {
    const entries = new Map(today).set(path, Buffer.from(JSON.stringify({ version: version + 1 })));
    expect(() => levelFromEntries(REGISTRY, 'my.sandtable', entries)).toThrow(
      `my.sandtable (${path}): it is version ${version + 1}, and this Sandtable reads up to ${version}.`,
    );
  });
});

describe('the recent levels', () => {
  const records = (count, unedited, byteCount = 1) =>
    Array.from({ length: count }, (_, id) => ({ id, byteCount, isEdited: !unedited.includes(id) }));

  it.each([
    ['none at the cap', records(20, [3, 7]), undefined],
    ['the oldest unedited one past it', records(21, [3, 7]), 7],
    ['one past 1 GiB', records(3, [1], 400 * 2 ** 20), 1],
    ['never an edited one, nor the latest', records(50, [0]), undefined],
  ])('drop %s', (_, list, id) => expect(levelToDrop(list)?.id).toBe(id));

  it('list an autosave of version 1 as edited, even a damaged one', () => {
    const entries = entriesOf(LEVEL_FIXTURES.find(({ name }) => name === 'v1.sandtable'));
    expect(recordOfEntries('a', entries)).toMatchObject({ name: 'Version 1', columns: 131, rows: 9, isEdited: true });
    expect(recordOfEntries('a', new Map([['terrain.json', Buffer.from('{')]]))).toMatchObject({
      name: 'Untitled',
      byteCount: 1,
      isEdited: true,
    });
  });
});
