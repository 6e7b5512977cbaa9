// The planet's evaluator, on one core: against a hand-written loop, and against simplex-noise.
import { createNoise4D } from 'simplex-noise';
import { nextRandom } from '../src/common/random';
import { curveThrough, gridDirections, planetFromJson, samplerOf } from '../src/planet/core';
import { fractalSettingsOf } from '../src/planet/core/kernels';
import { BASIS_FUNCTIONS, octavesOf } from '../src/planet/core/noise/fractal';
import { BATCH_POINTS } from '../src/planet/core/noise/octave';
import { createNoiseWorkspace } from '../src/planet/core/noise/workspace';
import { INITIAL_PLANET_UI, STOCK_PLANET } from '../src/planet/model';
import { TILE_SIDE } from '../src/terrain/core';
import { CELL_METERS, race } from './common.js';

const SIDE = 1025;
const OCTAVES = 20;
/** As in the presets, the finest octave is as large as a cell, so there nearly every point has a noise cell of its own. */
const LARGEST_METERS = CELL_METERS * 2 ** (OCTAVES - 1);

/** The level's directions in the order of Make level here: tile by tile. */
function levelTiles(radiusMeters, side) {
  const firsts = Array.from({ length: Math.ceil(side / TILE_SIDE) }, (_, index) => index * TILE_SIDE);
  return firsts.flatMap((row) =>
    firsts.map((column) =>
      gridDirections(INITIAL_PLANET_UI.site, radiusMeters, {
        eastMeters: (column - (side - 1) / 2) * CELL_METERS,
        northMeters: (row - (side - 1) / 2) * CELL_METERS,
        cellMeters: CELL_METERS,
        columns: Math.min(TILE_SIDE, side - column),
        rows: Math.min(TILE_SIDE, side - row),
      }),
    ),
  );
}

/** The stock planet's Mountain Height with no graph: the same basis and curves, and all arithmetic fused into one loop. */
function writtenByHand(planet) {
  const { nodes, radiusMeters } = planet;
  const workspace = createNoiseWorkspace();
  const buffer = () => new Float64Array(BATCH_POINTS);
  const [surface, drifted] = [0, 1].map(() => [buffer(), buffer(), buffer()]);
  const [noise, weights, continents, plates, crests, swells, hills] = Array.from({ length: 7 }, buffer);
  const curves = Object.entries(nodes).filter(([, { type }]) => type === 'curve');
  const { poles, shelf, rifts, deeps, belts, interior, bluffs } = Object.fromEntries(
    curves.map(([id, { points, isSmooth }]) => [id, curveThrough(points, isSmooth)]),
  );
  function fractal(id, channel) {
    const { type, roughness, resultScaleMeters, offset, gain } = nodes[id];
    const octaves = octavesOf(fractalSettingsOf(planet, nodes[id], channel));
    const ratio = nodes[roughness]?.value ?? roughness;
    return (positions, count, out) => {
      out.fill(0);
      if (type === 'ridged') weights.fill(1);
      let strength = resultScaleMeters;
      for (const octave of octaves) {
        BASIS_FUNCTIONS.gradient(octave, positions, count, noise, workspace);
        const amount = strength * octave.share;
        if (type !== 'ridged') for (let i = 0; i < count; i++) out[i] += amount * noise[i];
        else
          for (let i = 0; i < count; i++) {
            const ridge = offset - Math.abs(noise[i]);
            const signal = weights[i] * ridge * ridge;
            out[i] += amount * signal;
            weights[i] = gain * signal < 1 ? gain * signal : 1;
          }
        strength *= ratio;
      }
    };
  }
  const drifts = [0, 1, 2].map((axis) => fractal('drift', axis));
  const layers = [
    [fractal('continents'), drifted, continents],
    [fractal('plates'), drifted, plates],
    [fractal('crests'), surface, crests],
    [fractal('swells'), surface, swells],
    [fractal('hills'), surface, hills],
  ];
  const atPole = (id) => samplerOf(planet).numbers(id, { directions: Float64Array.of(0, 0, 1) })[0];
  const seaLevel = atPole('crust') - atPole('inland');
  const peakMeters = nodes.mountainHeight.value;
  const trenchMeters = nodes.base.b;

  return (directions) => {
    const heights = new Float64Array(directions.length / 3);
    for (let first = 0; first < heights.length; first += BATCH_POINTS) {
      const count = Math.min(BATCH_POINTS, heights.length - first);
      surface.forEach((out, axis) => {
        for (let i = 0; i < count; i++) out[i] = radiusMeters * directions[3 * (first + i) + axis];
      });
      drifted.forEach((out, axis) => {
        drifts[axis](surface, count, out);
        for (let i = 0, from = surface[axis]; i < count; i++) out[i] += from[i];
      });
      for (const [fill, positions, out] of layers) fill(positions, count, out);
      for (let i = 0; i < count; i++) {
        const inland = continents[i] + poles((Math.asin(directions[3 * (first + i) + 2]) * 180) / Math.PI) - seaLevel;
        const floor = shelf(inland);
        const base = floor + (trenchMeters - floor) * rifts(plates[i]) * deeps(inland);
        heights[first + i] =
          base + crests[i] * belts(plates[i]) * interior(inland) * peakMeters + swells[i] + bluffs(hills[i]);
      }
    }
    return heights;
  };
}

export function stockPlanet() {
  const planet = STOCK_PLANET.definition;
  const tiles = levelTiles(planet.radiusMeters, 257);
  const { heights } = samplerOf(planet);
  const byHand = writtenByHand(planet);
  const expected = heights(tiles[0]);
  if (byHand(tiles[0]).some((meters, index) => !(Math.abs(meters - expected[index]) < 1e-3)))
    throw new Error('The hand-written loop no longer gives the stock planet.');
  return race({ graph: () => tiles.map((tile) => heights(tile)), byHand: () => tiles.map(byHand) }, 9, 2);
}

export function twentyOctaves() {
  const radiusMeters = STOCK_PLANET.definition.radiusMeters;
  const tiles = levelTiles(radiusMeters, SIDE);
  function ours(basis) {
    const height = {
      type: 'monofractal',
      basis,
      largestFeatureMeters: LARGEST_METERS,
      smallestFeatureMeters: CELL_METERS,
    };
    const { planet } = planetFromJson('bench', {
      version: 1,
      nodes: { height },
      outputs: { mountainHeight: 'height' },
    });
    if (octavesOf(fractalSettingsOf(planet, planet.nodes.height)).length !== OCTAVES)
      throw new Error('Not 20 octaves.');
    return () => tiles.map((tile) => samplerOf(planet).heights(tile));
  }
  const random = { seed: 1 };
  const noise4D = createNoise4D(() => nextRandom(random));
  function simplexTile(directions) {
    const heights = new Float64Array(directions.length / 3);
    for (let index = 0; index < heights.length; index++) {
      let sum = 0;
      for (
        let octave = 0, scale = radiusMeters / LARGEST_METERS, strength = 5000;
        octave < OCTAVES;
        octave++, scale *= 2, strength /= 2
      )
        sum +=
          strength *
          noise4D(
            directions[3 * index] * scale,
            directions[3 * index + 1] * scale,
            directions[3 * index + 2] * scale,
            0.3,
          );
      heights[index] = sum;
    }
    return heights;
  }
  return race({ gradient: ours('gradient'), sparse: ours('sparse'), simplex: () => tiles.map(simplexTile) }, 3, 0);
}
