import { describe, expect, it } from 'vitest';
import { allCommands } from '../../src/app/commands';
import { PAGES } from '../../src/app/pages';
import { MECHANICS } from '../../src/mechanics';
import {
  canRun,
  closeCards,
  createRegistry,
  createSandtableStore,
  editPart,
  enterMode,
  getParam,
  keysWork,
  openingLevel,
  setParam,
  stepClock,
  updateSim,
  watch,
} from '../../src/store';
import { openStore, REGISTRY } from '../support/store';

const TERRAIN = MECHANICS[0];

/** Its part of the sim counts its fits, and each of its ticks goes into `log`. */
const counter = (key, log = [], after = []) => ({
  key,
  label: key,
  initial: () => ({}),
  sim: { after, fit: (old) => ({ fits: (old?.fits ?? 0) + 1 }), tick: () => log.push(key) },
});

function storeWith(...mechanics) {
  const registry = createRegistry([TERRAIN, ...mechanics]);
  return createSandtableStore(registry, openingLevel(registry));
}

describe('mechanics', () => {
  it('tick in the order of the list, but after those that they wait for', () => {
    const log = [];
    stepClock(storeWith(counter('a', log, ['b', 'absent']), counter('b', log), counter('c', log)), 2);
    expect(log.join('')).toBe('bacbac');
  });

  it('are refused if they wait for each other, or describe the same id', () => {
    expect(() => storeWith(counter('a', [], ['b']), counter('b', [], ['a']))).toThrow('a and b each wait');
    expect(() => storeWith({ ...counter('a'), modes: TERRAIN.modes })).toThrow(
      'Two commands have the id "mode.sculpt"',
    );
  });

  it('are refitted only when their own part of the level changes', () => {
    const store = storeWith(counter('a'), counter('b'));
    editPart(store, 'Change a', 'a', () => ({}));
    expect(store.getState().sim).toMatchObject({ a: { fits: 2 }, b: { fits: 1 } });
  });

  it('tell the views of a change to the sim, whether it is made in place or not, until those stop watching', () => {
    const store = storeWith(counter('a'));
    const seen = [];
    const stop = watch(
      store,
      ({ simRevision }) => simRevision,
      () => seen.push(store.getState().sim.a.fits),
    );
    updateSim(store, 'a', (part) => void (part.fits = 5));
    updateSim(store, 'a', () => ({ fits: 6 }));
    stop();
    updateSim(store, 'a', () => ({ fits: 7 }));
    expect(seen).toEqual([1, 5, 6]);
  });

  it('make no room in the drawer for a card that their mode hides', () => {
    const store = openStore();
    setParam(store, 'fly.profile', true);
    setParam(store, 'ride.lab', 'speed');
    enterMode(store, 'ride');
    expect(store.getState().ui.ride.tab).toBe('speed');
    closeCards(store);
    expect(getParam(store, 'fly.profile')).toBe(true);
  });
});

describe('the descriptions', () => {
  const commands = [...allCommands(REGISTRY, PAGES).values()];

  it('give every command a tooltip and a place, and name only modes, parameters and commands that exist', () => {
    const unknown = [
      ...[...commands, ...REGISTRY.controls].flatMap(({ modes = [] }) => modes).filter((id) => !REGISTRY.modes.has(id)),
      ...[
        ...commands.map(({ paramId }) => paramId),
        ...REGISTRY.tools.flatMap(({ sizeParamId, strengthParamId }) => [sizeParamId, strengthParamId]),
        ...REGISTRY.things.flatMap(({ paramIds }) => paramIds),
      ].filter((id) => id !== undefined && !REGISTRY.params.has(id)),
      ...commands.filter(({ help, place }) => !help || !place).map(({ id }) => id),
    ];
    expect(unknown).toEqual([]);
  });

  it.each([...REGISTRY.modes.keys()])('give no key two commands of the same priority in %s mode', (mode) => {
    const store = openStore();
    enterMode(store, mode);
    const working = commands.filter((command) => keysWork(command, store.getState()));
    const claims = working.flatMap(({ keys = [], modes, priority = modes ? 1 : 0 }) =>
      keys.map((key) => `${key} ${priority}`),
    );
    expect(claims.filter((claim, index) => claims.indexOf(claim) !== index)).toEqual([]);
  });

  it("offer every mode's commands from any other", () => {
    const state = openStore().getState();
    const offeredModes = commands.filter((command) => canRun(command, state)).flatMap(({ modes = [] }) => modes);
    expect(new Set(offeredModes)).toEqual(new Set(REGISTRY.modes.keys()));
  });
});
