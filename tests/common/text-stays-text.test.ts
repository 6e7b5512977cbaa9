// What a file says can become markup or code only through these doors, so none of them may exist.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';

const CODE = /(?<![\w$.])eval\(|\bnew Function\b|(?<![\w$.])Function\(/;
const MARKUP =
  /\b(inner|outer|insertAdjacent)HTML\b|setHTMLUnsafe|createContextualFragment|DOMParser|document\.write|srcdoc/;

function filesMatching(folder, pattern) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.[jt]s$/.test(name));
  expect(names.length).toBeGreaterThan(10);
  return names.filter((name) => pattern.test(readFileSync(join(folder, name), 'utf8')));
}

it('no source turns text into markup', () => expect(filesMatching('src', MARKUP)).toEqual([]));

it('nothing in the built app or command, libraries included, turns text into code', () =>
  expect(filesMatching('dist', CODE)).toEqual([]));
