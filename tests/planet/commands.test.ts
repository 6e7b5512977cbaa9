import { describe, expect, it } from 'vitest';
import * as model from '../../src/planet/model';
import {
  canRun,
  keysWork,
  exportFile,
  runCommand,
  setParam,
  undo,
  withMovedGround,
  withNewGround,
} from '../../src/store';
import { planetFile, rampNodes } from '../support/planet';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { manualWorkers } from './manual-workers';

const CURVE = {
  latitude: { type: 'latitude' },
  height: { type: 'curve', value: 'latitude', points: [[0, 0], [10, 100]], isSmooth: false }, // prettier-ignore
};

const lastStepIn = (store) => store.getState().history.earlier.at(-1).name;

describe('a planet file', () => {
  it('opens in Planet mode as one undo step, and is written again under either id', async () => {
    const store = openStore();
    const before = store.getState().level;
    await openInto(store, planetFile(rampNodes(1000)));
    expect([store.getState().ui.mode, ...noticesIn(store)]).toEqual([
      'planet',
      'Opened world.json. Undo brings your planet back.',
    ]);
    for (const id of ['planet', 'json']) {
      const { bytes } = await exportFile(contextOf(store), id);
      expect(JSON.parse(new TextDecoder().decode(bytes)).nodes).toEqual(rampNodes(1000));
    }
    undo(store);
    expect(store.getState().level).toBe(before);
  });

  it('is refused together with another', async () => {
    const file = planetFile(rampNodes(1000));
    await expect(openInto(openStore(), file, { ...file, name: 'moon.json' })).rejects.toThrow(
      'world.json and moon.json: only one planet can be open at a time.',
    );
  });
});

describe("the planet's commands", () => {
  it('open the graph from another mode, even where it was left open, and close it in Planet mode', () => {
    const store = openStore();
    function showsGraphAfterCommand() {
      runCommand(contextOf(store), model.DRAWER_COMMANDS[0]);
      return model.showsGraph(store.getState());
    }
    expect(showsGraphAfterCommand()).toBe(true);
    setParam(store, 'mode', 'sculpt');
    expect([showsGraphAfterCommand(), showsGraphAfterCommand()]).toEqual([true, false]);
  });

  it("insert and drop a curve's points, and keep two", async () => {
    const store = openStore();
    const points = () => model.planetOf(store.getState()).nodes.height.points;
    await openInto(store, planetFile(CURVE));
    model.updatePlanetUi(store, { drawer: 'graph', nodeId: 'height' });
    expect(canRun(model.DELETE_PAIR, store.getState())).toBe(false);
    runCommand(contextOf(store), model.INSERT_PAIR);
    expect([lastStepIn(store), ...points()]).toEqual(['Insert point', [0, 0], [5, 50], [10, 100]]);
    runCommand(contextOf(store), model.NEXT_PAIR);
    runCommand(contextOf(store), model.DELETE_PAIR);
    expect([lastStepIn(store), ...points()]).toEqual(['Delete point', [0, 0], [5, 50]]);
  });

  it('delete the point that was chosen, and the node only once that is chosen again', async () => {
    const store = openStore();
    const node = () => model.planetOf(store.getState()).nodes.height;
    function pressDelete() {
      const working = model.mechanic.commands.filter(
        (command) => command.keys?.includes('Delete') && keysWork(command, store.getState()),
      );
      for (const command of working) runCommand(contextOf(store), command);
    }
    await openInto(store, planetFile(CURVE));
    model.updatePlanetUi(store, { drawer: 'graph', nodeId: 'height' });
    runCommand(contextOf(store), model.INSERT_PAIR);
    model.choosePair(store, 0);
    pressDelete();
    expect(node().points.flat()).toEqual([5, 50, 10, 100]);
    pressDelete();
    expect(node().points.flat()).toEqual([5, 50, 10, 100]);
    model.selectNode(store, 'height');
    pressDelete();
    expect(node()).toBeUndefined();
  });

  it('make no level if the planet is edited meanwhile, and end the work', async () => {
    const store = openStore();
    const { terrain } = store.getState().level;
    const workers = manualWorkers(3);
    const making = model.makeLevelHere({ store, workers });
    expect(canRun(model.MAKE_LEVEL, store.getState())).toBe(false);
    setParam(store, 'planet.seed', 5);
    await expect(making).rejects.toThrow('The planet changed meanwhile, so no level was made.');
    expect([workers.abortedCount, canRun(model.MAKE_LEVEL, store.getState())]).toEqual([3, true]);
    expect(store.getState().level.terrain).toBe(terrain);
  });
});

it('forgets where the level was cut when its ground is replaced, but not when that is resized', () => {
  const opening = openStore().getState().level;
  const cut = model.INITIAL_PLANET_UI.site;
  const level = { ...opening, planet: { ...opening.planet, cut } };
  expect(withNewGround(REGISTRY, level, 'Other', level.terrain).planet.cut).toBeNull();
  expect(withMovedGround(REGISTRY, level, level.terrain, (place) => place).planet.cut).toBe(cut);
});
