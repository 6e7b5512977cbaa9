import { expect, it } from 'vitest';
import { openFiles, setParam, spareThingsInWords, undo } from '../../src/store';
import { writeLevel } from '../support/ground-files';
import { contextOf, given, openInto, openStore, REGISTRY } from '../support/store';
import { w3eFile } from '../support/w3e';

const MAP = w3eFile({ columns: 33, rows: 33 });
const thingsOn = (store) => spareThingsInWords(REGISTRY.things, store.getState().level);
const openByHand = (store, file) => openFiles(contextOf(store), [given(file)], { askAboutGround: (_, read) => read });

it("a map that is opened by hand leaves the example's flyers and walker behind, after a reload too", async () => {
  const store = openStore();
  await openInto(store, { name: 'a.sandtable', ...(await writeLevel(store.getState().level, 'a.sandtable')) });
  await openByHand(store, MAP);
  expect(thingsOn(store)).toBe('');
  undo(store);
  expect(thingsOn(store)).toBe('3 flyers, 1 unit');
});

it('one that the user has changed comes along', async () => {
  const store = openStore();
  setParam(store, 'flyer.2.height', 123);
  await openByHand(store, MAP);
  expect(store.getState().level.flight.flyers).toMatchObject([{ name: 'Frost', flyHeightUnits: 123 }]);
});

it('a program that opens a map still finds them there', async () => {
  const store = openStore();
  await openInto(store, MAP);
  expect(thingsOn(store)).toBe('3 flyers, 1 unit');
});
