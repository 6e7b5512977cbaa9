import { describe, expect, it } from 'vitest';
import { bodyMatrixOf } from '../../src/cob/core';
import { footOfUnit } from '../../src/cob/model';
import { getParam, setParam } from '../../src/store';
import { openBench } from '../support/bench';
import { textFile } from '../support/files';
import { gltfFile } from '../support/unit-files';

/** A triangle that reaches from 10 elmos below the origin to 10 above, and 20 to the side. */
const modelWith = (name) => gltfFile({ nodes: [{ name, mesh: 0, translation: [0, -10, 0], scale: [20, 20, 20] }] });
const SCRIPT = textFile('unit.bos', 'Create() { sleep 1; }');
const lua = (fields) => textFile('unit.lua', `return { unit = { objectname = "unit", ${fields} } }`);
const FBI = textFile('unit.fbi', '[UNITINFO]\n{\nUnitName=unit;\nObjectName=unit;\nCanFly=1;\n}');

describe('a unit that reaches below its origin', () => {
  // An aircraft is lifted by its depth of 10 elmos, and by its radius of 0.7 × 20.
  it.each([
    ['flies if its Lua definition says so', 'hull', [lua('canFly = true')], 24],
    ['flies if its .fbi says so', 'hull', [FBI], 24],
    ['flies if it has a wing and no definition', 'lwing', [], 24],
    ['stands if its definition does not say so', 'lwing', [lua('speed = 30')], 0],
    ['stands if it has neither', 'swingarm', [], 0],
  ])('%s', async (_, pieceName, definitions, elmos) => {
    const { store, open, unit } = openBench();
    await open(modelWith(pieceName), SCRIPT, ...definitions);
    const state = store.getState();
    expect(getParam(store, 'unit.altitude')).toBe(elmos);
    expect([bodyMatrixOf(unit(), state.level.terrain)[13], footOfUnit(state, unit()).y]).toEqual([
      elmos / 8,
      elmos / 8,
    ]);
  });
});

it('a script reads the altitude as its height', async () => {
  const { store, open, logged } = openBench();
  // 10 is UNIT_Y, and 81 is PRINT.
  await open(textFile('probe.bos', 'Create() { get 81(get 10); }'));
  setParam(store, 'unit.altitude', 100);
  expect(logged('print')).toEqual([`PRINT ${100 * 65536}, 0, 0, 0`]);
});
