// Measures each speed target beside what it is compared with, and prints a table. See docs/speed.md.
// Usage: npm run bench -- [GAME_FOLDER [BARSCRIPTCOMPILER_FOLDER]]
import { chromium } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { build } from 'vite';
import { benchCompile } from './cob-compile.js';
import { drawCallsOf } from './draw-calls.js';
import { changeFog } from './fog.js';
import { benchFrames, describeFrames } from './frames.js';
import { benchGlobe } from './globe.js';
import { framesUntilKeyShows } from './key-press.js';
import { benchSpringMap } from './spring-map.js';
import { findBrowser, SOFTWARE_WEBGL_FLAGS } from '../scripts/find-browser.js';

const OUT = 'node_modules/.cache/bench';
const MIB = 1024 * 1024;

async function measureInBrowser() {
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
    return { ...(await page.evaluate(() => window.benchmark())), version: browser.version() };
  } finally {
    await browser.close();
  }
}

async function measureInNode() {
  await build({
    logLevel: 'error',
    build: {
      outDir: `${OUT}/node`,
      ssr: 'bench/in-node.js',
      rolldownOptions: { output: { entryFileNames: 'bench.mjs', chunkFileNames: '[name].mjs' } },
    },
  });
  setFlagsFromString('--expose-gc');
  globalThis.gc = runInNewContext('gc');
  const {
    dabUnderLayers,
    dabUnderMoves,
    dragRoadPoint,
    largeDab,
    flyGrid,
    memory,
    walkingUnits,
    editLuaScript,
    tenMinutesOfRiding,
    testRideOfOneKilometer,
    stockPlanet,
    twentyOctaves,
    parseLargestLevel,
    levelFileWithProps,
    moveOneProp,
    listLargeGame,
  } = await import(`../${OUT}/node/bench.mjs`);
  return {
    bsl: parseLargestLevel(),
    units: walkingUnits(),
    game: await listLargeGame(),
    luaEdit: await editLuaScript(),
    props: { calls: await drawCallsOf([10, 10_000].map(levelFileWithProps)), move: moveOneProp() },
    riding: tenMinutesOfRiding(),
    testRide: testRideOfOneKilometer(),
    planet: stockPlanet(),
    octaves: twentyOctaves(),
    bytes: await memory(),
    large: largeDab(),
    layered: { 32: dabUnderLayers(257, 32, 1001), 512: dabUnderLayers(2049, 512, 31) },
    road: dragRoadPoint(),
    moves: dabUnderMoves(),
    smooth: flyGrid(false),
    rough: flyGrid(true),
  };
}

console.error('Building the rival mesh and its BVH takes about a minute, and 3 GiB.');
const { milliseconds: small, bvhBytes, version } = await measureInBrowser();
const keyFrames = await framesUntilKeyShows();
const fog = await changeFog();
const frames = await benchFrames();
const {
  props,
  game,
  bsl,
  units,
  luaEdit,
  riding,
  testRide,
  planet,
  octaves,
  bytes,
  large,
  layered,
  road,
  moves,
  smooth,
  rough,
} = await measureInNode();
const springMap = await benchSpringMap();
console.error('The globe takes about 12 minutes, ten of them flying.');
const globe = await benchGlobe();
const [gameFolder, publicCompilerFolder] = process.argv.slice(2);
const compiled = gameFolder && (await benchCompile(gameFolder, publicCompilerFolder));

function row(what, ours, other, limit, unit = 'ms') {
  const digits = (value) => `${Number(value.toPrecision(3))} ${unit}`;
  return [
    what,
    digits(ours),
    digits(other),
    (ours / other).toPrecision(3),
    limit.toFixed(2),
    ours / other <= limit ? 'met' : 'MISSED',
  ];
}
const rows = [
  ['What, against what', 'Ours', 'Other', 'Ratio', 'At most', ''],
  row('Dab of 32 at 4097, the same at 257', small['ours 4097'], small['ours 257'], 1.2),
  ...[257, 4097].map((side) =>
    row(`Dab of 32 at ${side}, tuned three-mesh-bvh`, small[`ours ${side}`], small[`bvh ${side}`], 1 / 4),
  ),
  ...[257, 4097].map((side) =>
    row(`Dab of 32 at ${side}, the bare array`, small[`ours ${side}`], small[`bare ${side}`], 1.5),
  ),
  row('Dab of 512, a bare raise plus normals', large.ours, large.bare, 1),
  row('Dab of 32 under four layers and a road, with none', small['layered 257'], small['ours 257'], 1.5),
  ...Object.entries(layered).map(([cells, times]) =>
    row(`Dab of ${cells} under them before upload, with none`, times.layered, times.bare, 1.5),
  ),
  row('Dragging a point of a 1 km road, 20 dabs of 32', road.drag, road.twentyDabs, 1),
  row('The tiles that it recomposes, all under the road', road.draggedTiles, road.roadTiles, 1, 'tiles'),
  row('Dab of 32 with Where units can go at 32 × 32, a quarter of a frame', moves.large, 4, 1),
  row('The same, at 8 × 8', moves.large, moves.small, 2),
  ...Object.entries({ smooth, rough }).flatMap(([ground, times]) =>
    ['article', 'engine'].map((model) => row(`Fly grid (${model}, ${ground}), a sum`, times[model], times.sum, 12)),
  ),
  row('Level of heights alone, the limit', bytes.bare / MIB, 250, 1, 'MiB'),
  row('Level with water and paint all over, the limit', bytes.full / MIB, 250, 1, 'MiB'),
  row(`History of 150 large dabs (${bytes.steps} kept), its cap`, bytes.history / MIB, bytes.cap / MIB, 1, 'MiB'),
  row('Listing a game of 1,000 units, reading and compiling', game.list, game.readAndCompile, 3),
  ...units.flatMap(([walk, times]) => [
    row(`A frame of 1,000 units (${walk} walk), the limit`, times[1000], 1, 1),
    row('The same, a frame of 100', times[1000], times[100], 12),
  ]),
  row('An edit to a Lua script, 30 s into a take, the limit', luaEdit, 200, 1),
  row(
    'A frame of the opening view, release 0.1.0',
    1000 / frames[0].ours.perSecond,
    1000 / frames[0].release.perSecond,
    1 / 5,
  ),
  row('A frame with 10,000 copies of ten props, with ten', props.calls[1], props.calls[0], 1, 'calls'),
  row('Moving one prop among 100,000, a quarter of a frame', props.move, 4, 1),
  row('Ten minutes of riding, the limit', riding.replay, 1000, 1),
  row('The same with legs, as the clock runs it', riding.withLegs, 1000, 1),
  row('A test ride of 1.1 km with its flags, the limit', testRide, 100, 1),
  row('From a key press to the gauge, the limit', keyFrames, 1, 1, 'frames'),
  [
    'Shaders compiled for changes of fog and FOV',
    String(fog.shaders),
    '0',
    '',
    '',
    fog.shaders === 0 ? 'met' : 'MISSED',
  ],
  row('From such a change to the picture, the limit', fog.frames, 1, 1, 'frames'),
  row(`Parsing ${bsl.name} (${bsl.kilobytes} kB of BSL), the limit`, bsl.milliseconds, 100, 1),
  row('The stock planet, a hand-written loop', planet.graph, planet.byHand, 1.2),
  row('1025² × 20 octaves of gradient noise, simplex-noise', octaves.gradient, octaves.simplex, 0.6),
  row('The same of sparse convolution, simplex-noise', octaves.sparse, octaves.simplex, 4),
  ...(springMap.mapcompile
    ? [row('A 16 × 16 Spring map without baking, mapcompile', springMap.rest, springMap.mapcompile, 1, 's')]
    : []),
  row('Its peak memory with baking, the limit', springMap.convert.megabytes, 1024, 1, 'MiB'),
  ...globe.map((cells) => row(...cells)),
  ...(compiled?.publicSeconds
    ? [row('cob compile, BARScriptCompiler', compiled.seconds, compiled.publicSeconds, 1 / 100, 's')]
    : []),
];
const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => cells[column].length)));
console.log(
  `${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}, Chromium ${version} on SwiftShader\n`,
);
for (const cells of rows)
  console.log(
    cells.map((cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]))).join('  '),
  );
console.log(
  `\nEach dab of 32 includes a wait that alone takes ${small.wait.toFixed(2)} ms. The BVH mesh holds ${Math.round(bvhBytes / MIB)} MiB.`,
);
console.log(`Baking that Spring map's texture takes ${springMap.baking.toFixed(1)} s of one core.`);
if (!springMap.mapcompile) console.log("Install Debian's `spring` to compare its export with mapcompile.");
for (const result of frames) console.log(describeFrames(result));
if (compiled) {
  const { files, seconds, shipped, sameBytes } = compiled;
  console.log(
    `cob compile: ${compiled.compiled} of ${files} scripts in ${seconds.toFixed(2)} s, ${sameBytes} of ${shipped} with the shipped bytes.`,
  );
}
