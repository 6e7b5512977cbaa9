// Ground for the tests of where units can go.
import { fractalNoise } from '../../src/common/random';
import { buildLayer, createTerrain, placeOfVertex } from '../../src/terrain/core';

/** `heightAt` takes metres east and south of the middle. The sea is at 0. */
export function groundOf(widthMeters, depthMeters, heightAt = () => 5, cellMeters = 1) {
  const lattice = { columns: widthMeters / cellMeters + 1, rows: depthMeters / cellMeters + 1, cellMeters };
  const heights = buildLayer(lattice, (column, row) => {
    const { x, z } = placeOfVertex(lattice, column, row);
    return heightAt(x, z);
  });
  return createTerrain(heights, cellMeters, { seaMeters: 0 });
}

/** Hills, coasts and rough patches, on which every class is stopped often. */
export function hillsOf(seed, reliefMeters = 60) {
  const noise = (x, z, meters, octaves, salt) => fractalNoise(50 + x / meters, 50 + z / meters, seed + salt, octaves);
  const middle = noise(0, 0, 70, 4, 0);
  return (x, z) =>
    reliefMeters * (noise(x, z, 70, 4, 0) - middle + 0.05 * noise(x, z, 4, 1, 1) * noise(x, z, 40, 1, 2));
}

export const stance = (x, z) => ({ x, z, headingDegrees: 0 });
export const spot = (x, z, metalPerSecond = 2) => ({ ...stance(x, z), metalPerSecond });
