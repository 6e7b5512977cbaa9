import { unzipSync, zipSync } from 'fflate';
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { checkedProgram, lookCsv, ONI_LOOK, startedRun } from '../../src/atmosphere/core';
import { InputError } from '../../src/common/errors';
import { readRideScript, rideCsv, tuningOf } from '../../src/mounts/core';
import { STOCK_TABLES } from '../../src/mounts/model';
import { readObj } from '../../src/placement/core';
import { directionOf, readPlanetFile, samplerOf, writePlanet } from '../../src/planet/core';
import { levelEntries, levelFromEntries, setParam, stepClock, stockLevel, writeLevelFile } from '../../src/store';
import { layerStatistics } from '../../src/terrain/core';
import { damaged, expectSoundOrRefused, withOddValues, withWordsMoved } from '../support/damage';
import { fileAt, fixture, fixturePath, textFile } from '../support/files';
import { readGround, writeLevel } from '../support/ground-files';
import { openStore, REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';

const SMALL = stockLevel(
  REGISTRY,
  terrainOf(5, 5, (column, row) => column * row),
);

describe('a damaged heightmap gives finite ground or a refusal by name', () => {
  function expectSound({ terrain }) {
    const { min, max } = layerStatistics(terrain.heightMeters);
    expect([Number.isFinite(min + max), terrain.cellMeters > 0 && terrain.cellMeters < Infinity]).toEqual([true, true]);
  }

  it.each(['asc', 'png', 'r16', 'r32', 'tif', 'w3e'])('as .%s', async (extension) => {
    const name = `hill.${extension}`;
    const { bytes } = await writeLevel(SMALL, name);
    await expectSoundOrRefused(damaged({ name, bytes }), readGround, expectSound, 200);
  });
});

describe('a level whose sections hold odd values under good checksums', () => {
  /** It runs, and what it saves opens again. */
  function expectSound(level) {
    const store = openStore(level);
    setParam(store, 'mode', 'ride');
    stepClock(store, 2);
    expect(levelFromEntries(REGISTRY, 'again', levelEntries(REGISTRY, level)).name).toBe(level.name);
  }

  const sections = readdirSync(fixturePath('levels'))
    .filter((name) => name.endsWith('.sandtable'))
    .flatMap((name) => {
      const entries = unzipSync(fixture(`levels/${name}`).bytes);
      return Object.keys(entries)
        .filter((path) => /^\w+\.json$/.test(path))
        .map((path) => ({ name, path, entries, text: `${path} ${Buffer.from(entries[path])}` }));
    });
  // Most fixtures have the same stock sections, which would get the same damage.
  const distinct = sections.filter(({ text }, index) => sections.findIndex((other) => other.text === text) === index);

  it.each(distinct)('is sound or refused by name: $path of $name', ({ name, path, entries }) => {
    // Its own section alone, on a small terrain, keeps each run quick.
    const domain = path.replace('.json', '');
    const own = Object.entries(entries).filter(([other]) => other.startsWith(`${domain}/`));
    const read = ({ bytes }) =>
      levelFromEntries(REGISTRY, name, new Map([...levelEntries(REGISTRY, SMALL), ...own, [path, bytes]]));
    return expectSoundOrRefused(withOddValues({ name, bytes: entries[path] }), read, expectSound, 15);
  });
});

describe('a level that would unpack to more than it may', () => {
  const zip = Buffer.from(zipSync({ ...unzipSync(writeLevelFile(REGISTRY, SMALL)), filler: new Uint8Array(1 << 22) }));
  function declaring(size) {
    const bytes = Buffer.from(zip);
    bytes.writeUInt32LE(size, bytes.lastIndexOf('PK\x01\x02') + 24);
    return readGround({ name: 'big.sandtable', bytes });
  }

  it('is refused by its list of files', () =>
    expect(declaring(1025 << 20)).rejects.toThrow('unpacks to more than 1 GiB'));
  it('is refused as soon as a file outgrows what the list declares', () =>
    expect(declaring(100)).rejects.toThrow(
      'big.sandtable: filler cannot be unpacked (it unpacks to more than the 100 bytes',
    ));
});

describe("a ride's input", () => {
  const good = textFile('ride.json', '{"version":1,"ticks":9,"input":[{"tick":2,"x":0.5,"y":1,"sprint":true}]}');
  function expectSound(script) {
    const lines = rideCsv({ ...script, ticks: Math.min(script.ticks, 9) }, tuningOf(STOCK_TABLES));
    expect([...lines].join('')).not.toMatch(/NaN|Infinity/);
  }

  it.each([damaged, withOddValues])('rides or is refused by name (%#)', (harm) =>
    expectSoundOrRefused(harm(good), readRideScript, expectSound, 200),
  );
  it.each(['NaN]', '1,]', '// one\n]', "'a']"])('is refused with the line that has %j', (stray) =>
    expect(() => readRideScript(textFile('ride.json', `{\r\n"a,]": -1e3,\r\n"input": [${stray}\r\n}`))).toThrow(
      'ride.json:3: ',
    ),
  );
  it('is called empty when it is', () =>
    expect(() => readRideScript(textFile('ride.json', '\n'))).toThrow(new InputError('ride.json: the file is empty.')));
});

describe.each([damaged, withWordsMoved])('a text with damage (%#)', (harm) => {
  it('runs as BSL to finite values, or is refused by name', () => {
    const run = (_, file) =>
      expect([...lookCsv(startedRun([file], ONI_LOOK), ONI_LOOK, 20)].join('')).not.toMatch(/NaN|Inf/);
    return expectSoundOrRefused(harm(fixture('fog.bsl')), (file) => checkedProgram([file]), run);
  });

  it('gives an OBJ of finite vertices, or is refused by name', () => {
    const text = 'mtllib a.mtl\nv 0 0 0\nv 1 0,5 0\nv 0 1 \\\n 0 # top\nvt 0 1\nvn 0 0 1\nusemtl a\nf 1/1/1 2//1 -1\n';
    return expectSoundOrRefused(harm(textFile('a.obj', text)), readObj, ({ parts }) => {
      for (const { positions, uvs, normals, indices } of parts) {
        expect([...positions, ...uvs, ...normals].every(Number.isFinite)).toBe(true);
        expect(indices.every((index) => index < positions.length / 3)).toBe(true);
      }
    });
  });
});

it.each([damaged, withOddValues])('a planet with damage (%#) has heights and saves, or is refused by name', (harm) => {
  function expectSound(document) {
    const directions = Float64Array.from(directionOf({ latitudeDegrees: 12, longitudeDegrees: 34 }));
    const heightsOf = ({ planet }) => samplerOf(planet).heights(directions);
    expect(Number.isFinite(heightsOf(document)[0])).toBe(true);
    expect(heightsOf(readPlanetFile({ name: 'again.json', bytes: writePlanet(document) }))).toEqual(
      heightsOf(document),
    );
  }
  return expectSoundOrRefused(harm(fileAt('assets/planets/latitude.json')), readPlanetFile, expectSound, 100);
});
