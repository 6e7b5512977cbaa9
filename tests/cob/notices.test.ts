import { describe, expect, it } from 'vitest';
import { editSource, EXPORT_INCLUDE, EXPORT_SCRIPT, updateBench } from '../../src/cob/model';
import { clearNotices, exportFile, notify, showFailure, undo } from '../../src/store';
import { openBench } from '../support/bench';
import { fixture, textFile } from '../support/files';
import { contextOf, noticesIn } from '../support/store';

const MODEL = fixture('cob/rig.s3o');
const GOOD = 'piece base;\nCreate() { sleep 1; }';
const BROKEN = 'piece base;\nCreate() { sleep ; }';

const textsOf = (store, tone) =>
  store.getState().ui.notices.flatMap((notice) => (notice.tone === tone ? notice.text : []));

async function warningsOnExport(store, id) {
  clearNotices(store);
  await exportFile(contextOf(store), id);
  return textsOf(store, 'warning');
}

describe("a notice about a unit's error", () => {
  it.each([
    ['mended', (store) => editSource(store, GOOD)],
    ['undone', (store) => [undo(store), undo(store)]],
  ])('stays until that is %s', async (_, act) => {
    const { store, open } = openBench();
    const show = (error) => showFailure(store, error);
    await open(MODEL, textFile('rig.bos', BROKEN)).catch(show);
    await exportFile(contextOf(store), 'cob').catch(show);
    notify(store, 'error', 'The disk is full.');
    editSource(store, `${BROKEN}\n// Not yet.`);
    expect(textsOf(store, 'error')).toHaveLength(3);
    act(store);
    expect(textsOf(store, 'error')).toEqual(['The disk is full.']);
  });

  it('goes with the line that asked for a missing include', async () => {
    const { store, open } = openBench();
    await open(textFile('rig.bos', `#include "gone.h"\n${GOOD}`));
    expect(noticesIn(store).join()).toContain('lacks gone.h');
    editSource(store, GOOD);
    expect(noticesIn(store).join()).not.toContain('lacks');
  });
});

describe('an export', () => {
  it('warns of errors, and of nothing in a good script', async () => {
    const { store, open, play } = openBench();
    await open(MODEL, textFile('rig.bos', GOOD));
    play(2);
    for (const id of ['bos', 'source', 'cob', 'animation']) expect(await warningsOnExport(store, id)).toEqual([]);
    editSource(store, BROKEN);
    for (const id of ['bos', 'source', 'animation'])
      expect(await warningsOnExport(store, id)).toEqual([expect.stringContaining('rig.bos: it has errors')]);
  });

  it('warns that a starter script is empty, until something is written in it', async () => {
    const { store, open } = openBench();
    await open(MODEL, textFile('rig.lua', 'return { rig = { objectname = "rig", script = "rig_script.lua" } }'));
    for (const id of ['bos', 'cob'])
      expect(await warningsOnExport(store, id)).toEqual([expect.stringMatching(/^rig\.\w+: this script is empty/)]);
    editSource(store, GOOD);
    expect(await warningsOnExport(store, 'cob')).toEqual([]);
  });

  it("offers the unit's source while an include is showing", async () => {
    const { store, open } = openBench();
    await open(MODEL, textFile('rig.bos', `#include "size.h"\n${GOOD}`), textFile('size.h', '#define SIZE 1'));
    const offered = () =>
      [EXPORT_SCRIPT, EXPORT_INCLUDE].flatMap(({ when, labelIn }) =>
        when(store.getState()) ? labelIn(store.getState()) : [],
      );
    expect(offered()).toEqual(['The source (rig.bos)']);
    updateBench(store, { fileName: 'size.h' });
    expect(offered()).toEqual(['The source (rig.bos)', 'The include (size.h)']);
    expect(await warningsOnExport(store, 'source')).toEqual([expect.stringContaining("The unit's source is rig.bos")]);
  });
});
