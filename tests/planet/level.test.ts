import { describe, expect, it } from 'vitest';
import { cutTile, gridOf, terrainOfCut, tilesIn } from '../../src/planet/core';
import { editPlanet, INITIAL_PLANET_UI, planetOf, siteOf, STOCK_PLANET, takeCut } from '../../src/planet/model';
import { redo, setParam, undo, writeLevelFile } from '../../src/store';
import { DRY_METERS, groundAt, placeOfVertex, reshapeTerrain, slopeDegreesAt, valueAt } from '../../src/terrain/core';
import { fixture } from '../support/files';
import { readLevelFile } from '../support/levels';
import { heightOf, planetWith, rampNodes } from '../support/planet';
import { openInto, openStore, REGISTRY } from '../support/store';

const cut = (planet, site) =>
  terrainOfCut(
    planet,
    site,
    Array.from({ length: tilesIn(gridOf(site)) }, (_, index) => cutTile(planet, site, index)),
  );
const siteAt = (latitudeDegrees, longitudeDegrees, sizeMeters = 256) => ({
  latitudeDegrees,
  longitudeDegrees,
  sizeMeters,
  vertices: 129,
});

/** The inverse gnomonic projection, from Snyder's Map Projections: A Working Manual. */
function placeOnPlanet(site, radiusMeters, east, north) {
  const rho = Math.hypot(east, north) || 1e-12;
  const phi = (site.latitudeDegrees * Math.PI) / 180;
  const toDegrees = 180 / Math.PI;
  const c = Math.atan(rho / radiusMeters);
  return [
    toDegrees * Math.asin(Math.cos(c) * Math.sin(phi) + (north * Math.sin(c) * Math.cos(phi)) / rho),
    site.longitudeDegrees +
      toDegrees *
        Math.atan2(east * Math.sin(c), rho * Math.cos(phi) * Math.cos(c) - north * Math.sin(phi) * Math.sin(c)),
  ];
}

describe('a level cut from the planet', () => {
  const earth = STOCK_PLANET.definition;

  it.each([
    ['a coast', INITIAL_PLANET_UI.site.latitudeDegrees, INITIAL_PLANET_UI.site.longitudeDegrees, 256],
    ['high peaks', 14.87, -68.42, 20_000],
    ['the date line', -40, 180, 5000],
    ['a pole', 90, 30, 5000],
  ])('at %s is within a centimetre of the planet, across tile seams too', (_, latitude, longitude, sizeMeters) => {
    const site = siteAt(latitude, longitude, sizeMeters);
    const terrain = cut(earth, site);
    for (const column of [0, 37, 64, 127, 128]) {
      for (const row of [0, 64, 101, 127, 128]) {
        const { x, z } = placeOfVertex(terrain, column, row);
        const expected = heightOf(earth, ...placeOnPlanet(site, earth.radiusMeters, x, -z));
        expect(Math.abs(valueAt(terrain.heightMeters, column, row) - expected)).toBeLessThan(0.01);
      }
    }
  });

  it('has north up, the colours of the graph and the sea of the planet', () => {
    const colour = { type: 'gradient', value: 'slope', stops: [[0, '#000080'], [255, '#ff0080']] }; // prettier-ignore
    const planet = planetWith({ ...rampNodes(1), slope: { type: 'slope' }, colour });
    const terrain = cut(planet, siteAt(0, 0));
    expect([groundAt(terrain, { x: 50, z: -100 }), terrain.seaMeters]).toEqual([expect.closeTo(100, 3), 0]);
    expect([0, 127, 128].map((row) => valueAt(terrain.colour, 128, row))).toEqual([0xff80002d, 0xff80002d, 0xff80002d]);
    expect(cut({ ...planet, ocean: { ...planet.ocean, isPresent: false } }, siteAt(0, 0)).seaMeters).toBe(DRY_METERS);
    const smaller = reshapeTerrain(terrain, { kind: 'resize', size: { columns: 9, rows: 9 }, cellMeters: 32 });
    expect([smaller.colour.columns, valueAt(smaller.colour, 8, 8)]).toEqual([9, 0xff80002d]);
  });

  it('is refused where terrain cannot hold its heights', () => {
    expect(() => cut(planetWith(rampNodes(1)), siteAt(30, 0))).toThrow(
      /Mountain Height reaches \d+ m, and terrain holds/,
    );
  });

  it('is one undo step, puts the horse on gentle dry ground, and is saved whole', () => {
    const store = openStore();
    const site = { ...INITIAL_PLANET_UI.site, sizeMeters: 256, vertices: 129 };
    setParam(store, 'planet.clouds1.altitude', 1234);
    setParam(store, 'mode', 'planet');
    const before = store.getState().level;
    takeCut(store, site, cut(planetOf(store.getState()), site));

    const { level, ui } = store.getState();
    expect([ui.mode, level.name, level.planet.cut]).toEqual(['sculpt', 'Earth-like 15°N 161.03°E', site]);
    expect([
      groundAt(level.terrain, level.mounts.start) > 0,
      slopeDegreesAt(level.terrain, level.mounts.start) < 15,
    ]).toEqual([true, true]);
    const saved = readLevelFile({ name: 'cut.sandtable', bytes: writeLevelFile(REGISTRY, level) });
    expect([saved.planet, valueAt(saved.terrain.colour, 70, 128)]).toEqual([
      level.planet,
      valueAt(level.terrain.colour, 70, 128),
    ]);
    undo(store);
    expect(store.getState().level).toBe(before);
  });

  it('brings its site along when it is restored, opened, undone or redone', async () => {
    const store = openStore();
    const first = siteAt(14.87, -68.42);
    const second = siteAt(-40, 12, 512);
    takeCut(store, first, cut(earth, first));
    const file = { name: 'cut.sandtable', bytes: writeLevelFile(REGISTRY, store.getState().level) };
    expect(siteOf(openStore(readLevelFile(file)).getState())).toEqual(first);

    takeCut(store, second, cut(earth, second));
    undo(store);
    expect(siteOf(store.getState())).toEqual(first);
    redo(store);
    expect(siteOf(store.getState())).toEqual(second);
    await openInto(store, file);
    expect(siteOf(store.getState())).toEqual(first);

    setParam(store, 'planet.latitude', 5);
    setParam(store, 'planet.clouds1.altitude', 1234);
    expect(siteOf(store.getState()).latitudeDegrees).toBe(5);
  });

  it('says when it is all sea, or lies above a cloud layer', () => {
    const store = openStore();
    function noticesAt(meters) {
      editPlanet(store, 'Flatten the planet', () =>
        planetWith({ height: { type: 'constant', value: meters } }, { clouds: [{ altitudeMeters: 3000 }] }),
      );
      takeCut(store, siteAt(0, 0), cut(planetOf(store.getState()), siteAt(0, 0)));
      return store
        .getState()
        .ui.notices.map(({ text }) => text)
        .join();
    }
    expect(noticesAt(-50)).toMatch('under the sea');
    expect(noticesAt(6000)).toMatch("Cloud layer 1, at 3000 m, is below all of this level's ground");
    expect(noticesAt(50)).not.toMatch(/under the sea|Cloud/);
  });

  it('of version 1, from before there were planets, gets the default one', () => {
    expect(readLevelFile(fixture('levels/v1.sandtable')).planet).toEqual({ definition: earth, layout: {}, cut: null });
  });
});
