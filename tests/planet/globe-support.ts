import { Vector2 } from 'three';
import { buildTile, FINE_TEXELS, planetFromJson } from '../../src/planet/core';
import { buildMesh } from '../../src/planet/core/globe/build-mesh';
import { lensFor } from '../../src/planet/view/camera/lens';

export const RADIUS = 6_000_000;
export const LENS = lensFor(new Vector2(1280, 720), { top: 42, right: 970, bottom: 682 });

export const planetOf = (nodes, more = {}) =>
  planetFromJson('test.json', {
    version: 1,
    radiusMeters: RADIUS,
    nodes,
    outputs: { mountainHeight: 'height' },
    ...more,
  }).planet;

/** Hills at every scale, with a sea in half of the hollows. */
export const hillyPlanet = (more = {}) =>
  planetOf(
    {
      height: {
        type: 'monofractal',
        largestFeatureMeters: 60_000,
        smallestFeatureMeters: 200,
        resultScaleMeters: 5000,
      },
    },
    more,
  );

export const cameraAt = (latitudeDegrees, longitudeDegrees, heightMeters, headingDegrees = 0, pitchDegrees = -90) => ({
  latitudeDegrees,
  longitudeDegrees,
  heightMeters,
  headingDegrees,
  pitchDegrees,
});

export const FINE = buildTile(hillyPlanet(), { face: 0, level: 0, column: 0, row: 0 }, FINE_TEXELS);

/** It has its own mesh. To save time, fine ones all carry the same full-sized pictures. */
export const quickTile = (planet, address, texels) =>
  texels === FINE_TEXELS ? { ...FINE, ...buildMesh(planet, address, 1) } : { ...buildTile(planet, address, 1), texels };
