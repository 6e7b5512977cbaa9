import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/errors';
import { flyGridOf, flyHeightAt, refreshed } from '../../src/flight/core';
import { causeOf } from '../../src/flight/core/lurches/causes';
import { airspaceOf } from '../../src/flight/model';
import { setVertex, valueAt } from '../../src/terrain/core';
import { readContents } from '../../src/terrain/core/map-contents/read';
import { mapBytesOf, readMap } from '../../src/placement/core/warcraft/storage';
import { damaged, expectSoundOrRefused, withOddValues } from '../support/damage';
import { openMap, readGround } from '../support/ground-files';
import { infoBytes, mapWith, objectsBytes, regionsBytes, unitsBytes } from '../support/map-contents';
import { dooBytes } from '../support/w3x';

const UNITS = [
  { id: 'sloc', x: -1024, y: 512, player: 1 },
  { id: 'ngol', x: 0, y: 0, player: 27 },
  { id: 'h000', x: 64, y: -128, player: 0, randomFlag: 1 },
  { id: 'I000', x: 128, y: 0, player: 27 },
  { id: 'zzzz', x: 192, y: 0, player: 24 },
  { id: 'hfoo', x: 9000, y: 0, player: 0 },
];
const MEMBERS = {
  'war3map.doo': dooBytes([
    { id: 'LTlt', x: 0, y: 1024 },
    { id: 'YS10', x: 256, y: 256 },
    { id: 'D000', x: 320, y: 256 },
    { id: 'LTlt', x: 384, y: 256, life: 0 },
    { id: 'LTg1', x: 448, y: 256 },
  ]),
  'war3mapUnits.doo': unitsBytes(UNITS),
  'war3map.w3u': objectsBytes([['hfoo', 'h000', { unam: 'TRIGSTR_007' }]]),
  'war3map.w3t': objectsBytes([['ratc', 'I000', { unam: '<b>Sword</b>' }]]),
  'war3map.w3d': objectsBytes([['LOsp', 'D000', { dnam: 'To the mill' }]], 'w3d'),
  'war3map.w3b': objectsBytes([['LTlt', 'LTlt', { bnam: 'Pine' }]]),
  'war3map.wts': Buffer.from(
    '\ufeffSTRING 7\r\n// Units: h000 {Name}\r\n{\r\n|cffffcc00Käpt’n|r of\r\nthe guard\r\n}\r\n',
  ),
  'war3map.w3r': regionsBytes([{ name: 'Town', left: -128, bottom: -256, right: 640, top: 512 }]),
  'war3map.w3i': infoBytes({ margins: [1, 2, 3, 4], starts: [[640, -640]] }),
};

const listed = ({ markers, markerTypes }) =>
  markers.map(({ type, x, z, player }) => [markerTypes[type].kind, markerTypes[type].name, x, z, player]);
const contentsOf = async (members) => (await readGround(await mapWith(members))).contents;

describe("a Warcraft map's markers", () => {
  it('stand where the map has them, under its own names or ours', async () => {
    const { contents, warnings } = await readGround(await mapWith(MEMBERS));
    expect(warnings).toEqual([]);
    expect(listed(contents)).toEqual([
      ['start', 'Start location', -16, -8, 1],
      ['unit', 'Gold mine', 0, 0, 27],
      ['unit', 'Käpt’n of the guard', 1, 2, 0],
      ['item', '<b>Sword</b>', 2, 0, 27],
      ['unit', 'zzzz', 3, 0, 24],
      ['doodad', 'House', 4, -4, undefined],
      ['doodad', 'To the mill', 5, -4, undefined],
      ['destructable', 'Pine, destroyed', 6, -4, undefined],
      ['destructable', 'Gate', 7, -4, undefined],
    ]);
    expect(contents.regions).toEqual([
      { name: 'Town', colour: 0x010203, northWest: { x: -2, z: -8 }, southEast: { x: 10, z: 4 } },
    ]);
    expect(contents.bounds).toEqual({ northWest: { x: -30, z: -24 }, southEast: { x: 28, z: 26 } });
  });

  it.each([{ version: 7, subversion: 9 }, { hasSkins: true }])('read units in the layout %o', async (layout) => {
    const { markers } = await contentsOf({ 'war3mapUnits.doo': unitsBytes(UNITS, layout) });
    expect(markers.map(({ x }) => x)).toEqual([-16, 0, 1, 2, 3]);
  });

  it.each([18, 25, 28, 31])('take start locations from map info of version %i, without units', async (version) => {
    const starts = [[640, -640], [0, 64]]; // prettier-ignore
    expect(listed(await contentsOf({ 'war3map.w3i': infoBytes({ version, starts }) }))).toEqual([
      ['start', 'Start location', 10, 10, 0],
      ['start', 'Start location', 0, -1, 1],
    ]);
  });

  it('know the thirteenth player of an old map for the hostile one', async () => {
    const units = unitsBytes([{ id: 'ngno', x: 0, y: 0, player: 12 }]);
    const playerFor = async (editorVersion) =>
      (await contentsOf({ 'war3mapUnits.doo': units, 'war3map.w3i': infoBytes({ editorVersion }) })).markers[0].player;
    expect([await playerFor(6059), await playerFor(6072)]).toEqual([24, 12]);
  });

  it('lose only the member that cannot be read, with a notice', async () => {
    const cut = MEMBERS['war3mapUnits.doo'].subarray(0, 500);
    const { contents, trees, warnings } = await readGround(await mapWith({ ...MEMBERS, 'war3mapUnits.doo': cut }));
    expect(warnings).toEqual([expect.stringMatching(/^my.w3x \(war3mapUnits.doo\): .* without its units\.$/)]);
    expect([trees.length, contents.regions.length, contents.markers.length]).toEqual([1, 1, 5]);
  });

  it.each(Object.keys(MEMBERS))('can be stored whatever the damage to %s', async (name) => {
    const { terrain } = await openMap(await mapWith({}));
    const read = (file) =>
      readContents(terrain, 'my.w3x', (wanted) =>
        wanted === name ? file : MEMBERS[wanted] && { name: wanted, bytes: MEMBERS[wanted] },
      );
    function expectSound({ contents, warnings }) {
      expect(warnings.filter((warning) => !warning.startsWith(name))).toEqual([]);
      expect(readMap({ name, bytes: mapBytesOf(contents) }).markers).toHaveLength(contents.markers.length);
    }
    const neverRefused = (file) => {
      try {
        return read(file);
      } catch (error) {
        throw error instanceof InputError ? new Error('The whole map was refused.', { cause: error }) : error;
      }
    };
    await expectSoundOrRefused(damaged({ name, bytes: MEMBERS[name] }), neverRefused, expectSound, 150);
  });

  it('are refused by name if they are damaged in a level file', async () => {
    const file = { name: 'map.json', bytes: mapBytesOf(await contentsOf(MEMBERS)) };
    await expectSoundOrRefused(withOddValues(file), readMap, listed, 200);
  });
});

describe.each(['article', 'engine'])('a bridge, in the %s model,', (model) => {
  async function levelWith(doodads, types = []) {
    const level = await openMap(
      await mapWith({ 'war3map.doo': dooBytes(doodads), 'war3map.w3b': objectsBytes(types) }),
    );
    return { ...level, flight: { ...level.flight, rules: { ...level.flight.rules, model } } };
  }
  const unitsAt = (level, x, z) => 64 * flyHeightAt(airspaceOf(level), { x, z });

  it('lifts flyers by 256 along its length, whichever way it lies', async () => {
    // The long bridge covers 16 × 9 m. One node lies 6 m along it, and the other 10 m to its side.
    const eastward = await levelWith([{ id: 'LT06', x: 0, y: 0, degrees: 90 }]);
    const northward = await levelWith([{ id: 'LT04', x: 0, y: 0, degrees: 0 }]);
    expect([unitsAt(eastward, 6, 2), unitsAt(northward, 2, 6), unitsAt(eastward, 2, 14)]).toEqual([256, 256, 0]);
    expect(unitsAt(eastward, 10, 2)).toBeGreaterThan(unitsAt(northward, 10, 2));
  });

  it('is named as the cause of the lurch at its end', async () => {
    const level = await levelWith([{ id: 'LT06', x: 0, y: 0, degrees: 90 }]);
    expect(causeOf(airspaceOf(level), { column: 10, row: 7 }, 0.2)).toBe('building');
  });

  it("has the map's own height, and none if it is destroyed or a gate", async () => {
    const types = [['LT06', 'B000', { bflh: 400 }], ['LT04', 'LT04', { bflh: 0 }]]; // prettier-ignore
    const heightOf = async (doodad) => unitsAt(await levelWith([{ x: 0, y: 0, ...doodad }], types), 2, 2);
    const doodads = [{ id: 'B000' }, { id: 'LT04' }, { id: 'LT06', life: 0 }, { id: 'LTg1' }];
    const heights = [];
    for (const doodad of doodads) heights.push(await heightOf(doodad));
    expect(heights).toEqual([400, 0, 0, 0]);
  });

  it('rises from end to end with the ground at its middle, in a fly grid that is kept up to date', async () => {
    const level = await levelWith([{ id: 'LT06', x: 0, y: 0, degrees: 90 }]);
    const raised = { ...level, terrain: setVertex(level.terrain, { column: 16, row: 16 }, 1, 'none') };
    const grid = refreshed(flyGridOf(airspaceOf(raised), refreshed(flyGridOf(airspaceOf(level)))));
    const fresh = refreshed(flyGridOf(airspaceOf(raised)));
    expect(64 * valueAt(grid.nodes, 9, 8)).toBe(320);
    expect(grid.nodes.tiles).toEqual(fresh.nodes.tiles);
  });
});
