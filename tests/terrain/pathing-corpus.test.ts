// Measures the pathing rule against the World Editor's own war3map.wpm, on the samples or on any folder of maps:
//   SANDTABLE_MAPS=FOLDER npx vitest run tests/terrain/pathing-corpus.test.ts
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { InputError } from '../../src/common/errors';
import { openMpq, readMember } from '../../src/common/mpq';
import { placeOfVertex } from '../../src/terrain/core';
import { openW3e } from '../../src/terrain/core/formats/w3e-file';
import { readW3x } from '../../src/terrain/core/formats/w3x';
import { writeW3x } from '../../src/terrain/core/formats/w3x-export';
import { pathingCellsIn, terrainPathingOf } from '../../src/terrain/core/warcraft/pathing';
import { membersOf } from '../support/w3x';
import { cliffed, doodadsIn, rowsOfLayer, steepestStepIn } from '../support/warcraft-ground';

const FOLDER = process.env.SANDTABLE_MAPS;
const CELL_UNITS = 32;
/** A map does not say how large its doodads' footprints are, so all cells this near one are set aside. */
const DOODAD_REACH_CELLS = 8;
const CLIFF_DOODAD_REACH_CELLS = 24;
const WALKING = 0x02;
const SWEEP_MS = 1_800_000;

/** Those that open, each different terrain with its pathing once. */
function* mapsIn(folder) {
  const seen = new Set();
  for (const path of readdirSync(folder, { recursive: true }).filter((name) => /\.w3[xm]$/i.test(name))) {
    const file = { name: path, bytes: new Uint8Array(readFileSync(join(folder, path))) };
    let members;
    try {
      const mpq = openMpq(file);
      members = ['w3e', 'wpm', 'doo'].map((extension) => readMember(mpq, `war3map.${extension}`));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
    if (!members?.every(Boolean)) continue;
    const [w3e, wpm, doo] = members;
    const hash = createHash('sha1').update(w3e).update(wpm).digest('hex');
    if (!seen.has(hash)) yield { file, w3e: openW3e({ name: path, bytes: w3e }), wpm, doo };
    seen.add(hash);
  }
}

function cellsNearDoodads(w3e, doo) {
  const columns = 4 * (w3e.columns - 1);
  const rows = 4 * (w3e.rows - 1);
  const isNear = new Uint8Array(columns * rows);
  function mark(column, row, reach) {
    const west = Math.min(Math.max(column - reach, 0), columns);
    const east = Math.min(Math.max(column + reach, 0), columns);
    for (let y = Math.max(row - reach, 0); y < Math.min(row + reach, rows); y++)
      isNear.fill(1, y * columns + west, y * columns + east);
  }
  const { doodads, terrainDoodads } = doodadsIn(doo);
  for (const { location } of doodads) {
    const column = Math.round((location[0] - w3e.westUnits) / CELL_UNITS);
    mark(column, Math.round((location[1] - w3e.southUnits) / CELL_UNITS), DOODAD_REACH_CELLS);
  }
  for (const { location } of terrainDoodads) mark(4 * location[0] + 8, 4 * location[1] + 8, CLIFF_DOODAD_REACH_CELLS);
  return isNear;
}

it.skipIf(!FOLDER)('gives 99% of the cells that terrain alone decides', { timeout: SWEEP_MS }, () => {
  const tally = () => ({ cells: 0, same: 0, sameWalking: 0 });
  const sets = { all: tally(), playable: tally(), terrainAlone: tally(), notPlainGround: tally() };
  const shares = [];
  for (const { file, w3e, wpm, doo } of mapsIn(FOLDER)) {
    const editors = pathingCellsIn({ name: file.name, bytes: wpm }, w3e);
    const ours = terrainPathingOf(w3e);
    const isNear = cellsNearDoodads(w3e, doo);
    const before = { ...sets.terrainAlone };
    const columns = 4 * (w3e.columns - 1);
    for (let cell = 0; cell < ours.length; cell++) {
      const count = (set) => {
        set.cells++;
        if (ours[cell] === editors[cell]) set.same++;
        if (!((ours[cell] ^ editors[cell]) & WALKING)) set.sameWalking++;
      };
      count(sets.all);
      if (w3e.isMapEdge((Math.floor(cell / columns) >> 2) * w3e.columns + ((cell % columns) >> 2))) continue;
      count(sets.playable);
      if (isNear[cell]) continue;
      count(sets.terrainAlone);
      if (ours[cell] !== 0x40 || editors[cell] !== 0x40) count(sets.notPlainGround);
    }
    shares.push([(sets.terrainAlone.same - before.same) / (sets.terrainAlone.cells - before.cells), file.name]);
  }
  const percent = (share) => `${(100 * share).toFixed(2)}%`;
  const lines = Object.entries(sets).map(
    ([name, { cells, same, sameWalking }]) =>
      `${name}: ${cells} cells, ${percent(same / cells)} in every bit, ${percent(sameWalking / cells)} for walking`,
  );
  const worst = shares.filter(([share]) => share < 0.99).map(([share, name]) => `${percent(share)} ${name}`);
  console.log([`${shares.length} maps`, ...lines, `${worst.length} maps under 99%:`, ...worst].join('\n'));
  expect(sets.terrainAlone.same / sets.terrainAlone.cells).toBeGreaterThan(0.99);
});

it.skipIf(!FOLDER)(
  'edits every map so that StormLib reads it and it reopens the same',
  { timeout: SWEEP_MS },
  async () => {
    let count = 0;
    let unreadCount = 0;
    for (const { file } of mapsIn(FOLDER)) {
      const opened = readW3x(file).terrain;
      const middle = placeOfVertex(opened, opened.columns >> 1, opened.rows >> 1);
      let terrain = opened;
      for (const action of ['raise', 'raise', 'raise', 'shallow']) terrain = cliffed(terrain, action, middle, 9);
      expect(steepestStepIn(terrain)).toBeLessThanOrEqual(Math.max(steepestStepIn(opened), 2));
      const { bytes } = writeW3x(terrain, 'out.w3x');
      const reopened = readW3x({ name: 'out.w3x', bytes }).terrain;
      for (const layer of ['heightMeters', 'waterMeters'])
        expect(String(rowsOfLayer(reopened[layer])) === String(rowsOfLayer(terrain[layer])), file.name).toBe(true);
      const before = await membersOf(file.bytes).catch(() => undefined);
      count++;
      if (!before) unreadCount++;
      const after = before ? await membersOf(bytes) : {};
      const changed = Object.keys(after).filter((name) => !before[name]?.equals(after[name]));
      expect(changed.length, file.name).toBe(before ? 2 : 0);
    }
    console.log(`${count} maps, of which StormLib could not read ${unreadCount} even before the edit`);
  },
);
