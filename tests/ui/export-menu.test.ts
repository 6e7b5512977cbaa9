import { expect, it } from 'vitest';
import { editPart, suits } from '../../src/store';
import { madeFor } from '../../src/terrain/core';
import { openStore, REGISTRY } from '../support/store';

function exportersFor(purpose) {
  const store = openStore();
  editPart(store, 'Change what it is for', 'terrain', (terrain) => madeFor(terrain, purpose));
  return REGISTRY.exporters.filter((exporter) => suits(exporter, store.getState().level));
}

function idsOfferedFor(purpose) {
  const ids = exportersFor(purpose).map(({ id }) => id);
  return ids.filter((id) => ['w3e', 'sdz', 'spring'].includes(id)).sort();
}

it("offers a game's level no map for the other game", () => {
  expect(idsOfferedFor('any')).toEqual(['sdz', 'spring', 'w3e']);
  expect(idsOfferedFor('warcraft')).toEqual(['w3e']);
  expect(idsOfferedFor('spring')).toEqual(['sdz', 'spring']);
});

it.each([
  ['any', ['For Conan Exiles', 'For Oni', 'For Spring', 'For Warcraft III']],
  ['warcraft', ['For Warcraft III']],
  ['spring', ['For Spring']],
])('gives a level for %s the headings %j', (purpose, expected) => {
  const headings = new Set(exportersFor(purpose).map(({ group }) => group));
  expect([...headings].filter((heading) => /^For [A-Z]/.test(heading)).sort()).toEqual(expected);
});
