import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { rangeShowing, zoomedRange } from '../../src/atmosphere/core';
import {
  describeMissingFog,
  describeOverridden,
  editScript,
  keepLook,
  restartScripts,
  runConsoleLine,
  scriptProblemsIn,
  scrubScripts,
  WRITE_INTO_SCRIPT,
} from '../../src/atmosphere/model';
import { getParam, setParam, showFailure, stepClock, undo } from '../../src/store';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, noticesIn, openInto, openStore } from '../support/store';

const RAMP = 'func main {\n gl_fog_start = .9\n gl_fog_start_changeto .6 60\n}\n';

async function tableWith(...files) {
  const store = openStore(readLevelFile(fixture('levels/v2.sandtable')));
  if (files.length > 0) await openInto(store, ...files);
  const scripts = () => store.getState().level.atmosphere.scripts;
  return {
    store,
    get: (id) => Number(getParam(store, id).toFixed(6)),
    names: () => scripts().map(({ name }) => name),
    text: () => Buffer.from(scripts()[0].bytes).toString(),
    problems: () => scriptProblemsIn(store.getState()).map(({ severity, at }) => `${severity} ${at.line}`),
    errorNotices: () => store.getState().ui.notices.filter(({ tone }) => tone === 'error'),
  };
}
const scripted = (text) => tableWith(textFile('lab/main.bsl', text));

describe('a folder without a main', () => {
  it('joins the open scripts, and leaves the fog', async () => {
    const { store, names, get } = await scripted(RAMP);
    setParam(store, 'fog.red', 0.7);
    await openInto(store, textFile('extra/haze.bsl', 'func haze {}'));
    expect([names(), get('fog.start'), get('fog.red')]).toEqual([['main.bsl', 'haze.bsl'], 0.9, 0.7]);
  });

  it('replaces its own older copies, but no other file of the same name', async () => {
    const { store, names, problems } = await scripted(RAMP);
    for (const body of ['', 'sleep 1']) await openInto(store, textFile('extra/main.bsl', `func haze { ${body} }`));
    expect([names(), problems()]).toEqual([['main.bsl', 'extra/main.bsl'], []]);
  });
});

describe('a level with a syntax error', () => {
  it.each([
    ['func main {\n gl_fog_red = = 1\n}', 2],
    ['func main {\n gl_fog_red = 1\n', 1],
  ])('opens with it marked, and runs once it is mended (%#)', async (text, line) => {
    const { store, names, get, problems, errorNotices } = await tableWith(textFile('old.bsl', RAMP));
    const opening = openInto(store, textFile('roof/roof.bsl', text));
    await expect(opening).rejects.toThrow(`roof.bsl:${line}:`);
    await opening.catch((error) => showFailure(store, error));
    expect([names(), problems()]).toEqual([['roof.bsl'], [`error ${line}`]]);
    expect(store.getState().ui.atmosphere).toMatchObject({ tab: 'scripts', revealRequest: { at: { line } } });
    editScript(store, `\n${text}`);
    expect(errorNotices()).toHaveLength(1);
    editScript(store, 'func main { gl_fog_red = 1 }');
    expect([get('fog.red'), errorNotices()]).toEqual([1, []]);
  });
});

describe('editing a running script', () => {
  it.each(['gl_fog_start_changeto 0,8 60', 'gl_fog_red=abc'])('marks %s, and keeps the last good run', async (line) => {
    const { store, get, problems } = await scripted(RAMP);
    stepClock(store, 30);
    editScript(store, RAMP.replace('gl_fog_start_changeto .6 60', line));
    expect([problems(), get('fog.start'), get('fog.red')]).toEqual([['error 3'], 0.75, 0.25]);
  });

  it('marks an error that only running shows, and takes its notice away with it', async () => {
    const faulty = 'func main {\n var string s = "a"\n sleep 5\n gl_fog_red = s\n}';
    const { store, problems, errorNotices } = await scripted(faulty);
    stepClock(store, 5);
    expect([problems(), errorNotices().length]).toEqual([['error 4'], 1]);
    editScript(store, RAMP);
    expect([problems(), errorNotices()]).toEqual([[], []]);
  });

  it('keeps the frame while the length of a ramp is retyped', async () => {
    const { store, get } = await scripted(RAMP);
    scrubScripts(store, 30);
    for (const typed of ['6', '', '1', '12', '120']) editScript(store, RAMP.replace('60', typed));
    expect([store.getState().sim.atmosphere.machine.frame, get('fog.start')]).toEqual([30, 0.825]);
  });

  it('keeps a function that the console ran, and what the same line set stays in the level', async () => {
    const text = RAMP.replace('main', 'haze');
    const { store, get } = await scripted(text);
    runConsoleLine(store, 'gl_fog_red = .5; haze');
    setParam(store, 'fog.red', 0.6);
    scrubScripts(store, 30);
    for (const typed of ['', '9', '90']) editScript(store, text.replace('60', typed));
    expect([get('fog.start'), get('fog.red')]).toEqual([0.8, 0.6]);
  });
});

describe('fog that is set by hand in a scripted level', () => {
  async function written(text, values) {
    const table = await scripted(text);
    stepClock(table.store, 1000);
    for (const [id, value] of Object.entries(values)) setParam(table.store, id, value);
    keepLook(table.store);
    const said = describeOverridden(table.store.getState());
    WRITE_INTO_SCRIPT.run(contextOf(table.store));
    return { ...table, said };
  }

  it('is said to be overridden, and goes into the script in one step that changes only its numbers', async () => {
    const before =
      '# lab\r\nfunc main {\n\tgl_fog_red=.1 # dim\r\n\tgl_fog_start = .9\r\n\tgl_fog_start_changeto .6, 60\r\n}';
    const { store, text, said, get } = await written(before, { 'fog.red': 0.4, 'fog.start': 0.7 });
    expect(said).toBe('main overrides your fog colour and fog start whenever the scripts start.');
    expect(text()).toBe(before.replace('.1', '0.4').replace('.6', '0.7'));
    restartScripts(store);
    stepClock(store, 60);
    expect([get('fog.red'), get('fog.start'), describeOverridden(store.getState())]).toEqual([0.4, 0.7, '']);
    undo(store);
    expect(text()).toBe(before);
  });

  it.each([
    [readFileSync('assets/oni/street_main.bsl', 'utf8'), '= .985', '= 0.7'],
    ['func main { gl_fog_start=.9\nsleep 1\ngl_fog_start=.5\nsleep 1\ngl_fog_start=.9 }', /\.9/g, '0.7'],
    ['func to(float s) { gl_fog_start = s }\nfunc main {\n\tto .9\n}\n', '.9\n', '.9\n\tgl_fog_start = 0.7;\n'],
  ])('is written where the script keeps it (%#)', async (before, old, replacement) => {
    expect((await written(before, { 'fog.start': 0.7 })).text()).toBe(before.replace(old, replacement));
  });

  it('is not written where that would do nothing, and the line is named', async () => {
    const before = 'func main { fork late }\nfunc late { sleep 5\ngl_fog_start = .5 + .1 }';
    const { store, text } = await written(before, { 'fog.start': 0.7 });
    expect([text(), noticesIn(store).at(-1)]).toEqual([before, expect.stringContaining('main.bsl:3:1: ')]);
  });

  it('is told of in a notice after a reload', async () => {
    const { store } = await scripted(RAMP);
    expect(noticesIn(openStore(store.getState().level))).toEqual([]);
    setParam(store, 'fog.start', 0.7);
    expect(noticesIn(openStore(store.getState().level))).toEqual([
      expect.stringContaining('main overrides your fog start'),
    ]);
  });

  it('does not include a far plane that the level before left', async () => {
    const { store } = await scripted('func main { gs_farclipplane_set 900 }');
    await openInto(store, textFile('roof/roof.bsl', 'func main { gs_farclipplane_set 5000 }'));
    expect(describeOverridden(store.getState())).toBe('');
  });
});

it('says why there is no fog', async () => {
  const { store } = await tableWith();
  expect(describeMissingFog(store.getState())).toBe('');
  setParam(store, 'fog.startMeters', 5000);
  expect(describeMissingFog(store.getState())).toMatch(/^No fog: its start has reached the far plane, at 1000 m/);
  for (const id of ['fog.start', 'fog.end']) setParam(store, id, 0.9);
  expect(describeMissingFog(store.getState())).toMatch(/^No fog: its start and its end are the same/);
});

describe("the timeline's view", () => {
  const whole = { firstFrame: 100, lastFrame: 700 };

  it('zooms about a frame', () => {
    expect(zoomedRange(whole, whole, 2, 300)).toEqual({ firstFrame: 200, lastFrame: 500 });
  });

  it('stays inside the timeline, and follows the frame', () => {
    const step = fc.tuple(fc.double({ min: 0.1, max: 10, noNaN: true }), fc.integer({ min: 100, max: 700 }));
    fc.assert(
      fc.property(fc.array(step), (steps) => {
        let view = whole;
        for (const [factor, frame] of steps) {
          view = rangeShowing(whole, zoomedRange(whole, view, factor, 400), frame);
          const inOrder = [100, view.firstFrame, frame, view.lastFrame, 700];
          expect(inOrder).toEqual(inOrder.toSorted((a, b) => a - b));
        }
      }),
    );
  });
});
