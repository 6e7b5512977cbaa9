import { unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { buildOf } from '../../src/cob/core';
import {
  editPart,
  openingLevel,
  getParam,
  levelEntries,
  stepClock,
  withNewGround,
  writeLevelFile,
} from '../../src/store';
import { applyDabs, mapFrameOf, placeOfVertex, surfaceAt, valueAt } from '../../src/terrain/core';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { fixture, textFile } from '../support/files';
import { readGround, writeLevel } from '../support/ground-files';
import { readLevelFile } from '../support/levels';
import { noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { dab, heightAt } from '../support/terrain';
import { membersOf } from '../support/w3x';

const V1 = fixture('levels/v1.sandtable');

function altered(change) {
  const entries = unzipSync(V1.bytes);
  const editJson = (path, changes) =>
    (entries[path] = Buffer.from(JSON.stringify({ ...JSON.parse(Buffer.from(entries[path])), ...changes })));
  change(entries, editJson);
  return { name: 'my.sandtable', bytes: zipSync(entries) };
}

describe('a level file', () => {
  it('of version 1 opens whole', () => {
    const store = openStore(readLevelFile(V1));
    const { name, terrain, placement, flight } = store.getState().level;
    expect([name, terrain.columns, terrain.rows, mapFrameOf(terrain).southUnits]).toEqual(['Version 1', 131, 9, -512]);
    expect([
      heightAt(terrain, 130, 8),
      heightAt(terrain, 65, 4),
      surfaceAt(terrain, placeOfVertex(terrain, 0, 0)),
    ]).toEqual([2, 1, expect.closeTo(-1.4)]);
    expect(
      ['fog.start', 'frustum.fov', 'saddle.SprintSpeed', 'flyer.1.height'].map((id) => getParam(store, id)),
    ).toEqual([0.99, 60, 1500, 100]);
    expect([placement.props, flight.flyers.length]).toEqual([
      [{ kind: 'oak', x: 3, z: -2, scale: 1.5, headingDegrees: 90 }],
      3,
    ]);
    stepClock(store, 60);
    expect(store.getState().sim.cob.units[0]).toMatchObject({ isMoving: true, log: [] });
  });

  it('of version 1 keeps its sea, and gets the stock fly rules', () => {
    const water = Buffer.from(new Float32Array(128 * 128).fill(0.5).buffer);
    const level = readLevelFile(
      altered((entries, editJson) => {
        editJson('terrain.json', { origin: null, layers: { height: [0, 1], water: [0, 0] } });
        entries['terrain/water/0.f32'] = water;
      }),
    );
    expect([
      level.terrain.seaMeters,
      surfaceAt(level.terrain, placeOfVertex(level.terrain, 0, 0)),
      level.flight.rules.model,
    ]).toEqual([0.5, 0.5, 'article']);
  });

  it('of version 2 opens whole, with the map that it came from', async () => {
    const level = readLevelFile(fixture('levels/v2.sandtable'));
    const { terrain, placement, flight, mounts } = level;
    expect([
      level.name,
      heightAt(terrain, 4, 4),
      terrain.seaMeters,
      valueAt(terrain.paint, 2, 4),
      valueAt(terrain.waterMeters, 6, 4),
    ]).toEqual(['Version 2', 2, -1.5, 0xff0000, 0.75]);
    expect(placement).toEqual({
      props: [{ kind: 'oak', x: 2, z: 4, scale: 0.5, headingDegrees: 90, flyOverUnits: 256 }],
      boxes: [{ x: 1, z: 2, headingDegrees: 30, widthMeters: 4, depthMeters: 5, heightMeters: 6 }],
      models: [],
    });
    expect([flight.rules, flight.flyers[0].holdUnits]).toEqual([
      { model: 'engine', maximizeRadius: 9, smoothLevels: 2, treeUnits: 150 },
      800,
    ]);
    expect(mounts.otherStarts).toEqual([{ x: -3, z: 3, headingDegrees: 45 }]);
    const { bytes } = await writeLevel(level, 'out.w3x');
    expect(new TextDecoder().decode((await membersOf(bytes))['notes.txt'])).toBe('kept');
  });

  it('with units of version 2 opens whole, and its broken script runs on as it was', () => {
    const { units } = readLevelFile(fixture('levels/units-v2.sandtable')).cob;
    expect(units).toMatchObject([
      {
        elmosPerSecond: 30,
        isUpright: false,
        team: 'blue',
        count: 3,
        type: { name: 'rig', linear: 163840, angular: 'exact' },
      },
    ]);
    const { isStale, includes, rig } = buildOf(units[0].type);
    expect([isStale, includes.map(({ name }) => name), rig.model.pieces.length]).toEqual([true, ['lift.h'], 6]);
    expect([...rig.program.code]).toContain(2 * 163840);
  });

  it('with units of version 3 keeps an altitude and a chosen linear constant', () => {
    expect(readLevelFile(fixture('levels/units-v3.sandtable')).cob.units).toMatchObject([
      { altitudeElmos: 40, type: { name: 'rig', linear: 65536, isLinearChosen: true } },
    ]);
  });

  it('with trees of version 3 opens whole, and names a damaged one', () => {
    const file = fixture('levels/placement-v3.sandtable');
    expect(readLevelFile(file).placement).toEqual({
      props: [
        { kind: 'fir', x: 1.1, z: -2, headingDegrees: 45, scale: 1 },
        { kind: 'oak', x: 2, z: 4, headingDegrees: 90, scale: 0.5, flyOverUnits: 256 },
        { kind: 'birch', x: 0, z: 0, headingDegrees: 0, scale: 2, flyOverUnits: 0 },
        { kind: 'rock', x: -3, z: 1, headingDegrees: -10, scale: 3 },
      ],
      boxes: [{ x: 1, z: 2, headingDegrees: 30, widthMeters: 4, depthMeters: 5, heightMeters: 6 }],
      models: [],
    });
    const withProps = (bytes) => () =>
      readLevelFile({ ...file, bytes: zipSync({ ...unzipSync(file.bytes), 'placement/props.f64': bytes }) });
    expect(withProps(new Uint8Array(50))).toThrow('(placement/props.f64): it has 50 bytes');
    expect(withProps(new Uint8Array(Float64Array.of(9, 0, 0, 0, 1, -1).buffer))).toThrow('0.kind is wrong');
  });

  it("with a planet of version 1 opens whole, with its cut's colours", () => {
    const { planet, terrain } = readLevelFile(fixture('levels/world-v1.sandtable'));
    expect(planet).toMatchObject({
      cut: { latitudeDegrees: 12.5, longitudeDegrees: -40, sizeMeters: 512, vertices: 257 },
      layout: { north: [10, 20] },
      definition: {
        name: 'Tilt',
        radiusMeters: 500_000,
        seed: 7,
        nodes: { north: { type: 'latitude' }, height: { type: 'multiply', a: 'north', b: 10 } },
        outputs: { mountainHeight: 'height' },
        ocean: { isPresent: false, colour: '#112233' },
        air: { heightMeters: 9000, colour: '#445566' },
        clouds: [{ altitudeMeters: 2000, cover: 0.25 }],
      },
    });
    expect(valueAt(terrain.colour, 1, 1)).toBe(0xff102030);
  });

  it('keeps a section that no mechanic reads, on other ground but not in a new level, and says so', async () => {
    const later = { 'weather.json': Buffer.from('{"version":9}'), 'weather/rain.bin': Buffer.from([1, 2, 3]) };
    const clutter = { 'readme.txt': Buffer.from('?'), '__MACOSX/._weather.json': Buffer.from('?') };
    const store = openStore();
    await openInto(
      store,
      altered((entries) => Object.assign(entries, later, clutter)),
    );
    expect(noticesIn(store).at(-1)).toContain('my.sandtable: it has parts that this Sandtable cannot show (weather).');
    await openInto(store, textFile('a.asc', 'ncols 2\nnrows 2\ncellsize 50\n0 1\n2 3\n'));
    const saved = unzipSync(writeLevelFile(REGISTRY, store.getState().level));
    expect(Object.keys(saved).filter((path) => /weather|readme/.test(path))).toEqual(Object.keys(later));
    for (const [path, bytes] of Object.entries(later)) expect(bytes.equals(saved[path])).toBe(true);
    const { level } = store.getState();
    expect(withNewGround(REGISTRY, level, 'Untitled', level.terrain, { kind: 'blank' }).unknownSections.size).toBe(0);
  });

  it('takes defaults for a missing section, placed on its own terrain', () => {
    const level = readLevelFile(
      altered((entries) => ['atmosphere.json', 'mounts.json'].forEach((path) => delete entries[path])),
    );
    expect([level.atmosphere.fovDegrees, level.terrain.rows]).toEqual([45, 9]);
    expect(Math.abs(level.mounts.start.z)).toBeLessThan(8);
  });

  it.each([
    [(_, editJson) => editJson('sandtable.json', { version: 2 }), 'my.sandtable (sandtable.json): it is version 2'],
    [(_, editJson) => editJson('flight.json', { version: 7 }), '(flight.json): it is version 7'],
    [(_, editJson) => editJson('atmosphere.json', { fovDegrees: 500 }), '(atmosphere.json): fovDegrees is wrong'],
    [(entries) => delete entries['terrain/height/1.f32'], 'it has no terrain/height/1.f32'],
    [(entries) => entries['terrain/height/0.f32'].fill(255), 'value 0 is NaN'],
    [(entries) => entries['cob/0/walker.s3o'].fill(0), '(cob.json): walker.s3o'],
    [(entries) => delete entries['sandtable.json'], 'not a Sandtable level'],
  ])('is refused with its cause (%#)', async (change, message) => {
    await expect(readGround(altered(change))).rejects.toThrow(message);
  });

  it('never opens as another level when it is damaged', () => {
    const good = Buffer.from(writeLevelFile(REGISTRY, readLevelFile(V1)));
    const expectSame = ({ level }) => expect(good.equals(writeLevelFile(REGISTRY, level))).toBe(true);
    return expectSoundOrRefused(damaged(V1), readGround, expectSame, 150);
  });

  it('keeps the buffers of the tiles that an edit left alone, for autosave to skip', () => {
    const store = openStore(openingLevel(REGISTRY));
    const before = levelEntries(REGISTRY, store.getState().level);
    editPart(store, 'Sculpt', 'terrain', (terrain) => applyDabs(terrain, [dab({ x: -100, z: 100 })]));
    const changed = [...levelEntries(REGISTRY, store.getState().level)].filter(
      ([path, bytes]) => before.get(path)?.buffer !== bytes.buffer,
    );
    expect(changed.map(([path]) => path).filter((path) => !path.endsWith('.json'))).toEqual(['terrain/height/0.f32']);
  });
});

describe('any other file', () => {
  it.each([
    ['notes.txt', 'hello', 'notes.txt: its kind is not known'],
    ['empty.w3e', '', 'empty.w3e: the file is empty'],
    ['map.w3x', 'HM3W....', 'map.w3x: it holds no map archive'],
    ['map.sd7', '7z', 'map.sd7: its list of files cannot be read'],
    ['text.sandtable', 'hello', 'it is not a zip'],
  ])('is refused by name: %s', async (name, text, message) => {
    await expect(readGround(textFile(name, text))).rejects.toThrow(message);
  });
});
