import { expect, it } from 'vitest';
import { editSource, unitInFocus } from '../../src/cob/model';
import { decodeText } from '../../src/common/text';
import { reloadFiles, setParam, undo } from '../../src/store';
import { openBench } from '../support/bench';
import { fixture, textFile } from '../support/files';
import { contextOf, given } from '../support/store';

const SCRIPT = '#include "../inc/lift.h"\npiece base;\nCreate() { move base to y-axis LIFT now; }';

async function unitOnDisk() {
  const { store, open, unit, notices } = openBench();
  const disk = { 'scripts/rig.bos': SCRIPT, 'inc/lift.h': '#define LIFT [2]' };
  const filesOnDisk = () => [
    ...Object.entries(disk).map(([path, text]) => textFile(path, text)),
    fixture('cob/rig.s3o'),
  ];
  await open(...filesOnDisk());
  function save(path, text) {
    disk[path] = text;
    const served = filesOnDisk().map(given);
    return reloadFiles(
      contextOf(store),
      served.filter((file) => file.path === path),
      served,
    );
  }
  // The base rests 12 elmos up.
  return { store, disk, save, notices, lift: () => unit().machine.positions[1] - 12 };
}

it('runs the saved script or include at once, an undo step each, and takes an include that is new', async () => {
  const { store, disk, save, lift } = await unitOnDisk();
  await save('inc/lift.h', '#define LIFT [3]');
  expect(lift()).toBe(3);
  disk['scripts/more.h'] = '#define MORE [10]';
  await save('scripts/rig.bos', `#include "more.h"\n${SCRIPT.replace('LIFT', 'LIFT + MORE')}`);
  expect(lift()).toBe(13);
  undo(store);
  expect(lift()).toBe(3);
});

it('keeps what was typed in the page when only an include has changed', async () => {
  const { store, save, lift } = await unitOnDisk();
  editSource(store, SCRIPT.replace('LIFT', '2 * LIFT'));
  await save('inc/lift.h', '#define LIFT [3]');
  expect(lift()).toBe(6);
});

it('changes nothing for a save without changes, and leaves the mode alone', async () => {
  const { store, save } = await unitOnDisk();
  setParam(store, 'mode', 'sculpt');
  const { level } = store.getState();
  await save('scripts/rig.bos', SCRIPT);
  await save('other.h', '#define OTHER 1');
  expect(store.getState().level).toBe(level);
  await save('inc/lift.h', '#define LIFT [3]');
  expect(store.getState().ui.mode).toBe('sculpt');
});

it('names an error, shows the broken text, and runs the last good script meanwhile', async () => {
  const { store, save, lift } = await unitOnDisk();
  await expect(save('scripts/rig.bos', SCRIPT.replace('now', 'nwo'))).rejects.toThrow(/^rig\.bos:3:\d+: /);
  expect([lift(), decodeText(unitInFocus(store.getState()).unit.type.script.bytes)]).toEqual([
    2,
    expect.stringContaining('nwo'),
  ]);
});
