import { expect, it } from 'vitest';
import { variantOf } from '../../src/placement/core';
import { PROP_SCATTER } from '../../src/placement/model';
import { getParam, setParam } from '../../src/store';
import { madeFor } from '../../src/terrain/core';
import { readW3e } from '../../src/terrain/core/formats/w3e';
import { positionInWords } from '../../src/terrain/model';
import { readGround, writeLevel } from '../support/ground-files';
import { propAt, propsIn, run, selectProps, storeWith } from '../support/placing';
import { terrainOf } from '../support/terrain';
import { w3eFile } from '../support/w3e';

function wellSelectedOn(terrain) {
  const store = storeWith([propAt('well', 0, 0)], terrain);
  selectProps(store, 0);
  return store;
}

const statusOf = (store) => positionInWords(store.getState().level, propsIn(store)[0]);

it("a place on a Warcraft map has the map's own x and y, as in the status line", () => {
  // It is 4096 units wide, so its centre is at 1792, 1536.
  const store = wellSelectedOn(readW3e(w3eFile({ columns: 33, rows: 33, offset: [-256, -512] })).terrain);
  expect([getParam(store, 'selection.mapX'), getParam(store, 'selection.mapY')]).toEqual([1792 / 64, 1536 / 64]);
  setParam(store, 'selection.mapX', 128 / 64);
  setParam(store, 'selection.mapY', -64 / 64);
  expect(statusOf(store)).toBe('x 128, y -64 u');
  expect([getParam(store, 'selection.east'), getParam(store, 'selection.south')]).toEqual([-26, 25]);
});

it("a place on a Spring map counts from the map's north-west corner, as in the status line", () => {
  const store = wellSelectedOn(
    madeFor(
      terrainOf(129, 129, () => 20),
      'spring',
    ),
  );
  setParam(store, 'selection.mapX', 80 / 8);
  setParam(store, 'selection.mapZ', 160 / 8);
  expect(statusOf(store)).toBe('x 80, z 160 e');
});

it('a tree keeps its shape as it is turned, scaled, copied and saved', async () => {
  const tree = propAt('oak', 0, 0);
  const store = storeWith(
    [tree],
    terrainOf(33, 33, () => 0),
  );
  selectProps(store, 0);
  setParam(store, 'selection.heading', 130);
  for (const id of ['selection.turn.left', 'selection.grow', 'selection.duplicate']) run(store, id);
  const { level } = await readGround({
    name: 'a.sandtable',
    ...(await writeLevel(store.getState().level, 'a.sandtable')),
  });
  expect(level.placement.props.map(variantOf)).toEqual([variantOf(tree), variantOf(tree)]);
  expect(PROP_SCATTER.exported(level)[0]).not.toHaveProperty('variant');
});
