import { describe, expect, it } from 'vitest';
import { UNIT_THING, updateBench } from '../../src/cob/model';
import { canRun, getParam, runCommand, select, setParam, undo } from '../../src/store';
import { openBench } from '../support/bench';
import { fixture, textFile } from '../support/files';
import { contextOf, REGISTRY } from '../support/store';

const commandLabelled = (label) => REGISTRY.commands.find((one) => one.id.startsWith('cob.') && one.label === label);
const run = (store, label) => runCommand(contextOf(store), commandLabelled(label));
const isOffered = (store, label) => canRun(commandLabelled(label), store.getState());

describe("the workbench's commands", () => {
  it('enter Script mode from another, and then give their order', () => {
    const { store, unit } = openBench();
    setParam(store, 'mode', 'sculpt');
    run(store, 'Walk');
    expect([getParam(store, 'mode'), unit().patrols, unit().isMoving]).toEqual(['script', false, true]);
  });

  it('offer a dead unit no order but to be built anew', () => {
    const { store } = openBench();
    run(store, 'Kill');
    expect(['Walk', 'Attack', 'Rebuild'].map((label) => isOffered(store, label))).toEqual([false, false, true]);
  });

  it('call the chosen function with what was typed, or say why not', async () => {
    const { store, open, logged, notices } = openBench();
    await open(fixture('cob/rig.s3o'), textFile('rig.bos', 'piece base; Create() { } Twice(n) { return (2 * n); }'));
    updateBench(store, { callName: 'Twice', callArguments: '21' });
    run(store, 'Call');
    expect(logged('print')).toEqual(['Twice returned 42']);
    updateBench(store, { callArguments: '1.5' });
    run(store, 'Call');
    expect(notices()).toContain('is no argument');
  });

  it('remove the selected unit in one named undo step', async () => {
    const { store, open } = openBench();
    const names = () => store.getState().level.cob.units.map(({ type }) => type.name);
    await open(fixture('cob/rig.s3o'));
    select(store, { kind: UNIT_THING, index: 0 });
    run(store, 'Remove unit');
    expect([names(), store.getState().history.earlier.at(-1).name]).toEqual([['rig'], 'Remove unit']);
    undo(store);
    expect(names()).toEqual(['Strider', 'rig']);
  });
});

it('frames the unit, and not the level, on the way back from a ride', () => {
  const { store } = openBench();
  const { camera } = store.getState().ui;
  setParam(store, 'camera.y', 500);
  setParam(store, 'mode', 'ride');
  runCommand(
    contextOf(store),
    REGISTRY.commands.find(({ id }) => id === 'view.frame'),
  );
  expect(store.getState().ui).toMatchObject({ mode: 'script', camera });
});
