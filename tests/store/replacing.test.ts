// Nothing that the user has edited is replaced without a question or a word, and a checkpoint.
import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { editScript } from '../../src/atmosphere/model';
import { editSource, openGameUnit } from '../../src/cob/model';
import { decodeText } from '../../src/common/text';
import { addThing } from '../../src/placement/model';
import {
  editPart,
  exportFile,
  getParam,
  goToStep,
  levelOn,
  openFiles,
  redo,
  reloadFiles,
  setParam,
  undo,
  writeLevelFile,
} from '../../src/store';
import { applyDabs } from '../../src/terrain/core';
import { reshapeLevel } from '../../src/terrain/model';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, given, kindOf, noticesIn, openStore, REGISTRY } from '../support/store';
import { dab, terrainOf } from '../support/terrain';

const GRID = textFile('a.asc', 'ncols 2\nnrows 2\ncellsize 50\n0 1\n2 3\n');
const BOS = textFile('rig.bos', 'piece base;\nCreate() { move base to y-axis [3] now; }\n');
const EDITED_BOS = 'piece base;\nCreate() { move base to y-axis [4] now; }\n';
const BSL = textFile('lab/main.bsl', 'func void main(void)\n{\ngs_fov_set 30\n}\n');
const OTHER_BSL = textFile('roof/roof.bsl', 'func void main(void)\n{\ngs_fov_set 50\n}\n');
const SADDLES = textFile('Saddles.csv', '---,Name,RunSpeed\n9001,"Old saddle","812.5"\n');
const PLANET = { name: 'desert.json', bytes: new Uint8Array(readFileSync('assets/planets/desert.json')) };

/** `answer` is what the user says when asked. Without one, nobody is there to ask. */
function page(answer, level = levelOn(REGISTRY, 'Mine', terrainOf(33, 33))) {
  const store = openStore(level);
  const questions = [];
  const checkpoints = [];
  const askToReplace = async (source, edits) => questions.push(`${source}: ${edits}`) && answer;
  const context = {
    ...contextOf(store),
    ...(answer !== undefined && { askToReplace }),
    keepCheckpoint: async (request) => void checkpoints.push(request),
  };
  return {
    store,
    context,
    questions,
    kept: () => checkpoints.filter(({ isDisposable }) => !isDisposable),
    checkpoints,
    level: () => store.getState().level,
    open: (...files) => openFiles(context, files.map(given)),
  };
}

const sculpt = (store) => editPart(store, 'Sculpt', 'terrain', (terrain) => applyDabs(terrain, [dab()]));

describe.each([
  ['the ground', [], sculpt, GRID],
  ['the boxes', [], (store) => addThing(store, kindOf('box'), { x: 0, z: 0, headingDegrees: 0 }), GRID],
  ['rig.bos', [BOS], (store) => editSource(store, EDITED_BOS), BOS],
  ['main.bsl', [BSL], (store) => editScript(store, 'func void main(void) {\n}\n'), OTHER_BSL],
  ['the fog', [], (store) => setParam(store, 'fog.start', 0.9), BSL],
  ['Saddles.csv', [SADDLES], (store) => setParam(store, 'saddle.RunSpeed', 700), SADDLES],
  ['the planet', [], (store) => setParam(store, 'planet.seed', 5), PLANET],
])('an edit to %s', (name, first, change, replacing) => {
  const source = replacing.name.split('/')[0];
  async function edited(answer) {
    const table = page(answer);
    await table.open(...first);
    change(table.store);
    return { ...table, before: table.level() };
  }

  it('stays if the user says so', async () => {
    const { open, level, before, questions, kept } = await edited(false);
    await open(replacing);
    expect([level() === before, questions, kept()]).toEqual([true, [`${source}: ${name}`], []]);
  });

  it('is kept as a checkpoint and named when nobody can be asked, and only once', async () => {
    const { open, store, before, kept } = await edited();
    await open(replacing);
    expect(noticesIn(store).at(-1)).toContain(`${source} replaced your edits to ${name}.`);
    await open(replacing);
    expect(kept().map(({ name, level }) => [name, level === before])).toEqual([[`Mine, before ${source}`, true]]);
  });

  it('is still known after saving and opening, and forgotten after an undo', async () => {
    const { store, before, open, questions } = await edited(true);
    const reopened = page(true, readLevelFile({ name: 'a', bytes: writeLevelFile(REGISTRY, before) }));
    await reopened.open(replacing);
    undo(store);
    await open(replacing);
    expect([reopened.questions, questions]).toEqual([[`${source}: ${name}`], []]);
  });
});

describe('an edited unit', () => {
  it("is asked about when it is picked from its game's list again", async () => {
    const { store, context, open, questions } = page(false);
    const model = fixture('cob/rig.s3o').bytes;
    await open(
      ...['a', 'b'].flatMap((unit) => [
        { ...BOS, name: `game/scripts/${unit}.bos` },
        { name: `game/objects3d/${unit}.s3o`, bytes: model },
      ]),
    );
    const { units, files } = store.getState().ui.bench.game;
    await openGameUnit(context, units[0], files);
    editSource(store, EDITED_BOS);
    await openGameUnit(context, units[1], files);
    await openGameUnit(context, units[0], files);
    expect(questions).toEqual(['a: a.bos']);
    expect(decodeText(store.getState().level.cob.units.at(-2).type.script.bytes)).toBe(EDITED_BOS);
  });

  it("is asked about before its own .cob, or another unit's script with the same pieces, replaces its source", async () => {
    const { store, context, open, questions } = page(false);
    await open(BOS, { ...fixture('cob/rig.s3o'), name: 'rig.s3o' });
    editSource(store, EDITED_BOS);
    await open(await exportFile(context, 'cob'));
    await open({ ...BOS, name: 'other.bos' });
    expect(questions).toEqual(['rig.cob: rig.bos', 'other.bos: rig.bos']);
  });

  it('is kept when its file changes on disk, unless that is the very same text', async () => {
    const { store, context, open, kept } = page();
    await open(BOS);
    editSource(store, EDITED_BOS);
    for (const [file, keptCount] of [
      [textFile('rig.bos', EDITED_BOS), 0],
      [BOS, 1],
    ]) {
      await reloadFiles(context, [given(file)], [given(file)]);
      expect(kept()).toHaveLength(keptCount);
    }
    expect(noticesIn(store).at(-1)).toContain('rig.bos replaced your edits to rig.bos.');
  });
});

it('asks nothing where no edit is touched, and still keeps what was replaced for a while', async () => {
  const { store, open, questions, checkpoints } = page(false);
  sculpt(store);
  await open(SADDLES);
  expect([questions, checkpoints.map(({ isDisposable }) => isDisposable)]).toEqual([[], [true]]);
  expect(getParam(store, 'saddle.RunSpeed')).toBe(812.5);
});

it('keeps for good, and names, what a file replaces in a level from a release that noted no edits', async () => {
  const released = readLevelFile(fixture('levels/mounts-v2.sandtable'));
  const first = page(false, released);
  sculpt(first.store);
  const { store, open, kept, questions } = page(
    false,
    readLevelFile({ name: 'a', bytes: writeLevelFile(REGISTRY, first.level()) }),
  );
  await open(SADDLES);
  expect(noticesIn(store).at(-1)).toMatch(/^Saddles.csv replaced .*, with any edits of yours. .* checkpoint/);
  await open(textFile('Saddles.csv', '---,RunSpeed\n9001,700\n'));
  expect([questions, kept().map(({ level }) => level.mounts.tables.saddles.rows)]).toEqual([
    [],
    [released.mounts.tables.saddles.rows],
  ]);
});

it("leaves a level's other scripts and its fog as they were edited when one script changes on disk", async () => {
  const { store, context, open, kept, level } = page();
  const helper = textFile('lab/z.bsl', 'func void z(void)\n{\n}\n');
  await open(BSL, helper);
  editScript(store, 'func void main(void) {\n}\n');
  setParam(store, 'fog.start', 0.9);
  const saved = given(textFile('lab/z.bsl', 'func void y(void)\n{\n}\n'));
  await reloadFiles(context, [saved], [given(BSL), saved]);
  const texts = level().atmosphere.scripts.map(({ bytes }) => decodeText(bytes));
  expect(texts).toEqual(['func void main(void) {\n}\n', 'func void y(void)\n{\n}\n']);
  expect([getParam(store, 'fog.start'), kept()]).toEqual([0.9, []]);
});

it('opens another level without a question, and says where the edited one is', async () => {
  const { store, open, questions, level } = page(false);
  sculpt(store);
  await open({ ...fixture('levels/v1.sandtable'), name: 'v1.sandtable' });
  expect([questions, level().name, level().editedKeys]).toEqual([[], 'Version 1', []]);
  expect(noticesIn(store).at(-1)).toBe('Mine stays under File, Recent levels, with your edits.');
});

it('counts a resize as an edit', async () => {
  const { context, open, questions } = page(false);
  await reshapeLevel(context, { kind: 'resize', size: { columns: 17, rows: 17 }, cellMeters: 4 });
  await open(GRID);
  expect(questions).toEqual(['a.asc: the ground']);
});

it('opens the file all the same if no checkpoint can be kept, and says that only Undo is left', async () => {
  const { store, context, level } = page();
  sculpt(store);
  await openFiles({ ...context, keepCheckpoint: () => Promise.reject(new Error('It is full.')) }, [given(GRID)]);
  expect(level().name).toBe('a');
  expect(noticesIn(store).at(-1)).toContain('until the page is reloaded. No checkpoint could be kept: It is full.');
});

it('knows the edits of a level file of version 1 of that list', () => {
  expect(readLevelFile(fixture('levels/edits-v1.sandtable')).editedKeys).toEqual(['atmosphere/look', 'terrain/ground']);
});

it('goes to any step of the history as that many undos or redos would', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -1, max: 6 }), { maxLength: 6 }), (targets) => {
      const [jumping, stepping] = [0, 1].map(() => page().store);
      for (const store of [jumping, stepping])
        for (const fov of [10, 20, 30, 40, 50]) setParam(store, 'frustum.fov', fov);
      for (const target of targets) {
        goToStep(jumping, target);
        for (let step = 0; step < 5; step++) undo(stepping);
        for (let step = 0; step < target; step++) redo(stepping);
        expect(getParam(jumping, 'frustum.fov')).toBe(target <= 0 ? 45 : 10 * Math.min(target, 5));
        expect(jumping.getState().history.later.length).toBe(stepping.getState().history.later.length);
      }
    }),
    { numRuns: 30 },
  );
});
