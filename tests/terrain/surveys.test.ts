// Units, projections and sidecars. GDAL and ImageMagick wrote the fixtures.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkedOpenSettings } from '../../src/app/open-settings';
import { crsOfGeoKeys } from '../../src/common/crs/geo-keys';
import { openFiles } from '../../src/store';
import { layerStatistics } from '../../src/terrain/core';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { fixture, textFile } from '../support/files';
import { readGround } from '../support/ground-files';
import { contextOf, given, noticesIn, openInto, openStore } from '../support/store';
import { rowsOf } from '../support/terrain';

const open = (name, options) => readGround(fixture(`heightmaps/${name}`), options);
function figuresOf({ terrain }) {
  const { min, max } = layerStatistics(terrain.heightMeters);
  return [terrain.cellMeters, min, max];
}
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 2));
const saying = (...parts) => parts.map((part) => expect.stringContaining(part));

describe('a TIFF', () => {
  it.each([
    ['decimetres.tif', [30, 150, 220], []],
    ['band-unit-feet.tif', [1, 304.8, 518.16], []],
    ['vertical-crs-feet.tif', [1, 304.8, 518.16], []],
    ['state-plane-feet.tif', [3.048, 30.48, 32.61], []],
    ['sixty-north.tif', [10, 100, 107], ['20 m cells are 10 m on the ground']],
  ])('%s has cells and heights of %j m, with no question', async (name, figures, warnings) => {
    const opened = await open(name);
    expect([figuresOf(opened), opened.warnings, opened.unstated]).toEqual([
      near(...figures),
      saying(...warnings),
      undefined,
    ]);
  });

  it('with a mask has its voids filled and counted', async () => {
    const opened = await open('masked.tif');
    const [, min, max] = figuresOf(opened);
    expect([Math.round(min / 10) * 10, max, opened.warnings]).toEqual([
      100,
      420,
      [expect.stringMatching(/filled \d+ voids/)],
    ]);
  });

  it.each([
    ['palette.tif', 8],
    ['uint32.tif', 0.01],
    ['big-endian.tif', 0.01],
    ['float-0-to-1.tif', 0.01],
  ])('%s asks for its range, and is then land.asc to within %d m', async (name, toleranceMeters) => {
    expect((await open(name)).unstated.guesses).toMatch(/guessed .* m for the values 0 to/);
    const land = rowsOf((await open('land.asc')).terrain).flat();
    const heights = rowsOf((await open(name, { range: { min: 100, max: 420 } })).terrain).flat();
    expect(Math.max(...land.map((meters, index) => Math.abs(meters - heights[index])))).toBeLessThan(toleranceMeters);
  });

  it.each(['masked.tif', 'palette.tif', 'state-plane-feet.tif', 'big-endian.tif'])(
    '%s gives finite ground or a refusal by name when it is damaged',
    (name) =>
      expectSoundOrRefused(
        damaged(fixture(`heightmaps/${name}`)),
        readGround,
        (opened) => expect(figuresOf(opened).every(Number.isFinite)).toBe(true),
        80,
      ),
  );

  it('has a unit above 0, or none, whatever codes its keys hold', () => {
    const code = fc.oneof(fc.nat(32_767), fc.integer({ min: 9001, max: 9110 }), fc.integer({ min: 2000, max: 7000 }));
    const names = [
      'ProjectedCSType',
      'GeographicType',
      'VerticalCSType',
      'VerticalUnits',
      'ProjLinearUnits',
      'GeogAngularUnits',
      'Projection',
    ];
    const keys = fc.record(Object.fromEntries(names.map((name) => [`${name}GeoKey`, code])), { requiredKeys: [] });
    fc.assert(
      fc.property(keys, (geoKeys) => {
        const { metersPerUnit = 1, degreesPerUnit = 1, metersPerHeightUnit = 1 } = crsOfGeoKeys(geoKeys);
        expect(metersPerUnit * degreesPerUnit * Math.abs(metersPerHeightUnit)).toBeGreaterThan(0);
      }),
      { numRuns: 2000 },
    );
  });
});

describe('an ASCII grid', () => {
  const GRID = textFile('dem.asc', 'ncols 2\nnrows 2\nxllcorner 10\nyllcorner -1\ncellsize 0.5\n10 10 20 20');
  const FEET =
    'PROJCS["a",GEOGCS["b",DATUM["c",SPHEROID["d",6378137,298.257]],PRIMEM["e",0],UNIT["Degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],PARAMETER["Scale_Factor",1],UNIT["Foot",0.3048]]';
  const DEGREES =
    'GEOGCRS["a",DATUM["b",ELLIPSOID["c",6378137,298.257,LENGTHUNIT["metre",1]]],CS[ellipsoidal,2],AXIS["d",north,ANGLEUNIT["degree",0.0174532925199433]]]';
  const AUX =
    '<PAMDataset><PAMRasterBand band="1"><Scale>2</Scale><UnitType>dm</UnitType></PAMRasterBand></PAMDataset>';
  const HALF_DEGREE = 55_660 * Math.cos(Math.PI / 360);

  it('that looks like degrees is taken so, says it, and can be told otherwise', async () => {
    const guessed = await open('quarter-degree.asc');
    // A quarter of a degree of longitude at 46° 7.5' north.
    expect(guessed.terrain.cellMeters / 1000).toBeCloseTo(19.29, 1);
    expect([guessed.unstated.settings, guessed.warnings[0]]).toEqual([
      { cellUnit: 'degrees' },
      ...saying('taken as degrees'),
    ]);
    const told = await open('quarter-degree.asc', { cellUnit: 'm' });
    expect([figuresOf(told), told.warnings]).toEqual([[0.25, 100, 420], []]);
  });

  it.each([
    ['DEM.PRJ', FEET, [0.1524, 3.048, 6.096], ['taken as feet']],
    ['dem.prj', `\ufeff${FEET},\r\nVERTCS["f",UNIT["Meter",1.0]]`, [0.1524, 10, 20], []],
    ['dem.prj', DEGREES, [HALF_DEGREE, 10, 20], []],
    [
      'dem.prj',
      'Projection    UTM\r\nZone 10\r\nZunits        FEET\r\nUnits         METERS\r\n',
      [0.5, 3.048, 6.096],
      [],
    ],
    ['dem.prj', FEET.slice(0, -9), [0.5, 10, 20], ['dem.prj: its coordinate system is neither']],
    ['dem.asc.aux.xml', AUX, [0.5, 2, 4], []],
    ['dem.asc.aux.xml', AUX.replace('dm', 'cubits'), [0.5, 20, 40], ['cubits']],
    ['dem.tfw', '9\n0\n0\n-9\n0\n0\n', [0.5, 10, 20], []],
  ])('opens in the page with its %s: %s', async (name, text, figures, warnings) => {
    const store = openStore();
    await openInto(store, textFile(name, text), GRID);
    expect(figuresOf(store.getState().level)).toEqual(near(...figures));
    expect(noticesIn(store).filter((text) => /^dem\./i.test(text))).toEqual(saying(...warnings));
  });

  it("takes a program's settings, and names one that it has no use for", async () => {
    const store = openStore();
    const groundSettings = { heightUnit: 'cm', cellUnit: 'ft', byteOrder: 'big' };
    await openFiles(contextOf(store), [given(GRID)], { groundSettings });
    expect(figuresOf(store.getState().level)).toEqual(near(0.1524, 0.1, 0.2));
    expect(noticesIn(store)).toEqual(saying('Opened dem.asc', 'byteOrder was not used'));
  });

  it.each([
    ['dem.prj', FEET],
    ['dem.asc.aux.xml', AUX],
  ])('gives finite ground or a refusal when its %s is damaged', (name, text) =>
    fc.assert(
      fc.asyncProperty(damaged(textFile(name, text)), async (sidecar) => {
        const outcome = await readGround(GRID, { sidecars: [sidecar] }).catch((error) => error);
        if (outcome instanceof Error) expect(outcome.message).toMatch(/^dem\./);
        else expect(figuresOf(outcome).every(Number.isFinite)).toBe(true);
      }),
    ),
  );
});

it.each([
  [{ heightUnit: 'yards' }, /heightUnit/],
  [{ range: { min: 5, max: 1 } }, /range.*below/],
  [{ cell: 2 }, /there is no option cell/],
])('open() refuses the options %j', (options, cause) => expect(() => checkedOpenSettings(options)).toThrow(cause));

it('settings that come with no terrain are named as unused', async () => {
  const store = openStore();
  await openFiles(contextOf(store), [given(fixture('fog.bsl'))], { groundSettings: { cellMeters: 2 } });
  expect(noticesIn(store).at(-1)).toContain('no use for cellMeters');
});

it('a sidecar alone is refused with what to do', () =>
  expect(openInto(openStore(), textFile('dem.prj', '?'))).rejects.toThrow('dem.prj: it holds no heights'));
