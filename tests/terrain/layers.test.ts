import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import * as table from '../../src/store';
import * as core from '../../src/terrain/core';
import { ADD_LAYER, erodeLevel, renameLayer, selectLayer, toggleLayer } from '../../src/terrain/model';
import { clickLakes, lakeClicksAt } from '../../src/terrain/model/lakes';
import { damaged, expectSoundOrRefused, withOddValues } from '../support/damage';
import { fixture } from '../support/files';
import { readLevelFile } from '../support/levels';
import { pathOf } from '../support/stack';
import { contextOf, openInto, openStore, REGISTRY } from '../support/store';
import { dab, heightAt, rowsOf, terrainOf } from '../support/terrain';
import { w3eFile } from '../support/w3e';

const TILE_BYTES = 128 * 128 * 4;
const ROAD = pathOf(1, 'road', [[-40, 10, 0], [40, 10, 0]]); // prettier-ignore
const hills = (columns = 65) => terrainOf(columns, 65, (column, row) => 20 * Math.sin(column / 5) * Math.cos(row / 7));
const storeOn = (terrain) => openStore(table.levelOn(REGISTRY, 'Test', terrain));
const terrainIn = (store) => store.getState().level.terrain;
const layersIn = (store) => core.layersOf(terrainIn(store));
const stepsIn = (store) => store.getState().history.earlier;
const sculpt = (store, changes) =>
  table.editPart(store, 'Sculpt', 'terrain', (terrain) => core.applyDabs(terrain, [dab(changes)]));
const addLayer = (store) => table.runCommand(contextOf(store), ADD_LAYER);

describe('eroding the whole map', () => {
  it('goes on its own layer in one step, under the road, and stays on that layer the next time', async () => {
    const start = core.withPaths(hills(), [ROAD]);
    const store = storeOn(start);
    table.setParam(store, 'tool.thermal.ownLayer', true);
    await erodeLevel(contextOf(store), 'thermal');
    expect(stepsIn(store).map(({ name }) => name)).toEqual(['Erode the whole map']);
    expect(rowsOf(terrainIn(store))).not.toEqual(rowsOf(start));
    expect(heightAt(terrainIn(store), 32, 32)).toBe(10);
    await erodeLevel(contextOf(store), 'thermal');
    expect(layersIn(store)).toMatchObject([{ name: 'Thermal erosion 1' }]);
    toggleLayer(store, layersIn(store)[0]);
    expect(rowsOf(terrainIn(store))).toEqual(rowsOf(start));
    await expect(erodeLevel(contextOf(store), 'thermal')).rejects.toThrow('is hidden');
  });

  it('goes to the layer that was chosen when it began', async () => {
    const store = storeOn(core.addLayer(hills()));
    const eroding = erodeLevel(contextOf(store), 'thermal');
    selectLayer(store, core.BASE_ID);
    await eroding;
    expect(rowsOf(terrainIn(store))).not.toEqual(rowsOf(hills()));
    expect(rowsOf(core.removeChosenLayer(terrainIn(store)))).toEqual(rowsOf(hills()));
  });
});

it('keeps the steps of a Warcraft cliff under a flattened layer, and exports what shows', async () => {
  const store = openStore();
  await openInto(store, w3eFile({ columns: 33, rows: 33, vertex: (column) => ({ layer: column > 16 ? 3 : 2 }) }));
  addLayer(store);
  sculpt(store, { brush: 'flatten', targetMeters: 4, radiusMeters: 20, falloff: 0.05 });
  table.setParam(store, 'layer.strength', 50);
  const reopened = openStore();
  await openInto(reopened, await table.exportFile(contextOf(store), 'w3e'));
  // Half of 4 m, and a cliff layer is 2 m.
  expect([14, 19].map((column) => heightAt(terrainIn(reopened), column, 16))).toEqual([2, 4]);
});

describe('a lake whose banks are on a layer', () => {
  const middle = { x: 0, z: 0 };
  const lakeIn = (store) => core.surfaceAt(terrainIn(store), middle);
  const toggle = (store, index = 0) => toggleLayer(store, layersIn(store)[index]);
  async function storeWithCrater(layerCount = 1) {
    const store = storeOn(terrainOf(65, 65));
    // A crater whose floor is at 5 m, on a hill of 12 m.
    for (let count = 0; count < layerCount; count++) {
      addLayer(store);
      sculpt(store, { radiusMeters: 48, strength: 1 / layerCount });
    }
    sculpt(store, { brush: 'flatten', targetMeters: 5, radiusMeters: 8, falloff: 0.1 });
    await clickLakes(contextOf(store), lakeClicksAt(store.getState().ui, middle, 7));
    return store;
  }

  it('drains in the step that hides it, and fills in the one that shows it, also in the saved level', async () => {
    const store = await storeWithCrater();
    const water = terrainIn(store).waterMeters;
    toggle(store);
    expect(lakeIn(store)).toBe(0);
    const entries = table.levelEntries(REGISTRY, store.getState().level);
    const reopened = openStore(table.levelFromEntries(REGISTRY, 'a.sandtable', entries));
    toggle(reopened);
    expect(terrainIn(reopened).waterMeters).toEqual(water);
    expect(stepsIn(reopened)).toHaveLength(1);
    table.undo(store);
    expect(lakeIn(store)).toBe(7);
  });

  it('rises with the strength of the layer, and no higher than it stood', async () => {
    const store = await storeWithCrater();
    const [low, middling, full] = [10, 50, 100].map((percent) => {
      table.setParam(store, 'layer.strength', percent);
      return lakeIn(store);
    });
    // At full strength the rim is about 11 m high.
    expect([low, middling, full]).toEqual([expect.closeTo(1.1, 0), expect.closeTo(5.5, 0), 7]);
  });

  it('waits for the last of two layers', async () => {
    const store = await storeWithCrater(2);
    for (const index of [0, 1, 0]) toggle(store, index);
    expect(lakeIn(store)).toBeLessThan(7);
    toggle(store, 1);
    expect(lakeIn(store)).toBe(7);
  });

  it('stays dry once the user has drained it', async () => {
    const store = await storeWithCrater();
    toggle(store);
    toggle(store);
    await clickLakes(contextOf(store), lakeClicksAt(store.getState().ui, middle, null));
    toggle(store);
    toggle(store);
    expect(lakeIn(store)).toBe(5);
  });
});

it('exports the ground as it shows at another size', async () => {
  const terrain = core.withPaths(core.applyDabs(core.addLayer(hills()), [dab({ z: 30 })]), [ROAD]);
  const exported = (ground) => table.exportFile(contextOf(storeOn(ground)), 'asc', { size: { columns: 21, rows: 21 } });
  expect(await exported(terrain)).toEqual(await exported(core.withoutStack(terrain)));
});

it('charges the history for the tiles that only an undo step holds', () => {
  const store = storeOn(hills(300));
  addLayer(store);
  sculpt(store, { x: 100 });
  sculpt(store, { x: 100 });
  renameLayer(store, 1, 'Knoll');
  table.runCommand(
    contextOf(store),
    REGISTRY.commands.find(({ id }) => id === 'terrain.removeLayer'),
  );
  // The first dab leaves the old tile in the base. After it, each state has a tile of rises and a tile of their sum.
  expect(stepsIn(store).map(({ byteCount }) => byteCount / TILE_BYTES)).toEqual([0, 0, 2, 0, 2]);
});

describe('the section', () => {
  const FIXTURE = fixture('levels/terrain-v4.sandtable');
  const entries = new Map(Object.entries(unzipSync(FIXTURE.bytes)));
  const readWith = (path, bytes) => table.levelFromEntries(REGISTRY, 'v4', new Map([...entries, [path, bytes]]));

  it('opens version 4', () => {
    // Flat at 10 m. Each layer has a 2 m bump, and the road runs east at 14 m.
    const { terrain } = readLevelFile(FIXTURE);
    expect(core.layersOf(terrain)).toMatchObject([
      { name: 'Hügel', isHidden: false, strength: 0.5 },
      { name: 'Stamp 1', isHidden: true, strength: 1, startedBy: 'stamp' },
    ]);
    expect(core.chosenLayerOf(terrain).name).toBe('Hügel');
    expect([-40, 0, 40].map((z) => core.groundAt(terrain, { x: 0, z }))).toEqual([10, 14, 11]);
    expect(core.groundAt(core.changeLayer(terrain, 2, { isHidden: false }), { x: 0, z: -40 })).toBe(12);
    expect(core.groundAt(core.withPaths(terrain, []), { x: 0, z: 0 })).toBe(10);
  });

  it('gives autosave one new tile for a dab on a layer, and none for hiding it or moving a road', () => {
    const store = storeOn(core.withPaths(core.addLayer(hills(300)), [ROAD]));
    function tilesWrittenBy(act) {
      const before = table.levelEntries(REGISTRY, store.getState().level);
      act();
      const after = [...table.levelEntries(REGISTRY, store.getState().level)];
      return after
        .filter(([path, bytes]) => path.startsWith('terrain/') && bytes !== before.get(path))
        .map(([path]) => path);
    }
    expect(tilesWrittenBy(() => sculpt(store, {}))).toEqual(['terrain/sculpt/1/1.f32']);
    expect(tilesWrittenBy(() => toggleLayer(store, layersIn(store)[0]))).toEqual([]);
    const moved = pathOf(1, 'road', [[-40, 10, 20], [200, 10, 0]]); // prettier-ignore
    expect(
      tilesWrittenBy(() => table.editPart(store, 'Move', 'terrain', (terrain) => core.withPaths(terrain, [moved]))),
    ).toEqual([]);
  });

  it.each([
    [{ chosenId: 7 }, 'stack.chosenId is 7'],
    [{ layers: [{ id: 1, name: '', isHidden: false, strength: 1, tiles: [1] }] }, 'lists tile 1'],
    [{ layers: Array(2).fill({ id: 1, name: '', isHidden: false, strength: 1, tiles: [] }) }, 'the same id'],
  ])('refuses a stack with %j', (changes, cause) => {
    const json = JSON.parse(Buffer.from(entries.get('terrain.json')).toString());
    const bytes = Buffer.from(JSON.stringify({ ...json, stack: { ...json.stack, ...changes } }));
    expect(() => readWith('terrain.json', bytes)).toThrow(cause);
  });

  it.each([
    ['terrain.json', withOddValues, 400],
    ['terrain/sculpt/1/0.f32', damaged, 60],
  ])(
    'opens soundly or refuses a damaged %s',
    (path, damage, runs) => {
      function expectSound({ terrain }) {
        expect(terrain.heightMeters.tiles[0].every((meters) => Math.abs(meters) <= 1e6)).toBe(true);
      }
      const files = damage({ name: 'v4', bytes: entries.get(path) });
      return expectSoundOrRefused(files, ({ bytes }) => readWith(path, bytes), expectSound, runs);
    },
    60_000,
  );
});
