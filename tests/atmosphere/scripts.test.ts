import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { changeForPlaneDepth, fogAmountAt, metersTo, ONI_LOOK, timelineOf } from '../../src/atmosphere/core';
import {
  callFunction,
  editScript,
  keepLook,
  lookOf,
  playTransition,
  runConsoleLine,
  scrubScripts,
  stopScripts,
  transitionLinesOf,
  updateAtmosphereUi,
} from '../../src/atmosphere/model';
import { decodeText } from '../../src/common/text';
import {
  exportFile,
  getParam,
  loadLevel,
  reloadFiles,
  setParam,
  showExample,
  stepClock,
  undo,
  updateUi,
  writeLevelFile,
} from '../../src/store';
import { newTerrain } from '../../src/terrain/model';
import { sandtable } from '../support/cli';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, given, noticesIn, openInto, openStore, REGISTRY } from '../support/store';

const MAIN =
  'func void main(void)\r\n{\r\n\tgl_fog_start=.9\r\n\tchr_delete Guard\r\n\tsleep 10\r\n\tgl_fog_start_changeto .99 60\r\n}\r\n';
const OTHER = 'func void narrow { gs_farclipplane_set 75 }';
const small = () => readLevelFile(fixture('levels/v2.sandtable'));

async function tableWith(...files) {
  const store = openStore(small());
  const open = (...more) => openInto(store, ...more);
  if (files.length > 0) await open(...files);
  const get = (...ids) => ids.map((id) => Number(getParam(store, id).toFixed(6)));
  return { store, open, get, undoSteps: () => store.getState().history.earlier.length };
}
const level = () => [textFile('lab/lab_main.bsl', MAIN), textFile('lab/other.bsl', OTHER)];

describe("a level's scripts", () => {
  it('move the controls without touching the level or its history, until Keep', async () => {
    const { store, get, undoSteps } = await tableWith(...level());
    stepClock(store, 40);
    expect([get('fog.start'), store.getState().level.atmosphere.start, undoSteps()]).toEqual([[0.945], 0.925, 1]);
    keepLook(store);
    stepClock(store, 40);
    expect([get('fog.start'), undoSteps()]).toEqual([[0.945], 2]);
    callFunction(store, 'narrow');
    expect(get('frustum.far')).toEqual([75]);
    stopScripts(store);
    expect(get('frustum.far', 'fog.start')).toEqual([10_000, 0.945]);
  });

  it("get the sky that goes with one of the game's fogs", async () => {
    const { store } = await tableWith(
      textFile('a.bsl', 'func main { gl_fog_red=.30; gl_fog_green=.17; gl_fog_blue=.15 }'),
    );
    expect(getParam(store, 'fog.sky')).toBe('dusk');
  });

  it('sum up the game commands in one notice', async () => {
    const notices = (await tableWith(...level())).store.getState().ui.notices;
    expect(notices.filter(({ text }) => text.includes('chr_delete'))).toHaveLength(1);
  });

  it('go on with a ramp from where a slider puts the value', async () => {
    const { store, get } = await tableWith(...level());
    stepClock(store, 20);
    setParam(store, 'fog.start', 0.5);
    stepClock(store, 2);
    expect(get('fog.start')).toEqual([0.503]);
  });

  it('can be scrubbed both ways, and their timeline has what is to come', async () => {
    const { store, get } = await tableWith(...level());
    const { lastFrame, changes } = timelineOf(store.getState().sim.atmosphere, ONI_LOOK);
    expect([lastFrame, changes.length, changes.at(-1).look.start]).toEqual([70, 61, 0.99]);
    stepClock(store, 100);
    callFunction(store, 'narrow');
    scrubScripts(store, 40);
    expect(get('fog.start', 'frustum.far')).toEqual([0.945, 10_000]);
    stepClock(store, 30);
    expect(get('fog.start', 'frustum.far')).toEqual([0.99, 75]);
  });

  it('run an edit up to the same frame, and stay as they were for a bad one', async () => {
    const { store, get } = await tableWith(...level());
    stepClock(store, 40);
    editScript(store, MAIN.replaceAll('\r', '').replace('.99 60', '.6 60'));
    expect(get('fog.start')).toEqual([0.75]);
    editScript(store, 'func main { (');
    stepClock(store, 30);
    expect(get('fog.start')).toEqual([0.6]);
  });

  it('change nothing when they are not text, or are of two levels', async () => {
    const { store, open } = await tableWith(...level());
    const before = store.getState();
    await expect(open(textFile('x/bad.bsl', 'PK\x03\x04\0\0\0'))).rejects.toThrow('bad.bsl: it is not text');
    await expect(open(...level(), textFile('roof/main.bsl', MAIN))).rejects.toThrow('lab and roof: each has a main');
    expect(store.getState()).toBe(before);
  });

  it('take a newer copy of one file, and keep the others', async () => {
    const { store, open, get } = await tableWith(...level());
    await open(textFile('LAB_MAIN.BSL', 'func main { narrow }'));
    expect([get('frustum.far'), store.getState().level.atmosphere.scripts.length]).toEqual([[75], 2]);
  });

  it('are all opened again when one of them changes on disk', async () => {
    const { store, get } = await tableWith(...level());
    const [main, other] = [textFile('lab/lab_main.bsl', 'func main { narrow }'), level()[1]].map(given);
    await reloadFiles(contextOf(store), [main], [main, other]);
    expect([get('frustum.far'), store.getState().level.atmosphere.scripts.length]).toEqual([[75], 2]);
  });

  it('export with their untouched lines intact, whatever their line ends and encoding', async () => {
    const text = '# caf\xe9\r\nfunc main {\n  gl_fog_red=.1 \r\n\tsleep 1\r}\n';
    const { store } = await tableWith({ name: 'a.bsl', bytes: new Uint8Array(Buffer.from(text, 'latin1')) });
    editScript(store, decodeText(Buffer.from(text, 'latin1')).replace('=.1', '=.2'));
    const { bytes } = await exportFile(contextOf(store), 'bsl');
    expect(Buffer.from(bytes).toString('latin1')).toBe(text.replace('=.1', '=.2'));
  });

  it.each(['bsl', 'bsl.zip'])('export as %s with a warning only while they have an error', async (id) => {
    const { store } = await tableWith(textFile('a.bsl', 'func main { gl_fog_red=.1 }'));
    async function warningsOfExport() {
      await exportFile(contextOf(store), id);
      return noticesIn(store).filter((text) => text.includes('exported'));
    }
    expect(await warningsOfExport()).toEqual([]);
    editScript(store, 'func main { gl_fog_red=.1 * }');
    expect(await warningsOfExport()).toEqual([expect.stringContaining('with an error. a.bsl:1:27')]);
  });

  it('are in a level file of version 2, with its sky and scenery, and run when it opens', async () => {
    const { store, get } = await tableWith();
    loadLevel(store, 'Open', readLevelFile(fixture('levels/atmosphere-v2.sandtable')), '');
    stepClock(store, 70);
    const { scenery, scripts } = store.getState().level.atmosphere;
    expect([get('fog.start'), getParam(store, 'fog.sky'), scripts.map(({ name }) => name)]).toEqual([
      [0.99],
      'dusk',
      ['lab_main.bsl', 'other.bsl'],
    ]);
    expect(scenery).toMatchObject({
      files: [{ name: 'wall.obj' }],
      x: 1,
      y: 2,
      z: 3,
      metersPerUnit: 0.1,
      headingDegrees: 30,
    });
  });
});

describe('loading a level', () => {
  const recipe = { landform: 'flat', climate: 'meadow', columns: 9, rows: 9, cellMeters: 2, reliefMeters: 0, seed: 1 };
  it.each([
    ['an Oni folder', ({ open }) => open(textFile('a/main.bsl', 'func main { gl_fog_blue = 1 }')), [0.925, 0.25, 1]],
    ['a new one', ({ store }) => newTerrain(contextOf(store), recipe), [0.9985, 0.8, 0.94]],
    ['a saved one', ({ store }) => loadLevel(store, 'Open', small(), ''), [0.9985, 0.8, 0.94]],
  ])('resets the fog, keeps FOV and far plane, then applies its own: %s', async (_, load, fog) => {
    const table = await tableWith(
      textFile('old.bsl', 'func main { gs_farclipplane_set 900\n gl_fog_start_changeto .1 600 }'),
    );
    runConsoleLine(table.store, 'gs_fov_set(34.515877); gl_fog_red = 1');
    await load(table);
    stepClock(table.store, 5);
    expect(table.get('fog.start', 'fog.red', 'fog.blue', 'frustum.fov', 'frustum.far')).toEqual([
      ...fog,
      34.515877,
      900,
    ]);
  });

  it('takes the FOV of a saved level that sets one', async () => {
    const { store, get } = await tableWith();
    setParam(store, 'frustum.fov', 70);
    const saved = writeLevelFile(REGISTRY, store.getState().level);
    setParam(store, 'frustum.fov', 20);
    loadLevel(store, 'Open', readLevelFile({ name: 'a.sandtable', bytes: saved }), '');
    expect(get('frustum.fov')).toEqual([70]);
  });
});

describe('the console', () => {
  const lastSaid = (store) => store.getState().ui.atmosphere.log.at(-1).text;

  it('sets the level as a slider would, in one undo step a line', async () => {
    const { store, get, undoSteps } = await tableWith();
    runConsoleLine(store, 'gl_fog_start = .925; gs_farclipplane_set 1000');
    expect([get('fog.start', 'fog.endMeters'), undoSteps(), getParam(store, 'fog.startMeters').toFixed(3)]).toEqual([
      [0.925, 100],
      1,
      '5.083',
    ]);
    undo(store);
    expect(get('fog.start', 'frustum.far')).toEqual([0.9985, 10_000]);
  });

  it.each([
    ['gl_fog_end', '1'],
    ['gl_fog_end .5', 'gl_fog_end is a variable. Write gl_fog_end = .5.'],
    ['gs_fov_set = 50', 'gs_fov_set is a function. Write gs_fov_set(50).'],
    ['gl_fog_red=abc', 'gl_fog_red needs a number, but no script defines abc.'],
    ['gl_fog_red = .5; gl_fog_start_changeto 0,8 60', 'Decimals take a point.'],
    ['var int n', 'the console defines nothing'],
    ['gl_fog_end = .5; (', 'expected a statement'],
    ['chr_teleport 0 7', 'Skipped, as only the game has them: chr_teleport.'],
  ])('answers %s, and changes nothing', async (line, answer) => {
    const { store } = await tableWith();
    const before = lookOf(store.getState());
    runConsoleLine(store, line);
    expect([lastSaid(store), lookOf(store.getState())]).toEqual([expect.stringContaining(answer), before]);
  });
});

describe('the frustum', () => {
  it("keeps a 4:3 cutscene's width on a wider screen", async () => {
    const { store } = await tableWith();
    const across = (fov, aspect) => {
      setParam(store, 'frustum.fov', fov);
      updateUi(store, { aspect });
      return getParam(store, 'frustum.horizontalFov').toFixed(2);
    };
    expect([across(45, 4 / 3), across(45, 16 / 9), across(34.515877, 16 / 9), across(38.0871, 16 / 10)]).toEqual([
      '57.82',
      '72.73',
      '57.82',
      '57.82',
    ]);
  });

  it.each([
    ['EnvWarehouse', 371],
    ['manplant', 192],
    ['lab', 371],
    ['Airport', 667],
    ['Airport_III', 371],
    ['tctf', 690],
    ['tctf_ii', 690],
    ['power', 353],
    ['state', 353],
    ['power_II', 345],
    ['roof', 136],
    ['dream_lab', 572],
    ['neuro', 250],
    ['compound', 211],
    ['defaults', 53],
  ])('of the preset %s has its fog start at %d units', async (preset, units) => {
    // prettier-ignore
    const { store } = await tableWith(...level());
    setParam(store, 'fog.preset', preset);
    expect([Math.round(10 * getParam(store, 'fog.startMeters')), getParam(store, 'fog.preset')]).toEqual([
      units,
      preset,
    ]);
  });

  it('has half fog where the ruler puts it', () => {
    const [key, value] = changeForPlaneDepth(ONI_LOOK, 'half', 30);
    const look = { ...ONI_LOOK, [key]: value };
    expect([metersTo(look, 'half'), fogAmountAt(look, 30)]).toEqual([expect.closeTo(30, 1), expect.closeTo(0.5, 3)]);
  });
});

describe('sandtable bsl', () => {
  const folder = mkdtempSync(join(tmpdir(), 'bsl-'));
  const files = {
    'IGMD/lab/MAIN.BSL': Buffer.from(`\ufeff${MAIN}`, 'utf16le'),
    'IGMD/global/g.bsl': OTHER,
    'comma.bsl': 'func main {\n gl_fog_start_changeto 0,8 60 }',
    'word.bsl': 'func main {\n gl_fog_red=abc }',
    'unused.bsl': 'func main {}\nfunc a { gl_fog_red=abc }',
    'IGMD/bad/a.bsl': 'func main {\n sleep 2\n main }',
  };
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(join(folder, path, '..'), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  afterAll(() => rmSync(folder, { recursive: true }));

  it("prints frames 0 to N of a level's folder, and one notice", () => {
    const { status, stdout, stderr } = sandtable(folder, 'bsl', 'IGMD/lab', '--frames', '40');
    const lines = stdout.trimEnd().split('\n');
    expect([status, lines.length, lines[0], lines[1], lines[41]]).toEqual([
      0,
      42,
      'frame,fov,far,red,green,blue,start,end',
      '0,45,10000,0.25,0.25,0.25,0.9,1',
      '40,45,10000,0.25,0.25,0.25,0.945,1',
    ]);
    expect(stderr).toMatch(/^Skipped.*chr_delete.*\n$/);
    expect(sandtable(folder, 'bsl', 'IGMD/lab', '--frames', '0', '--call', 'narrow').stdout).toContain(
      '\n0,45,75,0.25,0.25,0.25,0.925,1\n',
    );
  });

  it('warns of a wrong argument in a function that it does not run', () => {
    const { status, stderr } = sandtable(folder, 'bsl', 'unused.bsl', '--frames', '0');
    expect([status, stderr]).toEqual([0, expect.stringContaining('unused.bsl:2:10: gl_fog_red needs a number')]);
  });

  it.each([
    [['comma.bsl', '--frames', '9'], 1, 'comma.bsl:2:2: gl_fog_start_changeto needs a float, not "0,8". Decimals'],
    [['word.bsl', '--frames', '9'], 1, 'word.bsl:2:2: gl_fog_red needs a number, but no script defines abc.'],
    [['IGMD/bad', '--frames', '99'], 1, 'a.bsl:3:2: calling main'],
    [['IGMD/lab', '--frames', '1', '--call', 'nope'], 1, 'there is no function "nope"'],
    [['IGMD', '--frames', '1'], 1, 'IGMD: there is no .bsl file in it'],
    [['IGMD/lab'], 2, '--frames'],
  ])('fails with a cause and no rows: %j', (values, code, message) => {
    const { status, stdout, stderr } = sandtable(folder, 'bsl', ...values);
    expect([status, stdout, stderr]).toEqual([code, '', expect.stringContaining(message)]);
  });
});

describe('a transition', () => {
  it('ends on the look in effect, with what scripts have set, and stays the same while it plays', async () => {
    const { store, get } = await tableWith(
      textFile('main.bsl', 'func main { gl_fog_red = .5; gs_farclipplane_set 900 }'),
    );
    updateAtmosphereUi(store, { keptLook: lookOf(store.getState()), transitionFrames: 10 });
    setParam(store, 'fog.start', 0.825);
    const lines = transitionLinesOf(store.getState());
    expect(lines.slice(7)).toEqual(['gl_fog_start_changeto(0.825, 10);']);
    playTransition(store);
    for (const start of [0.875, 0.825]) {
      stepClock(store, 5);
      expect(get('fog.start', 'fog.red', 'frustum.far')).toEqual([start, 0.5, 900]);
      expect(transitionLinesOf(store.getState())).toEqual(lines);
    }
  });
});

describe('the example', () => {
  it('keeps the FOV but not the far plane, and starts without the aids and the log', async () => {
    const { store, get } = await tableWith();
    runConsoleLine(store, 'gs_fov_set 60; gs_farclipplane_set 70');
    setParam(store, 'frustum.outside', true);
    await showExample(
      store,
      REGISTRY.examples.find(({ id }) => id === 'fog'),
    );
    const { level, ui } = store.getState();
    expect([get('frustum.fov'), level.atmosphere.farUnits]).toEqual([[60], 10_000]);
    expect(ui.atmosphere).toMatchObject({ tab: 'timeline', isOutside: false });
    expect(ui.atmosphere.log.filter(({ tone }) => tone === 'typed')).toEqual([]);
  });
});
