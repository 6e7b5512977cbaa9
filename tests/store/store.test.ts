import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { axesOf, dot } from '../../src/common/camera';
import { addThing, PROP } from '../../src/placement/model';
import { DEFAULT_CLOUDS } from '../../src/planet/core';
import { editPlanet } from '../../src/planet/model';
import {
  advanceClock,
  cameraOf,
  cancelGesture,
  cornersOf,
  descendIfFogbound,
  editPart,
  openingLevel,
  frameLevel,
  getParam,
  openFiles,
  preferencesOf,
  redo,
  restorePreferences,
  returnCamera,
  setParam,
  stepClock,
  undo,
  updateUi,
  withNewGround,
} from '../../src/store';
import { trimmed } from '../../src/store/history';
import {
  addLayer,
  applyDabs,
  changeMaterial,
  groundAt,
  halfExtentOf,
  pathsOf,
  pathThrough,
  placeOfVertex,
} from '../../src/terrain/core';
import { addPath, selectPath } from '../../src/terrain/model';
import { fixturePath, jsonAt, textFile } from '../support/files';
import { boxObj } from '../support/models';
import { contextOf, given, kindOf, openInto, openStore, REGISTRY } from '../support/store';
import { dab, heightAt, terrainOf } from '../support/terrain';

const EXAMPLE = openingLevel(REGISTRY);
const storeOn = (terrain) => openStore(terrain ? withNewGround(REGISTRY, EXAMPLE, 'Test', terrain) : EXAMPLE);
const sculpt = (store, changes, gesture) =>
  editPart(store, 'Sculpt', 'terrain', (terrain) => applyDabs(terrain, [dab(changes)]), gesture);

function openTerrain(store, terrain) {
  const runJob = async () => ({ kind: 'terrain', name: 'maps/Far.asc', terrain, warnings: [] });
  return openFiles({ ...contextOf(store), runJob }, [given(textFile('Far.asc', ''))]);
}

describe('history', () => {
  it('undoes and redoes a whole stroke in one step, even across a tile seam', () => {
    const store = storeOn(terrainOf(257, 257, () => 10));
    const heights = () => [126, 127, 128, 129].map((column) => heightAt(store.getState().level.terrain, column, 128));
    const gesture = Symbol();
    for (const x of [-2, 0]) sculpt(store, { x, radiusMeters: 2, strength: 4 }, gesture);
    expect(heights()).toEqual([10, 12, 12, 10]);
    undo(store);
    expect(heights()).toEqual([10, 10, 10, 10]);
    redo(store);
    expect(heights()).toEqual([10, 12, 12, 10]);
  });

  it('walks back and forth through any series of edits', () => {
    const anyEdit = fc.oneof(
      fc.integer({ min: -200, max: 200 }).map((x) => (store) => sculpt(store, { x })),
      fc.integer({ min: 1, max: 179 }).map((degrees) => (store) => setParam(store, 'frustum.fov', degrees)),
    );
    fc.assert(
      fc.property(fc.array(anyEdit, { maxLength: 8 }), (edits) => {
        const store = storeOn();
        const levels = [...new Set([EXAMPLE, ...edits.map((apply) => (apply(store), store.getState().level))])];
        for (const level of levels.toReversed().slice(1)) expect((undo(store), store.getState().level)).toBe(level);
        for (const level of levels.slice(1)) expect((redo(store), store.getState().level)).toBe(level);
      }),
    );
  });

  it('names a step after the edit that began it, also once it has been undone', () => {
    const store = storeOn();
    const gesture = Symbol();
    sculpt(store, {}, gesture);
    setParam(store, 'frustum.fov', 60, gesture);
    const names = (side) => store.getState().history[side].map(({ name }) => name);
    expect(names('earlier')).toEqual(['Sculpt']);
    undo(store);
    expect([names('earlier'), names('later')]).toEqual([[], ['Sculpt']]);
  });

  it('keeps a level its id, and so its tools their sizes, when only its colour bands change', () => {
    const store = storeOn();
    setParam(store, 'tool.raise.radius', 300);
    editPart(store, 'Recolour', 'terrain', (terrain) => ({ ...terrain, shading: { ...terrain.shading } }));
    expect([store.getState().level.id, getParam(store, 'tool.raise.radius')]).toEqual([EXAMPLE.id, 300]);
    expect(withNewGround(REGISTRY, EXAMPLE, 'Again', EXAMPLE.terrain).id).not.toBe(EXAMPLE.id);
  });

  it('forgets a cancelled gesture, and an edit that changed nothing', () => {
    const store = storeOn();
    const gesture = Symbol();
    sculpt(store, {}, gesture);
    cancelGesture(store, gesture);
    setParam(store, 'frustum.fov', 45);
    setParam(store, 'saddle.RunSpeed', 750);
    expect(store.getState().level).toBe(EXAMPLE);
    expect(store.getState().history).toEqual({ earlier: [], later: [] });
  });

  it('counts the tiles that a step holds, and drops the oldest past its cap', () => {
    const store = storeOn();
    for (const column of [40, 128, 40]) sculpt(store, placeOfVertex(EXAMPLE.terrain, column, 40));
    const { earlier } = store.getState().history;
    expect(earlier.map((step) => step.byteCount / 65_536)).toEqual([1, 2, 1]);
    expect([4, 3, 0].map((tiles) => trimmed(earlier, tiles * 65_536).length)).toEqual([3, 2, 1]);
  });
});

function selectNewRoad(store) {
  const ends = [0, 40].map((x) => ({ x, z: 0 }));
  addPath(store, pathThrough(store.getState().level.terrain, 'road', ends, { widthMeters: 5 }));
  selectPath(store, pathsOf(store.getState().level.terrain).at(-1).id, 1);
}

function giveDirtATexture(store) {
  const texture = { fileName: 'dirt.png', pixels: new Uint8Array(4 * 1024 * 1024), aspect: 1, widthMeters: 4 };
  editPart(store, 'Texture dirt', 'terrain', (terrain) => changeMaterial(terrain, 'dirt', { texture }));
}

describe('parameters', () => {
  const writable = [...REGISTRY.params.values()].filter((param) => param.write && param.kind === 'number');

  it.each(writable)(
    '$id reads back what was set, and refuses what is out of range',
    async ({ id, min, max, initial }) => {
      const store = storeOn();
      addThing(store, kindOf('box'), { x: 9, z: 9, headingDegrees: 20 });
      if (/^selection\.(size|lift|flyOver)/.test(id)) addThing(store, PROP, { x: 9, z: 9, headingDegrees: 20 });
      updateUi(store, { vertex: { column: 3, row: 4 } });
      if (/^(scenery|model)\./.test(id)) await openInto(store, boxObj('hall.obj', 4, 3, 4));
      if (id.startsWith('layer.')) editPart(store, 'Add a layer', 'terrain', (terrain) => addLayer(terrain));
      if (id.startsWith('path.')) selectNewRoad(store);
      if (id === 'selection.metal') {
        editPart(store, 'For Spring', 'terrain', (terrain) => ({ ...terrain, purpose: 'spring' }));
        addThing(store, kindOf('metalSpot'), { x: 9, z: 9, headingDegrees: 0 });
      }
      if (id === 'material.textureSize') giveDirtATexture(store);
      if (id.startsWith('planet.clouds'))
        editPlanet(store, 'Add clouds', (planet) => ({ ...planet, clouds: new Array(4).fill(DEFAULT_CLOUDS) }));
      // What stands somewhere begins where it was put, and its reset leads to the origin.
      const isPlace = /^(vertex\.|scenery\.[xyz]$|selection\.(east|south|heading))/.test(id);
      if (initial !== undefined && !isPlace) expect(getParam(store, id)).toBe(initial);
      const value = /^fly\.|count$|^bench\.unit$/.test(id) ? 2 : getParam(store, id) * 0.95;
      setParam(store, id, value);
      for (const bad of [min - 1, max + 1, NaN, '5', null]) expect(() => setParam(store, id, bad)).toThrow(id);
      expect(getParam(store, id)).toBeCloseTo(value, id.startsWith('vertex') ? 3 : 6);
    },
  );

  it('refuse an unknown id, a readout, and speeds out of order', () => {
    const store = storeOn();
    expect(() => getParam(store, 'constructor')).toThrow('There is no parameter "constructor"');
    expect(() => setParam(store, 'mount.speed', 5)).toThrow('read-only');
    expect(() => setParam(store, 'saddle.WalkSpeed', 800)).toThrow('must rise');
  });

  it('come back from version 1 preferences', () => {
    const store = storeOn();
    const stored = jsonAt(fixturePath('preferences/v1.json'));
    restorePreferences(store, stored, true);
    expect(Object.fromEntries(Object.keys(stored.values).map((id) => [id, getParam(store, id)]))).toEqual(
      stored.values,
    );
    expect(['raise', 'noise'].map((tool) => getParam(store, `tool.${tool}.radius`))).toEqual([7.5, 24]);
  });

  it('come back from version 2 preferences, each tool with its own', () => {
    const store = storeOn();
    const stored = jsonAt(fixturePath('preferences/v2.json'));
    restorePreferences(store, stored, true);
    expect(preferencesOf(store.getState()).values).toMatchObject(stored.values);
    expect(
      ['raise', 'lower'].map((tool) => (setParam(store, 'brush.tool', tool), getParam(store, 'brush.radius'))),
    ).toEqual([31, 14]);
  });

  it("come back from version 3 preferences, with the cards' heights", () => {
    const store = storeOn();
    const stored = jsonAt(fixturePath('preferences/v3.json'));
    restorePreferences(store, stored, true);
    expect(preferencesOf(store.getState())).toMatchObject({ values: stored.values, cardHeights: stored.cardHeights });

    restorePreferences(store, { ...stored, cardHeights: { workbench: 40, lab: -1, graph: 'tall' } }, true);
    expect(store.getState().ui.cardHeights).toEqual({ workbench: 0.85, lab: 0.15 });
  });

  it.each([
    [['place'], true, 'place'],
    [['script'], true, 'script'],
    [['place', 'ride'], true, 'place'],
    [['script', 'planet'], true, 'script'],
    [['script'], false, 'sculpt'],
  ])('after the modes %j, and with an autosaved level (%s), come back in %s', (modes, isAutosaved, expected) => {
    const before = storeOn();
    for (const mode of modes) setParam(before, 'mode', mode);
    const after = storeOn();
    restorePreferences(after, preferencesOf(before.getState()), isAutosaved);
    expect(getParam(after, 'mode')).toBe(expected);
  });

  it('come back with the same unit on the workbench', () => {
    const before = storeOn();
    for (const x of [-9, 9]) addThing(before, kindOf('unit'), { x, z: 9, headingDegrees: 0 });
    setParam(before, 'mode', 'script');
    setParam(before, 'bench.unit', 2);
    const after = openStore(before.getState().level);
    restorePreferences(after, preferencesOf(before.getState()), true);
    expect(after.getState().sim.cob.take.index).toBe(1);
  });
});

describe('the clock', () => {
  function rideFor(seconds, framesPerSecond, rate = 1) {
    const store = storeOn();
    updateUi(store, { mode: 'ride', stick: { x: 1, y: 1, sprint: true }, clockRate: rate });
    for (let frame = 0; frame < seconds * framesPerSecond; frame++) advanceClock(store, 1 / framesPerSecond);
    return { ...store.getState().sim, owedTicks: 0 };
  }

  it('gives the same state at any frame rate, and in slow motion', () => {
    const expected = rideFor(2, 60);
    expect(expected.tick).toBe(120);
    expect(expected.mounts.ride.motion.speedCmPerSecond).toBeGreaterThan(750);
    for (const sim of [rideFor(2, 4), rideFor(2, 30), rideFor(2, 144), rideFor(8, 60, 0.25)])
      expect(sim).toEqual(expected);
  });

  it('stands still after a step', () => {
    const store = storeOn();
    stepClock(store, 3);
    advanceClock(store, 0.4);
    expect(store.getState().sim.tick).toBe(3);
  });

  it('stops the horse at the edge of the level, and pulls the camera back with speed', () => {
    const store = storeOn(terrainOf(101, 101));
    updateUi(store, { mode: 'ride', stick: { x: 0, y: 1, sprint: true } });
    const gaps = [0, 200].map((ticks) => {
      stepClock(store, ticks);
      const camera = cameraOf(store.getState());
      const { motion } = store.getState().sim.mounts.ride;
      return Math.hypot(camera.x - motion.x, camera.z - motion.z);
    });
    expect(gaps[1]).toBeGreaterThan(gaps[0] + 2);
    stepClock(store, 3000);
    const { x, z, speedCmPerSecond } = store.getState().sim.mounts.ride.motion;
    expect([Math.max(Math.abs(x), Math.abs(z)), speedCmPerSecond]).toEqual([98, 0]);
  });
});

describe('the camera', () => {
  it('is never under the ground, even when the ground rises around it', () => {
    const store = storeOn(terrainOf(65, 65));
    for (const [axis, meters] of Object.entries({ x: 0, y: -50, z: 0 })) setParam(store, `camera.${axis}`, meters);
    expect(getParam(store, 'camera.y')).toBeCloseTo(0.6);
    sculpt(store, { radiusMeters: 40 });
    expect(getParam(store, 'camera.y')).toBeCloseTo(10.6);
  });

  it.each([
    [33, 161, 2],
    [161, 33, 2],
    [43, 89, 300],
    [2, 2, 0.1],
  ])('frames all of %i × %i cells of %d m', (columns, rows, cellMeters) => {
    const store = storeOn(terrainOf(columns, rows, (column) => 1700 + column * cellMeters * 0.2, cellMeters));
    frameLevel(store);
    const camera = cameraOf(store.getState());
    const slope = Math.tan(Math.PI / 8);
    const { right, up, forward } = axesOf(camera);
    for (const { x, y, z } of cornersOf(store.getState().level.terrain)) {
      const offset = { x: x - camera.x, y: y - camera.y, z: z - camera.z };
      expect(Math.abs(dot(offset, up))).toBeLessThan(slope * dot(offset, forward));
      expect(Math.abs(dot(offset, right))).toBeLessThan(((slope * 16) / 9) * dot(offset, forward));
    }
  });

  it('comes down to eye height where there is only fog, and goes back', () => {
    const store = storeOn(terrainOf(257, 257));
    frameLevel(store);
    const overview = cameraOf(store.getState());
    setParam(store, 'fog.start', 0.925);
    expect(getParam(store, 'view.clear')).toBe(false);
    descendIfFogbound(store);
    expect(getParam(store, 'camera.y')).toBeCloseTo(1.7);
    returnCamera(store);
    expect([cameraOf(store.getState()), getParam(store, 'view.clear')]).toEqual([overview, true]);
  });

  it('comes down again after it was flown back up by hand', () => {
    const store = storeOn(terrainOf(257, 257));
    setParam(store, 'fog.start', 0.925);
    for (const meters of [300, 400]) {
      for (const [id, value] of [
        ['camera.y', meters],
        ['camera.pitch', -90],
      ])
        setParam(store, id, value);
      descendIfFogbound(store);
      expect([getParam(store, 'camera.y'), store.getState().ui.returnCamera.y]).toEqual([expect.closeTo(1.7), meters]);
    }
  });
});

describe('opening a terrain', () => {
  it('puts every unit on it, keeps the atmosphere, and goes to clear view if that would hide it', async () => {
    const store = storeOn();
    const terrain = terrainOf(21, 61, (column) => (column < 10 ? 900 : 900 + column * column));
    setParam(store, 'fog.start', 0.9);
    await openTerrain(store, terrain);
    const { level, sim, ui } = store.getState();
    const half = halfExtentOf(terrain);
    const places = [...level.flight.flyers, ...level.cob.units]
      .flatMap(({ route }) => route)
      .concat(sim.mounts.ride.motion);
    expect(places.filter(({ x, z }) => Math.abs(x) > half.x || Math.abs(z) > half.z)).toEqual([]);
    expect(groundAt(terrain, sim.mounts.ride.motion)).toBe(900);
    expect([level.name, level.atmosphere.start, ui.clearView]).toEqual(['Far', 0.9, true]);
    expect(ui.notices.at(-1).text).toContain('clear view');
  });

  it('is one undo step', async () => {
    const store = storeOn();
    await openTerrain(store, terrainOf(9, 9));
    undo(store);
    expect(store.getState().level).toBe(EXAMPLE);
    expect(store.getState().sim.mounts.ride.motion).toMatchObject(EXAMPLE.mounts.start);
  });
});
