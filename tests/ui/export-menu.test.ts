import { expect, it } from 'vitest';
import { editPart, suits } from '../../src/store';
import { madeFor } from '../../src/terrain/core';
import { openStore, REGISTRY } from '../support/store';

function idsOfferedFor(purpose) {
  const store = openStore();
  editPart(store, 'Change what it is for', 'terrain', (terrain) => madeFor(terrain, purpose));
  const maps = REGISTRY.exporters.filter(({ id }) => ['w3e', 'sdz', 'spring'].includes(id));
  return maps.flatMap((exporter) => (suits(exporter, store.getState().level) ? exporter.id : [])).sort();
}

it("offers a game's level no map for the other game", () => {
  expect(idsOfferedFor('any')).toEqual(['sdz', 'spring', 'w3e']);
  expect(idsOfferedFor('warcraft')).toEqual(['w3e']);
  expect(idsOfferedFor('spring')).toEqual(['sdz', 'spring']);
});
