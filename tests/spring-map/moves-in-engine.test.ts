// The real engine judges every square of random ground. SANDTABLE_FUZZ=20 tries that many maps.
import { describe, expect, it } from 'vitest';
import { FACTORY, fitsFactory, moveClassOf, moveMapOf, VERDICT } from '../../src/spring-map/core';
import { layerStatistics, valueAt } from '../../src/terrain/core';
import { hasSpring, runSpring } from '../support/spring-engine';
import { groundOf, hillsOf } from './move-ground';

const SEEDS = Array.from({ length: Number(process.env.SANDTABLE_FUZZ ?? 1) }, (_, index) => index + 1);
const WIDTH = 384;
const DEPTH = 256;
const MINIMAP_BYTES = 699_048;

const DEFINITIONS = [
  { name: 'tank3', footprintx: 3, maxslope: 18, maxwaterdepth: 22 },
  { name: 'kbot2', footprintx: 2, maxslope: 36, maxwaterdepth: 22 },
  { name: 'hover3', footprintx: 3, maxslope: 22 },
  { name: 'boat4', footprintx: 4, minwaterdepth: 8 },
  { name: 'hoverplain' },
  { name: 'shipplain' },
  { name: 'wader', maxslope: 27, maxwaterdepth: 5000, depthmodparams: { maxheight: 40 } },
  { name: 'boatlike', speedmodclass: 0, maxslope: 12, maxwaterdepth: 0 },
];

const SCRIPT = `
local function sayRows(kind, step, holds)
  for z = 0, Game.mapSizeZ - 1, step do
    local marks = {}
    for x = 0, Game.mapSizeX - 1, step do marks[#marks + 1] = holds(x, z) and "1" or "0" end
    say(kind, {}, table.concat(marks))
  end
end
function step()
  for id, def in pairs(UnitDefs) do
    if def.name == "factory" then
      sayRows(def.name, 16, function(x, z) return Spring.TestBuildOrder(id, x, 0, z, 0) > 0 end)
    else
      sayRows(def.name, 8, function(x, z) return Spring.TestMoveOrder(id, x + 4, 0, z + 4, 0, 0, 0, true, false, true) end)
    end
  end
end`;

const int32s = (...values) => Buffer.from(Int32Array.from(values).buffer);

/** The least map that the engine loads, laid out by SMFFormat.h: heights, and zeros for all else. */
function mapFilesOf(terrain) {
  const { min, max } = layerStatistics(terrain.heightMeters);
  const range = [Math.floor(8 * min), Math.ceil(8 * max) + 1];
  const heights = Uint16Array.from({ length: terrain.columns * terrain.rows }, (_, at) => {
    const meters = valueAt(terrain.heightMeters, at % terrain.columns, DEPTH - Math.floor(at / terrain.columns));
    return Math.round((65536 * (8 * meters - range[0])) / (range[1] - range[0]));
  });
  const tileList = Buffer.concat([int32s(1, 1, 1), Buffer.from('hills.smt\0'), Buffer.alloc((WIDTH * DEPTH) / 4)]);
  const tilesAt = 80 + heights.byteLength;
  const zerosAt = tilesAt + tileList.length;
  const smf = Buffer.concat([
    Buffer.from('spring map file\0'),
    int32s(1, 1, WIDTH, DEPTH, 8, 8, 32),
    Buffer.from(Float32Array.from(range).buffer),
    int32s(80, zerosAt, tilesAt, zerosAt, zerosAt, zerosAt, 0),
    Buffer.from(heights.buffer),
    tileList,
    Buffer.alloc(MINIMAP_BYTES),
  ]);
  return {
    'hills.sdd/maps/hills.smf': smf,
    'hills.sdd/maps/hills.smt': Buffer.concat([
      Buffer.from('spring tilefile\0'),
      int32s(1, 1, 32, 1),
      Buffer.alloc(680),
    ]),
    'hills.sdd/mapinfo.lua': `return { name = "Hills", version = "1", modtype = 3, mapfile = "maps/hills.smf",
      depend = { "Map Helper v1" }, teams = { [0] = { startPos = { x = 8, z = 8 } } } }`,
  };
}

function askEngine(terrain) {
  const unit = { objectname: 'none.s3o', maxdamage: 100 };
  const mover = (name) => ({ ...unit, canmove: true, maxvelocity: 2, acceleration: 0.1, movementclass: name });
  const { footprint, maxSlope } = FACTORY;
  const unitdefs = {
    ...Object.fromEntries(DEFINITIONS.map(({ name }) => [name, mover(name)])),
    factory: { ...unit, footprintx: footprint, footprintz: footprint, maxslope: maxSlope, maxwaterdepth: 0 },
  };
  const map = { name: 'Hills 1', files: mapFilesOf(terrain) };
  return runSpring({ script: SCRIPT, defs: { movedefs: DEFINITIONS, unitdefs }, map });
}

function tableOf(object) {
  return new Map(
    Object.entries(object).map(([key, value]) => [key, typeof value === 'object' ? tableOf(value) : value]),
  );
}

/** The shares of the places that the engine allows, and on which `holds` agrees with it. */
function compare(rows, holds) {
  const verdicts = rows.flatMap(({ text }, row) => [...text].map((mark, column) => [mark === '1', holds(column, row)]));
  const shareOf = (test) => verdicts.filter(test).length / verdicts.length;
  return { count: verdicts.length, allowed: shareOf(([theirs]) => theirs), agreed: shareOf(([a, b]) => a === b) };
}

describe.skipIf(!hasSpring)('the real engine', () => {
  it.each(SEEDS)('agrees on 999 in 1000 squares of random ground %i', { timeout: 300_000 }, async (seed) => {
    const hills = hillsOf(seed);
    // Toward the west the hills flatten out, so that there is ground to build on.
    const terrain = groundOf(WIDTH, DEPTH, (x, z) => 1 + hills(x, z) * Math.min(0.1 + (x + WIDTH / 2) / 200, 1.3));
    const { said } = await askEngine(terrain);
    const results = DEFINITIONS.map((definition) => {
      const { verdicts } = moveMapOf(terrain, moveClassOf(tableOf(definition)));
      const isOpen = (column, row) => valueAt(verdicts, column >> 1, row >> 1) === VERDICT.open;
      return { name: definition.name, ...compare(said(definition.name), isOpen) };
    });
    const factory = {
      name: 'factory',
      ...compare(said('factory'), (column, row) => fitsFactory(terrain, column, row)),
    };
    if (SEEDS.length > 1) console.table([...results, factory]);
    for (const { name, count, allowed, agreed } of [...results, factory]) {
      expect(count, name).toBe((WIDTH * DEPTH) / (name === 'factory' ? 4 : 1));
      expect(agreed, name).toBeGreaterThanOrEqual(0.999);
      // Ground that is all open or all closed would prove nothing. Some of the further maps have no deep water.
      if (seed === 1) expect(Math.min(allowed, 1 - allowed), name).toBeGreaterThan(0.005);
    }
  });
});
