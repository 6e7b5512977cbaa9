import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/errors';
import * as core from '../../src/terrain/core';
import { carveTile } from '../../src/terrain/core/paths/carve';
import { pathOf } from '../support/stack';
import { dab, heightAt, terrainOf } from '../support/terrain';

const { addLayer, applyDabs, changeLayer, groundAt, layersOf, pathsOf, withPaths } = core;
const ORIGIN = { x: 0, z: 0 };
const ROAD = pathOf(1, 'road', [[-60, 10, 0], [60, 10, 0]]); // prettier-ignore
/** Three tiles by two. */
const hills = () => terrainOf(300, 140, (column, row) => 30 + 9.1 * Math.sin(column / 17) * Math.cos(row / 11));
const bytesOf = (tile) => Buffer.from(tile.buffer);
/** The bytes are quick to compare. They also tell −0 from 0, which nothing else does. */
const isSameTile = (a, b) => bytesOf(a).equals(bytesOf(b)) || a.every((value, slot) => value === b[slot]);
const SURFACE = ['heightMeters', 'waterMeters', 'paint'];

function expectSameSurface(actual, expected) {
  for (const key of SURFACE) {
    const differing = [...actual[key].tiles.keys()].filter(
      (at) => !isSameTile(actual[key].tiles[at], expected[key].tiles[at]),
    );
    expect(differing, key).toEqual([]);
  }
}

/** Every tile from nothing, with copies of the paths so that nothing cached is used. */
function composedPlainly(terrain) {
  const { baseMeters, layers, beneath, paths } = core.stackOf(terrain);
  const summed = baseMeters.tiles.map((base, index) => {
    const sums = new Float64Array(base);
    for (const { isHidden, strength, rises } of layers) {
      const tile = isHidden ? null : rises[index];
      for (let slot = 0; tile && slot < tile.length; slot++) sums[slot] += strength * tile[slot];
    }
    return new Float32Array(sums);
  });
  const ground = { ...terrain, ...beneath, heightMeters: { ...baseMeters, tiles: summed } };
  const copies = structuredClone(paths);
  const carved = summed.map((_, index) => carveTile(ground, copies, index));
  const layerOf = (key) => ({ tiles: carved.map((tile) => tile[key]) });
  return { heightMeters: layerOf('heights'), waterMeters: layerOf('water'), paint: layerOf('paint') };
}

const x = fc.integer({ min: -310, max: 310 });
const z = fc.integer({ min: -150, max: 150 });
const level = fc.integer({ min: 15, max: 45 });
const idAt = (terrain, pick) => layersOf(terrain)[pick % (layersOf(terrain).length + 1)]?.id ?? core.BASE_ID;
const anyDab = fc.record({
  x,
  z,
  brush: fc.constantFrom('raise', 'lower', 'smooth', 'flatten', 'noise', 'paint', 'water'),
  radiusMeters: fc.integer({ min: 4, max: 70 }),
  targetMeters: level,
  symmetry: fc.constantFrom('none', 'mirrorX'),
});
const anyPath = fc.tuple(
  fc.integer({ min: 1, max: 3 }),
  fc.constantFrom('road', 'ramp', 'river'),
  fc.array(fc.tuple(x, level, z), { minLength: 2, maxLength: 3 }),
);
const edit = (weight, takes, apply) => ({ weight, arbitrary: takes.map((taken) => [taken, apply]) });
const anyEdits = fc.array(
  fc.oneof(
    edit(6, anyDab, (terrain, taken) => applyDabs(terrain, [dab(taken)])),
    edit(3, fc.constant('add'), (terrain) => addLayer(terrain)),
    edit(1, fc.nat(), (terrain, pick) => core.chooseLayer(terrain, idAt(terrain, pick))),
    edit(1, fc.tuple(fc.nat(), fc.boolean()), (terrain, [pick, isHidden]) =>
      changeLayer(terrain, idAt(terrain, pick), { isHidden }),
    ),
    edit(2, fc.tuple(fc.nat(), fc.nat(100)), (terrain, [pick, percent]) =>
      changeLayer(terrain, idAt(terrain, pick), { strength: percent / 100 }),
    ),
    edit(1, fc.constant('merge'), core.mergeChosenLayer),
    edit(1, fc.constant('remove'), core.removeChosenLayer),
    edit(1, level, core.withSea),
    edit(3, anyPath, (terrain, taken) => {
      const others = pathsOf(terrain).filter(({ id }) => id !== taken[0]);
      return withPaths(
        terrain,
        [...others, pathOf(...taken)].sort((a, b) => a.id - b.id),
      );
    }),
    edit(1, fc.constant('drop a path'), (terrain) => withPaths(terrain, pathsOf(terrain).slice(1))),
  ),
  { minLength: 6, maxLength: 16 },
);

/** The terrain at the start, and after each edit that was not refused. */
function terrainsAfter(edits) {
  const terrains = [hills()];
  for (const [taken, apply] of edits) {
    try {
      terrains.push(apply(terrains.at(-1), taken));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  }
  return terrains;
}

describe('composing', () => {
  it('gives after any edits what a plain composition of everything gives, and spoils no earlier terrain', () => {
    const property = fc.property(anyEdits, (edits) => {
      for (const terrain of terrainsAfter(edits)) expectSameSurface(terrain, composedPlainly(terrain));
    });
    fc.assert(property, { numRuns: 30 });
  }, 60_000);

  it('gives back exactly the same ground when a layer is hidden and shown, or a path added and removed', () => {
    const property = fc.property(anyEdits, anyPath, (edits, [, kind, places]) => {
      const terrain = terrainsAfter(edits).at(-1);
      for (const { id, isHidden } of layersOf(terrain))
        expectSameSurface(changeLayer(changeLayer(terrain, id, { isHidden: !isHidden }), id, { isHidden }), terrain);
      const withOneMore = withPaths(terrain, [...pathsOf(terrain), pathOf(9, kind, places)]);
      expectSameSurface(withPaths(withOneMore, pathsOf(terrain)), terrain);
    });
    fc.assert(property, { numRuns: 30 });
  }, 60_000);

  it('keeps every tile that an edit does not reach', () => {
    const start = withPaths(addLayer(hills()), [ROAD]);
    const sculpted = applyDabs(start, [dab({ x: -200, z: 100 })]);
    expect(core.changedTiles(start.heightMeters, sculpted.heightMeters)).toEqual([0]);
    expect(sculpted.paint).toBe(start.paint);
    expect(layersOf(sculpted)[0].rises.map(Boolean)).toEqual([true, false, false, false, false, false]);
    const hidden = changeLayer(sculpted, 1, { isHidden: true });
    expect(core.changedTiles(sculpted.heightMeters, hidden.heightMeters)).toEqual([0]);
    expect(changeLayer(sculpted, 1, { name: 'Knoll' }).heightMeters).toBe(sculpted.heightMeters);
  });

  it('leaves no stack once the last layer and path are gone', () => {
    const start = hills();
    const end = withPaths(core.removeChosenLayer(applyDabs(withPaths(addLayer(start), [ROAD]), [dab()])), []);
    expect(end).not.toHaveProperty('stack');
    expectSameSurface(end, start);
  });
});

describe('a layer', () => {
  const flat = () => terrainOf(65, 65, () => 10);
  // A full dab of radius 8 m raises its centre by 2 m.
  const raised = (terrain) => applyDabs(terrain, [dab()]);

  it('adds its share, and nothing while hidden', () => {
    const terrain = raised(addLayer(flat()));
    const shown = [{}, { strength: 0.25 }, { isHidden: true }].map((changes) => changeLayer(terrain, 1, changes));
    expect(shown.map((each) => groundAt(each, ORIGIN))).toEqual([12, 10.5, 10]);
  });

  it('takes a stroke at full effect while faded, so that it doubles from half strength to full', () => {
    const terrain = raised(changeLayer(addLayer(flat()), 1, { strength: 0.5 }));
    expect(groundAt(terrain, ORIGIN)).toBe(12);
    expect(groundAt(changeLayer(terrain, 1, { strength: 1 }), ORIGIN)).toBe(14);
  });

  it('refuses to be sculpted while it does not show, but lets paint through', () => {
    const hidden = changeLayer(addLayer(flat()), 1, { isHidden: true });
    expect(() => raised(hidden)).toThrow('"Layer 1" is hidden');
    expect(() => raised(changeLayer(addLayer(flat()), 1, { strength: 0 }))).toThrow('is at 0%');
    expect(core.isUnpainted(applyDabs(hidden, [dab({ brush: 'paint' })]).paint)).toBe(false);
  });

  it('rides on the base when that is sculpted', () => {
    const terrain = raised(core.chooseLayer(raised(addLayer(flat())), core.BASE_ID));
    expect(groundAt(terrain, ORIGIN)).toBe(14);
    expect(groundAt(changeLayer(terrain, 1, { isHidden: true }), ORIGIN)).toBe(12);
  });

  it('merges as it shows, into the layer under it and then into the base', () => {
    const two = raised(addLayer(raised(addLayer(flat()))));
    const one = core.mergeChosenLayer(changeLayer(changeLayer(two, 1, { strength: 0.5 }), 2, { strength: 0.25 }));
    expect(layersOf(one)).toMatchObject([{ name: 'Layer 1', strength: 1 }]);
    const none = core.mergeChosenLayer(one);
    expect([one, none].map((each) => groundAt(each, ORIGIN))).toEqual([11.5, 11.5]);
    expect(none).not.toHaveProperty('stack');
    expect(() => core.mergeChosenLayer(changeLayer(two, 1, { isHidden: true }))).toThrow('"Layer 1" does not show');
  });

  it('is refused past the sixteenth', () => {
    const full = Array.from({ length: 16 }).reduce((terrain) => addLayer(terrain), flat());
    expect(() => addLayer(full)).toThrow('at most 16 layers');
  });

  it('is refused a tile past 300 MiB', () => {
    const large = core.createTerrain(core.uniformLayer({ columns: 4097, rows: 4097 }, 0), 2);
    const empty = Array.from({ length: 6 }).reduce((terrain) => addLayer(terrain), large);
    // Five hidden layers of 960 tiles, at 64 KiB each.
    const tile = new Float32Array(128 * 128);
    const fill = (layer) => ({ ...layer, isHidden: true, rises: layer.rises.map((_, at) => (at < 960 ? tile : null)) });
    const layers = layersOf(empty).map((layer) => (layer.id < 6 ? fill(layer) : layer));
    expect(() => raised({ ...empty, stack: { ...empty.stack, layers } })).toThrow('more than 300 MiB');
  });
});

describe('under a road', () => {
  const bare = hills();
  const stamp = { ...ORIGIN, image: core.stockStampImage('peak'), radiusMeters: 40, heightMeters: 20, headingDegrees: 0, falloff: 0.2, symmetry: 'none' }; // prettier-ignore
  const TOOLS = [
    ...core.BRUSHES.map((brush) => [
      brush,
      (terrain) => applyDabs(terrain, [dab({ brush, radiusMeters: 30, targetMeters: 40, talusDegrees: 2 })]),
    ]),
    ['stamp', (terrain) => core.applyStamp(terrain, stamp)],
    ['vertex', (terrain) => core.setVertex(terrain, { column: 150, row: 70 }, 55, 'none')],
  ];

  it.each(TOOLS)('%s leaves the road as it is, and does beneath it what it does without it', (_, apply) => {
    const terrain = apply(withPaths(bare, [ROAD]));
    expect(heightAt(terrain, 150, 70)).toBe(10);
    const alone = apply(bare);
    // The matcher for identity would go on to compare every height.
    expect(alone === bare).toBe(false);
    expectSameSurface(withPaths(terrain, []), alone);
  });
});

describe('reshaping', () => {
  const FAR_ROAD = pathOf(2, 'road', [[-280, 20, 100], [-240, 20, 100]]); // prettier-ignore
  const start = withPaths(applyDabs(addLayer(hills()), [dab({ z: 50, radiusMeters: 20 })]), [ROAD, FAR_ROAD]);

  it('crops layers and paths with the ground, and drops a path that is left outside', () => {
    const crop = { kind: 'crop', margins: { west: 130, east: 0, south: 10, north: 0 } };
    const cropped = core.reshapeTerrain(start, crop);
    const plain = core.reshapeTerrain(core.withoutStack(start), crop);
    expect(pathsOf(cropped).map(({ id }) => id)).toEqual([1]);
    for (let column = 0; column < 170; column += 3)
      for (let row = 0; row < 130; row++)
        expect(heightAt(cropped, column, row)).toBeCloseTo(heightAt(plain, column, row), 3);
    expectSameSurface(withPaths(core.removeChosenLayer(cropped), []), core.reshapeTerrain(hills(), crop));
  });

  it('stretches layers, paths and their widths', () => {
    const resized = core.reshapeTerrain(start, { kind: 'resize', size: { columns: 599, rows: 279 }, cellMeters: 2 });
    expect(pathsOf(resized)[0].points[1]).toEqual({ x: 120, y: 10, z: 0, widthMeters: 16 });
    expect(groundAt(resized, { x: 100, z: 6 })).toBe(10);
    const hill = { x: 0, z: 100 };
    const riseMeters = groundAt(resized, hill) - groundAt(core.removeChosenLayer(resized), hill);
    expect(riseMeters).toBeCloseTo(5, 0);
  });
});
