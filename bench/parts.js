// The parts of the benchmark. Each gives rows: what, ours, the other, the most that their ratio may be, and the unit.
import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { build } from 'vite';
import { benchCompile } from './cob-compile.js';
import { drawCallsOf } from './draw-calls.js';
import { changeFog } from './fog.js';
import { benchFrames } from './frames.js';
import { benchAgainstGdal } from './gdal.js';
import { benchGlobe } from './globe.js';
import { framesUntilKeyShows } from './key-press.js';
import { benchSpringMap } from './spring-map.js';
import { findBrowser, SOFTWARE_WEBGL_FLAGS } from '../scripts/find-browser.js';

const OUT = 'node_modules/.cache/bench';
const MIB = 1024 * 1024;
const FLIGHT_MINUTES = 10;

const bundledNames = new Set();

/** Imports a file of this folder that needs the sources, which Node cannot run as they are. */
async function bundled(name) {
  if (!bundledNames.has(name)) {
    const output = { entryFileNames: 'bench.mjs', chunkFileNames: '[name].mjs' };
    const options = { outDir: `${OUT}/${name}`, ssr: `bench/${name}.js`, rolldownOptions: { output } };
    await build({ logLevel: 'error', build: options });
    bundledNames.add(name);
  }
  return import(`../${OUT}/${name}/bench.mjs`);
}

async function measureInBrowser(sidesWithBvh) {
  await build({
    logLevel: 'error',
    publicDir: false,
    build: {
      outDir: `${OUT}/browser`,
      lib: { entry: 'bench/in-browser.js', formats: ['iife'], name: 'bench', fileName: () => 'bench.js' },
    },
  });
  const browser = await chromium.launch({ executablePath: findBrowser(), args: SOFTWARE_WEBGL_FLAGS });
  try {
    const page = await browser.newPage();
    // Only an isolated page has a clock finer than 0.1 ms.
    const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };
    await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', headers, body: '' }));
    await page.goto('http://localhost/');
    await page.addScriptTag({ content: readFileSync(`${OUT}/browser/bench.js`, 'utf8') });
    return await page.evaluate((sides) => window.benchmark(sides), sidesWithBvh);
  } finally {
    await browser.close();
  }
}

async function dabs({ isLong }) {
  // At 4097, building the rival mesh and its BVH takes about a minute, and 3 GiB.
  const sidesWithBvh = isLong ? [257, 4097] : [257];
  const { milliseconds: times, bvhBytes } = await measureInBrowser(sidesWithBvh);
  const against = (rival, side) => [times[`ours ${side}`], times[`${rival} ${side}`]];
  return [
    ['Dab of 32 at 4097, the bare array', ...against('bare', 4097), 1.3],
    ['Dab of 32 at 257, the bare array', ...against('bare', 257), 1.5],
    ['Dab of 32 at 4097, the same at 257', times['ours 4097'], times['ours 257'], 1.2],
    ['Dab of 32 under four layers and a road, with none', times['layered 257'], times['ours 257'], 1.5],
    ...sidesWithBvh.flatMap((side) => [
      [`Dab of 32 at ${side}, tuned three-mesh-bvh`, ...against('bvh', side)],
      ['What that mesh holds', undefined, bvhBytes[side] / MIB, undefined, 'MiB'],
    ]),
    ['The wait for the GPU that each dab includes', times.wait],
  ];
}

function gdal() {
  const results = benchAgainstGdal();
  if (results.length === 0) return [['Skipped, since gdal_translate is not installed']];
  return [
    ...results.map(({ label, seconds, gdalSeconds, target }) => [`${label}, GDAL`, seconds, gdalSeconds, target, 's']),
    ['Its peak memory, the limit', results.at(-1).peakMib, 250, 1, 'MiB'],
  ];
}

async function units() {
  const { walkingUnits, listLargeGame, editLuaScript } = await bundled('in-node');
  const frames = walkingUnits().flatMap(([walk, times]) => [
    [`A frame of 1,000 units (${walk} walk), the limit`, times[1000], 1, 1],
    ['The same, a frame of 100', times[1000], times[100], 12],
  ]);
  const game = await listLargeGame();
  return [
    ...frames,
    ['Listing a game of 1,000 units, reading and compiling', game.list, game.readAndCompile, 3],
    ['An edit to a Lua script, 30 s into a take, the limit', await editLuaScript(), 200, 1],
  ];
}

async function compiling({ folders: [gameFolder, publicCompilerFolder] }) {
  if (!gameFolder) return [['Skipped, since no GAME_FOLDER was given']];
  const { files, compiled, seconds, publicSeconds, shipped, sameBytes } = await benchCompile(
    gameFolder,
    publicCompilerFolder,
  );
  return [
    ['cob compile, BARScriptCompiler', seconds, publicSeconds, publicSeconds && 1 / 100, 's'],
    ['Scripts compiled, all', compiled, files, undefined, 'files'],
    ['With the shipped bytes, all that were shipped', sameBytes, shipped, undefined, 'files'],
  ];
}

async function terrain() {
  const { largeDab, dabUnderLayers, dragRoadPoint, dabUnderMoves, flyGrid } = await bundled('in-node');
  const large = largeDab();
  const layered = { 32: dabUnderLayers(257, 32, 1001), 512: dabUnderLayers(2049, 512, 31) };
  const road = dragRoadPoint();
  const moves = dabUnderMoves();
  return [
    ['Dab of 512, a bare raise plus normals', large.ours, large.bare, 1],
    ...Object.entries(layered).map(([cells, times]) => [
      `Dab of ${cells} under layers and a road before upload, with none`,
      times.layered,
      times.bare,
      1.5,
    ]),
    ['Dragging a point of a 1 km road, 20 dabs of 32', road.drag, road.twentyDabs, 1],
    ['The tiles that it recomposes, all under the road', road.draggedTiles, road.roadTiles, 1, 'tiles'],
    ['Dab of 32 with Where units can go at 32 × 32, a quarter of a frame', moves.large, 4, 1],
    ['The same, at 8 × 8', moves.large, moves.small, 2],
    ...Object.entries({ smooth: flyGrid(false), rough: flyGrid(true) }).flatMap(([ground, times]) =>
      ['article', 'engine'].map((model) => [`Fly grid (${model}, ${ground}), a sum`, times[model], times.sum, 12]),
    ),
  ];
}

async function memory() {
  setFlagsFromString('--expose-gc');
  globalThis.gc = runInNewContext('gc');
  const bytes = await (await bundled('in-node')).memory();
  return [
    ['Level of heights alone, the limit', bytes.bare / MIB, 250, 1, 'MiB'],
    ['Level with water and paint all over, the limit', bytes.full / MIB, 250, 1, 'MiB'],
    [`History of 150 large dabs (${bytes.steps} kept), its cap`, bytes.history / MIB, bytes.cap / MIB, 1, 'MiB'],
  ];
}

async function props() {
  const { levelFileWithProps, moveOneProp } = await bundled('in-node');
  const [fewCalls, manyCalls] = await drawCallsOf([10, 10_000].map(levelFileWithProps));
  return [
    ['A frame with 10,000 copies of ten props, with ten', manyCalls, fewCalls, 1, 'calls'],
    ['Moving one prop among 100,000, a quarter of a frame', moveOneProp(), 4, 1],
  ];
}

async function riding() {
  const { tenMinutesOfRiding, testRideOfOneKilometer } = await bundled('in-node');
  const { replay, withLegs } = tenMinutesOfRiding();
  return [
    ['Ten minutes of riding, the limit', replay, 1000, 1],
    ['The same with legs, as the clock runs it', withLegs, 1000, 1],
    ['A test ride of 1.1 km with its flags, the limit', testRideOfOneKilometer(), 100, 1],
    ['From a key press to the gauge, the limit', await framesUntilKeyShows(), 1, 1, 'frames'],
  ];
}

async function fog() {
  const bsl = (await bundled('in-node')).parseLargestLevel();
  const { shaders, frames } = await changeFog();
  return [
    ['Compiled for changes of fog and FOV, none', shaders, 0, 1, 'shaders'],
    ['From such a change to the picture, the limit', frames, 1, 1, 'frames'],
    [`Parsing ${bsl.name} (${bsl.kilobytes} kB of BSL), the limit`, bsl.milliseconds, 100, 1],
  ];
}

async function noise() {
  const { stockPlanet, twentyOctaves } = await bundled('in-node');
  const planet = stockPlanet();
  const octaves = twentyOctaves();
  return [
    ['The stock planet, a hand-written loop', planet.graph, planet.byHand, 1.2],
    ['1025² × 20 octaves of gradient noise, simplex-noise', octaves.gradient, octaves.simplex, 0.6],
    ['The same of sparse convolution, simplex-noise', octaves.sparse, octaves.simplex, 4],
  ];
}

async function spring() {
  const { rest, mapcompile, baking, convert } = await benchSpringMap();
  return [
    ['A 16 × 16 Spring map without baking, mapcompile if installed', rest, mapcompile, mapcompile && 1, 's'],
    ['Baking its texture on one core', baking, undefined, undefined, 's'],
    ['Its peak memory with baking, the limit', convert.megabytes, 1024, 1, 'MiB'],
  ];
}

export const PARTS = {
  frames: ({ isLong }) => benchFrames(isLong),
  gdal,
  dabs,
  units,
  globe: ({ isLong }) => benchGlobe(isLong ? FLIGHT_MINUTES : 0),
  erosion: async () => (await bundled('erosion')).benchErosion(),
};

/** These run only with --long, or by name. */
export const LONG_PARTS = { terrain, memory, props, riding, fog, noise, spring, compiling };
