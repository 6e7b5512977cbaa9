import { directionOf, readPlanetFile, samplerOf } from '../../src/planet/core';
import { textFile } from './files';

/** The node "height" is Mountain Height. */
export const planetJson = (nodes, more = {}) => ({
  version: 1,
  radiusMeters: 6_000_000,
  nodes,
  outputs: { mountainHeight: 'height', ...('colour' in nodes && { colour: 'colour' }) },
  ...more,
});
export const planetFile = (nodes, more) => textFile('world.json', JSON.stringify(planetJson(nodes, more)));
export const planetWith = (nodes, more) => readPlanetFile(planetFile(nodes, more)).planet;

export const towards = (latitudeDegrees, longitudeDegrees) =>
  Float64Array.from(directionOf({ latitudeDegrees, longitudeDegrees }));
export const heightOf = (planet, latitude = 0, longitude = 0) =>
  samplerOf(planet).heights(towards(latitude, longitude))[0];

/** Ground that rises to the north by a metre for each of `run`. */
export const rampNodes = (run) => ({
  here: { type: 'surfacePos' },
  north: { type: 'vectorElement', vector: 'here', element: 2 },
  height: { type: 'multiply', a: 'north', b: 1 / run },
});
