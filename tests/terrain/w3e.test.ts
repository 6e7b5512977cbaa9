import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { flyHeightAt } from '../../src/flight/core';
import { editPart, levelWithFile, undo } from '../../src/store';
import { applyDabs, groundAt, mapFrameOf, placeOfVertex, surfaceAt, valueAt } from '../../src/terrain/core';
import { readW3e, writeW3e } from '../../src/terrain/core/formats/w3e';
import { openW3e } from '../../src/terrain/core/formats/w3e-file';
import { RAMP_FLAG } from '../../src/terrain/core/warcraft/corners';
import { cornersOf } from '../../src/terrain/core/warcraft/ground';
import { rampLiftUnits } from '../../src/terrain/core/warcraft/ramp-lift';
import { expectGracefulOnDamage } from '../support/damage';
import { jsonAt, lacksSamples, sample, samplePath } from '../support/files';
import { airspaceOver, anyRows, dab, heightAt, rowsOf, terrainOf } from '../support/terrain';
import { w3eFile } from '../support/w3e';
import { readGround, writeLevel } from '../support/ground-files';
import { openStore, REGISTRY } from '../support/store';

const open = (spec) => readW3e(w3eFile(spec)).terrain;
const unitsOf = (terrain) => rowsOf(terrain).map((row) => row.map((meters) => meters * 64));
const ramps = (layers) =>
  unitsOf(
    open({
      columns: layers[0].length,
      rows: layers.length,
      vertex: (column, row) => ({ layer: layers[row][column], ramp: true }),
    }),
  );

describe.each([11, 12])('a version %i terrain', (version) => {
  it('adds 128 units a cliff layer to the ground, south row first', () => {
    const vertex = (column, row) => ({ ground: column * 0.25 - 10, layer: 1 + 2 * row });
    expect(unitsOf(open({ version, columns: 3, rows: 2, vertex }))).toEqual([
      [-138, -137.75, -137.5],
      [118, 118.25, 118.5],
    ]);
  });

  it.each([['L', -89.6], ['O', -192], ['A', -76.8], ...[...'WNZBQC'].map((tileset) => [tileset, -89.6])])(
    'puts the water of tileset %s %d units from its level, on flagged vertices alone',
    (tileset, offset) => {
      const vertex = (column) => ({ layer: 0, ...(column < 2 && { water: 16 }) });
      const terrain = open({ version, tileset, columns: 6, rows: 2, vertex });
      expect(surfaceAt(terrain, placeOfVertex(terrain, 0, 0)) * 64).toBeCloseTo(16 + offset, 4);
      expect(surfaceAt(terrain, placeOfVertex(terrain, 4, 0)) * 64).toBe(-256);
    },
  );

  it('lifts the middle of a ramp by half a layer, whichever way it runs, under cliff type 15', () => {
    const layers = [2, 2, 2, 3, 3];
    const northward = open({ version, columns: 5, rows: 5, vertex: (_, row) => ({ layer: layers[row], ramp: true }) });
    const eastward = open({
      version,
      columns: 5,
      rows: 5,
      vertex: (column) => ({ layer: layers[column], ramp: true }),
    });
    expect(unitsOf(northward).map((row) => row[2])).toEqual([0, 0, 64, 128, 128]);
    expect(unitsOf(eastward)[2]).toEqual([0, 0, 64, 128, 128]);
  });

  it('comes back byte for byte', () => {
    const anyVertex = fc.record({
      ground: fc.integer({ min: -2048, max: 2047 }),
      layer: fc.nat(15),
      ramp: fc.boolean(),
    });
    fc.assert(
      fc.property(anyRows(6, anyVertex), (rows) => {
        const file = w3eFile({
          version,
          columns: rows[0].length,
          rows: rows.length,
          vertex: (column, row) => rows[row][column],
        });
        expect(writeW3e(readW3e(file).terrain, 'out.w3e')).toEqual({ bytes: file.bytes, warnings: [] });
      }),
    );
  });

  it('is taken or refused by name, however it is damaged', () =>
    expectGracefulOnDamage(w3eFile({ version, columns: 3, rows: 3 }), readW3e));
});

describe('a ramp', () => {
  it('gets a quarter layer at an outer corner and three quarters at an inner one', () => {
    expect(
      ramps([
        [2, 2, 2],
        [2, 2, 2],
        [2, 2, 3],
      ])[1][1],
    ).toBe(32);
    expect(
      ramps([
        [2, 2, 3],
        [2, 2, 3],
        [3, 3, 3],
      ])[1][1],
    ).toBe(96);
  });

  it('is not lifted beside a step of two layers', () => {
    expect(
      ramps([
        [2, 2, 2],
        [2, 2, 2],
        [3, 3, 4],
      ])[1][1],
    ).toBe(0);
  });
});

describe('a file that cannot be read', () => {
  const good = { columns: 4, rows: 4 };
  const changed = (change) => {
    const file = w3eFile(good);
    change(new DataView(file.bytes.buffer));
    return () => readW3e(file);
  };

  it('is refused with its name and the cause', () => {
    expect(changed((view) => view.setUint8(4, 13))).toThrow('war3map.w3e: it is terrain version 13');
    expect(changed((view) => view.setUint8(0, 0))).toThrow('does not begin with "W3E!"');
    expect(changed((view) => view.setInt32(29, 2e9, true))).toThrow('2000000000 × 4 vertices. The limit is');
    expect(changed((view) => view.setInt32(29, 5, true))).toThrow(
      '5 × 4 vertices would take bytes 45 to 185, but the file has 157. It is cut short',
    );
  });
});

describe('an export', () => {
  it('changes only the ground field of a sculpted vertex', () => {
    const spec = { columns: 9, rows: 9, vertex: (_, row) => ({ layer: row > 4 ? 3 : 2, ramp: true }) };
    const raised = applyDabs(open(spec), [dab({ radiusMeters: 1, strength: 10 / 64 / 0.25 })]);
    const vertex = (column, row) => ({ ...spec.vertex(column, row), ground: column === 4 && row === 4 ? 10 : 0 });
    expect(writeW3e(raised, 'out.w3e').bytes).toEqual(w3eFile({ ...spec, vertex }).bytes);
  });

  it('fits tall terrain from elsewhere onto a higher layer, and says what it had to clamp', () => {
    const tall = terrainOf(33, 33, (column) => column * 1.5);
    const { bytes, warnings } = writeW3e(tall, 'out.w3e');
    expect([rowsOf(readW3e({ name: 'out.w3e', bytes }).terrain), warnings]).toEqual([rowsOf(tall), []]);
    expect(
      writeW3e(
        terrainOf(33, 33, (column) => (column ? 0 : -40)),
        'out.w3e',
      ).warnings,
    ).toEqual([expect.stringContaining('33 heights had to be clamped')]);
    expect(() => writeW3e(terrainOf(482, 2), 'out.w3e')).toThrow('allows 480');
  });
});

describe.skipIf(lacksSamples)('real maps (needs SANDTABLE_SAMPLES)', () => {
  const files = lacksSamples
    ? []
    : jsonAt(samplePath('warcraft/manifest.json')).files.filter(({ file }) => file.endsWith('.w3e'));

  it.each(files)('$file agrees with its manifest, and comes back byte for byte', (manifest) => {
    const source = sample(`warcraft/${manifest.file}`);
    const { terrain } = readW3e(source);
    const file = openW3e(source);
    const { westUnits, southUnits } = mapFrameOf(terrain);
    const withoutRamps = unitsOf(terrain).flatMap((units, row) =>
      units.map((value, column) => value - rampLiftUnits(cornersOf(terrain), column, row)),
    );
    const count = (test) => withoutRamps.filter((_, vertex) => test(vertex)).length;
    expect(manifest).toMatchObject({
      width: terrain.columns,
      height: terrain.rows,
      offset: [westUnits, southUnits],
      min: withoutRamps.reduce((a, b) => Math.min(a, b)),
      max: withoutRamps.reduce((a, b) => Math.max(a, b)),
      mean: expect.closeTo(withoutRamps.reduce((a, b) => a + b) / withoutRamps.length, 5),
      probes: manifest.probes.map(([column, row]) => [column, row, heightAt(terrain, column, row) * 64]),
      rampVertices: count((vertex) => file.corner(vertex) & RAMP_FLAG),
      waterVertices: count(
        (vertex) => valueAt(terrain.waterMeters, vertex % terrain.columns, Math.floor(vertex / terrain.columns)) > -1e6,
      ),
    });
    expect(Buffer.from(writeW3e(terrain, 'out.w3e').bytes).equals(source.bytes)).toBe(true);
  });

  it('gives four mirror images for a dab at each corner, and the same bytes after four undos', async () => {
    const source = sample('warcraft/v11-flat-64x64.w3e');
    const store = openStore(levelWithFile(REGISTRY, await readGround(source)));
    const saved = async () => Buffer.from((await writeLevel(store.getState().level, 'out.w3e')).bytes);
    for (const x of [-64, 64])
      for (const z of [-64, 64]) editPart(store, 'Raise', 'terrain', (terrain) => applyDabs(terrain, [dab({ x, z })]));
    const rows = unitsOf(readW3e({ name: 'out.w3e', bytes: await saved() }).terrain);
    expect([rows[0][0] - rows[32][32], rows[0][32] - rows[32][32]]).toEqual([128, 0]);
    expect([rows.toReversed(), rows.map((row) => row.toReversed())]).toEqual([rows, rows]);
    for (let step = 0; step < 4; step++) undo(store);
    expect((await saved()).equals(source.bytes)).toBe(true);
  });

  it('keeps flyers on the water of a pond, not its bed', () => {
    const { terrain } = readW3e(sample('warcraft/v11-pond-64x64.w3e'));
    const place = placeOfVertex(terrain, 50, 40);
    expect([groundAt(terrain, place) * 64, surfaceAt(terrain, place) * 64]).toEqual([-128, expect.closeTo(-89.6, 4)]);
    const fly = rowsOf(terrain).flatMap((heights, row) =>
      heights.map((_, column) => flyHeightAt(airspaceOver(terrain), placeOfVertex(terrain, column, row))),
    );
    expect(Math.min(...fly) * 64).toBeGreaterThanOrEqual(-89.6);
  });
});
