// Every export opens again as it left, with no options. An exporter that is not named here fails the first test.
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { exportFile, levelOn } from '../../src/store';
import { buildLayer, usualSceneSettings } from '../../src/terrain/core';
import { readGroundMesh } from '../../src/terrain/core/formats/read-glb';
import { expectGracefulOnDamage } from '../support/damage';
import { fixture } from '../support/files';
import { readGround } from '../support/ground-files';
import { contextOf, openInto, openStore, REGISTRY } from '../support/store';
import { rowsOf, terrainOf } from '../support/terrain';
import { levelsOf } from './any-level';

/** A sixteen-bit file spreads its steps over the heights, widened to whole centimetres. Flat ground gets a metre. */
const stepOf16Bits = (heights) => (Math.max(...heights) - Math.min(...heights) || 1) / 0xffff + 0.02 / 0xffff;
const EXACT = { stepMeters: () => 0 };
const SIXTEEN_BITS = { stepMeters: stepOf16Bits };
/** A quarter of a unit, at 64 units a metre. A map's tiles are always 2 m, and its heights reach 32 m from their layer. */
const WARCRAFT = { stepMeters: () => 1 / 256, cellMeters: 2, mostMeters: 20 };

/** Those that hold the ground, vertex for vertex. `map` is the file that one writes back into. */
const GROUNDS = {
  sandtable: EXACT,
  html: EXACT,
  scene: {
    stepMeters: (_, terrain) => 2 * usualSceneSettings(terrain).errorMeters,
    options: { texturePixels: 64 },
  },
  glb: EXACT,
  // The smallest map has a million pixels to bake, and larger cells would make a larger one.
  sdz: { ...EXACT, runs: 2, hardShapes: [], cellOf: (meters) => Math.min(meters, 5.3) },
  png: SIXTEEN_BITS,
  r16: SIXTEEN_BITS,
  r32: EXACT,
  exr: EXACT,
  asc: EXACT,
  // It does not say who wrote it, and in other people's files these mark voids.
  tif: { ...EXACT, voids: [-9999, -32767, -32768] },
  w3e: WARCRAFT,
  w3x: { ...WARCRAFT, map: 'warcraft/plain.w3x' },
  'w3x-folder': { ...WARCRAFT, map: 'warcraft/plain.w3x' },
  'w3x-library': { ...WARCRAFT, map: 'warcraft/plain.w3x' },
  w3m: { ...WARCRAFT, map: 'warcraft/old.w3m' },
  // The map's own range has at most this many metres, or else grows to fit.
  smf: { stepMeters: () => 400 / 0xffff, mostMeters: 20, map: 'spring/slope.sdd/maps/slope.smf' },
};

/** Those that hold a part of the level, which is exported alike once it has been opened in another level. */
const DOCUMENTS = [
  ...['bos', 'source', 'cob', 'bsl', 'bsl.zip', 'planet'],
  ...['saddles', 'rates', 'animals', 'cameras', 'weapons', 'weaponUses', 'attacks'],
];

const PRESETS = ['unity', 'unreal', 'godot', 'spring'];

/** A RAW is there twice, and the second has its scale in its name. */
function heightmapIn(zip) {
  const [name, bytes] = Object.entries(unzipSync(zip.bytes)).findLast(([name]) => name.startsWith('heightmap'));
  return { name, bytes };
}

const ROUND_TRIPS = [
  ...Object.entries(GROUNDS).map(([id, format]) => ({ title: id, id, ...format })),
  ...PRESETS.flatMap((id) => {
    // Spring has a square to the metre, and says beforehand that it resamples any other cells.
    const preset = { id, runs: 2, ...(id === 'spring' && { cellOf: (meters) => 1 + (Math.floor(meters) % 3) }) };
    return [
      { title: `${id}'s zip`, ...preset, ...EXACT },
      { title: `${id}'s heightmap alone`, ...preset, ...SIXTEEN_BITS, fileIn: heightmapIn },
    ];
  }),
];

const NOT_FOR_OPENING = {
  csv: 'Fly heights are worked out from the level, and are no part of it.',
  jass: 'It is a script for the game, worked out from the level.',
  lua: 'It is a script for the game, worked out from the level.',
  doo: 'It is one member of a map, which opens only beside its terrain.',
  animation: 'It holds the frames that a script played, and not the script.',
  ride: 'It is input for the ride command.',
  'planet-heightmap': 'It is a map of a sphere, drawn from the planet file, and not flat ground.',
  'planet-colours': 'It is a picture, drawn from the planet file.',
};

it('names every exporter', () => {
  const named = [...Object.keys(GROUNDS), ...DOCUMENTS, ...PRESETS, ...Object.keys(NOT_FOR_OPENING)];
  expect(named.toSorted()).toEqual(REGISTRY.exporters.map(({ id }) => id).toSorted());
});

const loadViewer = async () => ({ script: '', style: '', notices: '', addOns: [] });
const exported = (store, id, options) => exportFile({ ...contextOf(store), loadViewer }, id, options);
const ELSEWHERE = levelOn(REGISTRY, 'Elsewhere', terrainOf(3, 3));

async function storeWith(...files) {
  const store = openStore(ELSEWHERE);
  await openInto(store, ...files);
  return store;
}

const between = (min, max) => fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const anyShape = fc.record({
  // Some of these look like the facts that an export adds to its name.
  name: fc.constantFrom('Hills', 'Arena 3x3', 'Höhle v1.2', 'old_cell5m_0to9m', 'dunes_southfirst', '2x2_5to6m'),
  columns: fc.integer({ min: 2, max: 23 }),
  rows: fc.integer({ min: 2, max: 23 }),
  cellMeters: fc.oneof(fc.constantFrom(0.05, 0.7, 1 / 3, 2, 9.9, 30.87, 1234.5), between(0.01, 500)),
  baseMeters: fc.constantFrom(0, 0, -3, 0.125, 1800, -9999),
  reliefMeters: fc.constantFrom(0, 0.8, 7, 256, 3000),
  roughness: fc.constantFrom(0, 0.1, 1),
  noise: fc.array(between(0, 1), { minLength: 31, maxLength: 31 }),
});

const RUNS = 8;
const PLAIN = { columns: 5, rows: 3, cellMeters: 0.7, baseMeters: 0, reliefMeters: 7, roughness: 0, noise: [0] };
const HARD_SHAPES = [
  { ...PLAIN, name: 'Arena 3x3_cell5m_0to9m_southfirst' },
  { ...PLAIN, name: 'At the height that marks a void', baseMeters: -9999 },
  { ...PLAIN, name: 'Smoother in the wrong byte order', roughness: 1, noise: [0, 0.5 + 2 ** -17, 0.25, 1] },
];

/** It rises faster to the north than to the east, so no mirror or turn of it is the same. */
function heightsOf({ columns, rows, baseMeters, reliefMeters, roughness, noise }) {
  return (column, row) => {
    const slope = (0.3 * column) / (columns - 1) + (0.7 * row) / (rows - 1);
    const rough = noise[(7 * column + 11 * row * row) % noise.length];
    return baseMeters + reliefMeters * ((1 - roughness) * slope + roughness * rough);
  };
}

async function terrainFor(shape, { map, mostMeters, voids = [], cellOf = Number }) {
  const low = mostMeters ? { baseMeters: 0.125, reliefMeters: Math.min(shape.reliefMeters, mostMeters) } : {};
  if (!map) {
    const heightOf = heightsOf({ ...shape, ...low });
    const besideVoids = (meters) => (voids.includes(Math.fround(meters)) ? meters + 0.5 : meters);
    return terrainOf(
      shape.columns,
      shape.rows,
      (column, row) => besideVoids(heightOf(column, row)),
      cellOf(shape.cellMeters),
    );
  }
  const { terrain } = await readGround(fixture(map));
  const size = { columns: terrain.columns, rows: terrain.rows };
  return { ...terrain, heightMeters: buildLayer(size, heightsOf({ ...shape, ...low, ...size })) };
}

/** What rounding to 32 bits may add at this height. */
const floatStepAt = (meters) => Math.abs(meters) * 2 ** -23;

describe.each(ROUND_TRIPS)(
  '$title',
  ({ id, runs = RUNS, hardShapes = HARD_SHAPES, fileIn = (file) => file, ...format }) => {
    it('opens again with its size, its cells and each of its heights', () =>
      fc.assert(
        fc.asyncProperty(anyShape, async (shape) => {
          const left = await terrainFor(shape, format);
          const file = await exported(openStore(levelOn(REGISTRY, shape.name, left)), id, format.options);
          const back = (await storeWith(fileIn(file))).getState().level.terrain;

          expect([back.columns, back.rows]).toEqual([left.columns, left.rows]);
          // A file's name has seven digits of it.
          expect(back.cellMeters / (format.cellMeters ?? left.cellMeters)).toBeCloseTo(1, 6);
          const heights = rowsOf(left).flat();
          const step = format.stepMeters(heights, left);
          const isOff = (meters, at) => Math.abs(meters - heights[at]) > (step && step / 2 + floatStepAt(meters));
          expect(rowsOf(back).flat().filter(isOff)).toEqual([]);
        }),
        { numRuns: format.map ? 3 : runs, examples: format.map ? [] : hardShapes.map((shape) => [shape]) },
      ));
  },
);

it('exports each document alike after it has been opened in another level', () =>
  fc.assert(
    fc.asyncProperty(fc.array(between(0, 1), { minLength: 3, maxLength: 5 }), fc.string(), async (shares, note) => {
      const edits = [
        ['openScripts', [shares[0], '\r\n']],
        ['set', [[...new Set([...REGISTRY.params.keys()].map((id) => id.split('.')[0]))], shares]],
        ['typeScript', `piece base;\nCreate() { move base to y-axis [${shares[1].toFixed(2)}] now; } // ${note}`],
      ];
      const store = openStore((await levelsOf({ start: 0, edits })).at(-1));
      for (const id of DOCUMENTS) {
        const file = await exported(store, id);
        const other = await storeWith(file);
        expect(other.getState().history.earlier, id).toHaveLength(1);
        expect((await exported(other, id)).bytes, id).toEqual(file.bytes);
      }
    }),
    { numRuns: 3 },
  ));

it('refuses a damaged ground mesh by its name, or reads it', async () => {
  const level = levelOn(REGISTRY, 'Hills', terrainOf(4, 3, (column, row) => column + 3 * row)); // prettier-ignore
  expectGracefulOnDamage(await exported(openStore(level), 'glb'), readGroundMesh);
});
