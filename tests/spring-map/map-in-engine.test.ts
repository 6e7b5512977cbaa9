// Exported maps in the real engine, and their textures through Debian's own decompiler.
import { decode } from 'fast-png';
import { zipSync } from 'fflate';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { loadGroundBaker, setVertex } from '../../src/terrain/core';
import { scratchFolder } from '../support/folders';
import { hasSpring, runSpring } from '../support/spring-engine';
import { exportMap, lopsidedLevel, lopsidedMeters, openMap, withoutLevel } from '../support/spring-maps';

const DECOMPILER = '/usr/games/mapdecompile';
const SEA_METERS = 1.5;
/** It is padded to 256 × 128 squares, by 28 in the west and 4 in the north. */
const LEVEL = lopsidedLevel({ east: 200, south: 120, cellMeters: 2, seaMeters: SEA_METERS });
const elmosOf = ({ x, z }) => [8 * (x + 128), 8 * (z + 64)];
const near = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

const REPORT = `
function step()
  say("size", { Game.mapSizeX, Game.mapSizeZ }, Game.mapName)
  for team = 0, 2 do say("start", { Spring.GetTeamStartPosition(team) }) end
  for _, id in ipairs(Spring.GetAllFeatures()) do
    local x, _, z = Spring.GetFeaturePosition(id)
    local east, _, south = Spring.GetFeatureDirection(id)
    local def = FeatureDefs[Spring.GetFeatureDefID(id)]
    say("feature", { x, z, east, south, Spring.GetFeatureHeight(id) }, def.geoThermal and "Vent" or def.tooltip)
  end
  for z = 0, Game.mapSizeZ - 16, 16 do
    local heights = {}
    for x = 0, Game.mapSizeX - 16, 16 do
      heights[#heights + 1] = Spring.GetGroundHeight(x, z)
      local metal = Spring.GetMetalAmount(x / 16, z / 16)
      if metal > 0 then say("metal", { x + 8, z + 8, metal }) end
    end
    say("heights", heights)
  end
end`;

async function inEngine(name, bytes) {
  const { log, said } = await runSpring({ script: REPORT, teams: 3, map: { name, files: { 'map.sdz': bytes } } });
  const isComplaint = (line) =>
    /(error|warning)\b.*(\bmap|smf|smt|tile|feature|mapinfo|s3o|model|start)/i.test(line) && !/FBO|atlas/i.test(line);
  return {
    size: said('size')[0],
    starts: said('start').map(({ numbers: [x, , z] }) => [x, z]),
    features: said('feature').map(({ numbers, text }) => ({ text, numbers })),
    heights: said('heights').map(({ numbers }) => numbers),
    metal: said('metal').map(({ numbers }) => numbers),
    complaints: log.split('\n').filter(isComplaint),
  };
}

/** The centre of the metal near a place, and what an extractor that takes a thousandth gets there. */
function metalAround(cells, [x, z]) {
  const around = cells.filter((cell) => Math.hypot(cell[0] - x, cell[1] - z) < 90);
  const sum = (of) => around.reduce((total, cell) => total + of(cell) * cell[2], 0);
  return [sum((cell) => cell[0]) / sum(() => 1), sum((cell) => cell[1]) / sum(() => 1), sum(() => 0.001)];
}

let exported;
beforeAll(async () => {
  if (hasSpring) exported = await exportMap(LEVEL, 'Höhle "os.exit()" --.sdz');
});

describe.skipIf(!hasSpring)('in the engine', () => {
  it('a new map has its heights, starts, metal and features where they were put', async () => {
    const map = await inEngine('Höhle "os.exit()" -- 1', exported.bytes);
    expect(map.complaints).toEqual([]);
    expect(map.size.numbers).toEqual([2048, 1024]);

    const within = (meters, most) => Math.min(Math.max(meters, 0), most);
    const errors = map.heights.flatMap((row, south) =>
      row.map(
        (elmos, east) =>
          elmos - 8 * (lopsidedMeters(within(2 * east - 28, 200), within(2 * south - 4, 120)) - SEA_METERS),
      ),
    );
    expect(errors).toHaveLength(128 * 64);
    expect(Math.max(...errors.map(Math.abs))).toBeLessThan(0.05);

    expect(map.starts).toEqual(LEVEL.springMap.starts.map((start) => near(elmosOf(start))));
    for (const spot of LEVEL.springMap.metalSpots) {
      const [x, z, perSecond] = metalAround(map.metal, elmosOf(spot));
      expect([x, z]).toEqual(near(elmosOf(spot), 0));
      expect(perSecond).toBeCloseTo(spot.metalPerSecond, 2);
    }
    expect(map.metal.reduce((sum, cell) => sum + cell[2], 0)).toBeCloseTo(6500, -1);

    const feature = (text) => map.features.find((found) => found.text === text).numbers;
    expect(map.features).toHaveLength(4);
    expect(feature('Vent').slice(0, 2)).toEqual(near(elmosOf(LEVEL.springMap.vents[0])));
    // The fir faces east, the cottage 30° west of north, and the rock south.
    const [fir, cottage, rock] = LEVEL.placement.props;
    expect(feature('Fir').slice(0, 4)).toEqual(near([...elmosOf(fir), 1, 0]));
    expect(feature('Cottage').slice(0, 4)).toEqual(near([...elmosOf(cottage), -0.5, -0.866]));
    expect(feature('Rock').slice(0, 4)).toEqual(near([...elmosOf(rock), 0, 1]));
    // The engine has this from the model: a fir is 8 to 10.5 m tall.
    expect(feature('Fir')[4] / 8).toSatisfy((meters) => meters > 8 && meters < 10.5);
  }, 300_000);

  it('an older map with an .smd, opened and edited, has the edits and the rest', async () => {
    const files = withoutLevel(exported.files);
    const smfPath = Object.keys(files).find((path) => path.endsWith('.smf'));
    delete files['mapinfo.lua'];
    const teams = [0, 1, 2].map((team) => `[TEAM${team}] { StartPosX=${100 + team}; StartPosZ=200; }`);
    files[smfPath.replace('.smf', '.smd')] = Buffer.from(
      `[MAP]\n{\nMaxMetal=3;\nExtractorRadius=80;\n${teams.join('\n')}\n}`,
    );
    const { level } = await openMap(files);
    const { springMap, placement } = level;
    const spot = { x: 70, z: 30, headingDegrees: 0, metalPerSecond: 3 };
    const edited = {
      ...level,
      terrain: setVertex(level.terrain, { column: 20, row: 118 }, 200, 'none'),
      springMap: {
        ...springMap,
        starts: springMap.starts.with(1, { x: 0, z: 0, headingDegrees: 0 }),
        metalSpots: [...springMap.metalSpots, spot],
      },
      placement: {
        ...placement,
        props: [
          { ...placement.props[0], x: 0, z: 0 },
          { ...spot, kind: 'well', scale: 1 },
        ],
      },
    };
    const map = await inEngine('edited 1', zipSync((await exportMap(edited, 'edited.sdz')).files));
    expect(map.complaints).toEqual([]);
    expect([map.heights[5][10], map.heights[12][24]]).toEqual(
      near([1600, 8 * (lopsidedMeters(20, 20) - SEA_METERS)], 1),
    );
    expect(map.starts).toEqual([[100, 200], [1024, 512], [102, 200]]); // prettier-ignore
    expect(metalAround(map.metal, elmosOf(spot))[2]).toBeCloseTo(3, 2);
    expect(map.features.map(({ text, numbers }) => [text, ...numbers.slice(0, 2)]).sort()).toEqual([
      ['Fir', 1024, 512],
      ['Vent', 1288, 552],
      ['Well', 1584, 752],
    ]);
  }, 300_000);
});

it.skipIf(!hasSpring || !existsSync(DECOMPILER))(
  "mapdecompile finds the level's own look in the texture",
  async () => {
    const { pathOf } = scratchFolder(exported.files);
    const smfName = Object.keys(exported.files)
      .find((path) => path.endsWith('.smf'))
      .slice('maps/'.length);
    execFileSync(DECOMPILER, ['-directory', pathOf('maps'), '-mapfile', smfName], { stdio: 'ignore' });
    const { width, height, channels, data } = decode(readFileSync(pathOf('maps/texture.png')));
    expect([width, height]).toEqual([2048, 1024]);

    // A part with shore, turf and rock, and no metal.
    const left = 1400;
    const top = 100;
    const side = 256;
    const place = { west: (left + 0.5) / 8 - 128, north: (top + 0.5) / 8 - 64 };
    const grid = { width: side, height: side, ...place, pixelWidthMeters: 1 / 8, pixelHeightMeters: 1 / 8 };
    const { colours } = (await loadGroundBaker())(LEVEL.terrain, grid);
    const squares = colours.reduce((sum, byte, at) => {
      const pixel = Math.floor(at / 3);
      return (
        sum +
        (byte - data[channels * ((top + Math.floor(pixel / side)) * width + left + (pixel % side)) + (at % 3)]) ** 2
      );
    }, 0);
    expect(new Set(colours).size).toBeGreaterThan(80);
    expect(Math.sqrt(squares / colours.length)).toBeLessThan(4);
  },
  120_000,
);
