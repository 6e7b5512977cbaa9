// Seeded damage to our own good files. A reader must give a sound result, or refuse the file by name.
import fc from 'fast-check';
import { expect } from 'vitest';
import { InputError } from '../../src/common/errors';
import { textFile } from './files';

/** SANDTABLE_FUZZ=100 searches a hundred times as long. */
export const runsFor = (numRuns) => ({ numRuns: numRuns * Number(process.env.SANDTABLE_FUZZ ?? 1) });

const BREAKING_WORDS = [0, 1, -1, 0x7fffffff, -0x80000000, 0x10000, 0x7fc00000, 0x7f800000, 0x7f7fffff];

/** Overwrites, drops or repeats a few bytes, half the time in the header, and may cut the file short. */
export function damaged({ name, bytes }) {
  const place = fc.oneof(fc.nat(bytes.length - 1), fc.nat(Math.min(127, bytes.length - 1)));
  const overwrite = (values) => (all, at) => all.toSpliced(at, values.length, ...values);
  const change = fc.oneof(
    { weight: 3, arbitrary: fc.nat(255).map((byte) => overwrite([byte])) },
    { weight: 2, arbitrary: fc.constantFrom(0, 0x7f, 0x80, 0xff).map((byte) => overwrite([byte])) },
    {
      weight: 2,
      arbitrary: fc
        .constantFrom(...BREAKING_WORDS)
        .map((word) => overwrite(new Uint8Array(Int32Array.of(word).buffer))),
    },
    { weight: 1, arbitrary: fc.nat(16).map((count) => (all, at) => all.toSpliced(at, count)) },
    {
      weight: 1,
      arbitrary: fc.nat(16).map((count) => (all, at) => all.toSpliced(at, 0, ...all.slice(at, at + count))),
    },
  );
  const changes = fc.array(fc.tuple(change, place), { maxLength: 4 });
  return fc.tuple(changes, fc.option(fc.nat(bytes.length), { freq: 2 })).map(([edits, length]) => {
    const all = edits.reduce((made, [edit, at]) => edit(made, at), Array.from(bytes));
    return { name, bytes: Uint8Array.from(all.slice(0, length ?? undefined)) };
  });
}

/** Drops a few words or signs of a text, or puts others of its own in their places. That gets past its scanner. */
export function withWordsMoved({ name, bytes }) {
  const words = Buffer.from(bytes)
    .toString()
    .match(/[\w.]+|[^ \t]|[ \t]+/g);
  const word = fc.oneof(
    fc.constantFrom(...new Set(words)),
    fc.constantFrom('', '-1', '1e308', '2147483648', 'constructor'),
  );
  const changes = fc.array(fc.tuple(fc.nat(words.length - 1), word), { minLength: 1, maxLength: 3 });
  return changes.map((edits) => textFile(name, edits.reduce((made, [at, own]) => made.with(at, own), words).join('')));
}

// prettier-ignore
const ODD_VALUES = [
  -1, 0, 1, 2, 6, 0.5, 1e-300, 5121, 2 ** 31, 1e9, 1e11, 1e300, -1e300,
  undefined, null, true, '', 'constructor', '__proto__', '<b>=1</b>', [], [0, 0], [[]], {},
];

/** Valid JSON, in which a few values are gone or have become ones that break counts, indices and lookups. */
export function withOddValues({ name, bytes }) {
  const parse = (reviver) => JSON.parse(Buffer.from(bytes).toString(), reviver);
  // By key first, so that the one long list in a file does not draw all the damage.
  const counts = new Map();
  const kindOf = (key) => key.replace(/^\d+$/, '#');
  parse((key, value) => (counts.set(kindOf(key), (counts.get(kindOf(key)) ?? 0) + 1), value));
  const place = fc
    .constantFrom(...counts.keys())
    .chain((kind) => fc.nat(counts.get(kind) - 1).map((nth) => `${kind} ${nth}`));
  return fc.array(fc.tuple(place, fc.constantFrom(...ODD_VALUES)), { minLength: 1, maxLength: 3 }).map((edits) => {
    const changes = new Map(edits);
    const seen = new Map();
    const json = parse((key, value) => {
      const nth = seen.get(kindOf(key)) ?? 0;
      seen.set(kindOf(key), nth + 1);
      return changes.has(`${kindOf(key)} ${nth}`) ? changes.get(`${kindOf(key)} ${nth}`) : value;
    });
    return textFile(name, JSON.stringify(json) ?? '');
  });
}

function expectRefusal(error, name) {
  if (!(error instanceof InputError)) throw error;
  expect(error.message).toContain(name);
}

/** `files` is an arbitrary. What `expectSound` throws is never taken for a refusal. */
export function expectSoundOrRefused(files, read, expectSound, numRuns = 500) {
  const property = fc.asyncProperty(files, async (file) => {
    let result;
    try {
      result = await read(file);
    } catch (error) {
      return expectRefusal(error, file.name);
    }
    await expectSound(result, file);
  });
  return fc.assert(property, runsFor(numRuns));
}

/** For a reader that does not wait, and whose result needs no further check. */
export function expectGracefulOnDamage(good, read, numRuns = 300) {
  const property = fc.property(damaged(good), (file) => {
    try {
      read(file);
    } catch (error) {
      expectRefusal(error, file.name);
    }
  });
  fc.assert(property, runsFor(numRuns));
}
