import { expect, it } from 'vitest';
import { initialOf, unmetNeed } from '../../src/common/params';
import { setParam } from '../../src/store';
import { textFile } from '../support/files';
import { openInto, openStore, REGISTRY } from '../support/store';

it('gives every parameter a tooltip, and every one that can be set a reset within its range', () => {
  const state = openStore().getState();
  // These have no row in a panel.
  const params = [...REGISTRY.params.values()].filter(({ id }) => !/^(camera\.|brush\.tool|place\.tool)/.test(id));
  const lacks = (param) =>
    param.help.length < 8 || (param.write && unmetNeed(param, param.initialIn?.(state) ?? param.initial));
  expect(params.filter(lacks).map(({ id }) => id)).toEqual([]);
});

it.each([
  [/^sea\./, 'hill.asc', 'ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n5 6\n7 8\n', {}],
  [/^fog\.(start|red)/, 'a.bsl', 'func void main(void) {\ngl_fog_start = 0.5\ngl_fog_red = 0.1\n}\n', {}],
  [
    /^unit\.(speed|upright|linear)/,
    'tank.bos',
    'piece hull;\nCreate() { }\n',
    { 'unit.speed': 61, 'unit.linear': '163840' },
  ],
])("offers no value of ours for %s in place of a user's %s", async (ids, name, text, values) => {
  const store = openStore();
  await openInto(store, textFile(name, text));
  for (const [id, value] of Object.entries(values)) setParam(store, id, value);
  const state = store.getState();
  const params = [...REGISTRY.params.values()].filter(({ id }) => ids.test(id));
  expect(params.length).toBeGreaterThan(1);
  expect(params.map((param) => initialOf(param, state))).toEqual(params.map((param) => param.read(state)));
});
