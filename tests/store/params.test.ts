import { expect, it } from 'vitest';
import { unmetNeed } from '../../src/common/params';
import { openStore, REGISTRY } from '../support/store';

it('gives every parameter a tooltip, and every one that can be set a reset within its range', () => {
  const state = openStore().getState();
  // These have no row in a panel.
  const params = [...REGISTRY.params.values()].filter(({ id }) => !/^(camera\.|brush\.tool|place\.tool)/.test(id));
  const lacks = (param) =>
    param.help.length < 8 || (param.write && unmetNeed(param, param.initialIn?.(state) ?? param.initial));
  expect(params.filter(lacks).map(({ id }) => id)).toEqual([]);
});
