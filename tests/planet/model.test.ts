import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  crossSectionOf,
  curveThrough,
  evenDirections,
  findCoast,
  samplerOf,
  surveyPlanet,
  surveySite,
  thumbnailsOf,
} from '../../src/planet/core';
import { INITIAL_PLANET_UI, planetOf } from '../../src/planet/model';
import { PLANET_PRESETS, presetPlanet } from '../../src/planet/model/presets';
import { setParam } from '../../src/store';
import { heightOf, planetWith, rampNodes, towards } from '../support/planet';
import { openStore } from '../support/store';

const R = 6_000_000;
const shareOf = (values, holds) => values.filter(holds).length / values.length;
const greyOf = (value, low, high) => ({ type: 'gradient', value, stops: [[low, '#000000'], [high, '#ffffff']] }); // prettier-ignore
const redAt = (planet, latitude, longitude) =>
  samplerOf(planet).colours({ directions: towards(latitude, longitude) })[0];

describe('the inputs', () => {
  it.each(['worldPosition', 'surfacePos'])(
    '%s gives Mountain Height metres from the centre, with element 2 north',
    (type) => {
      const element = (index) =>
        planetWith(
          { p: { type }, height: { type: 'vectorElement', vector: 'p', element: index } },
          { fourthMeters: 12 },
        );
      expect([0, 1, 2, 3].map((index) => heightOf(element(index), 30, 60))).toEqual(
        [(R * Math.sqrt(3)) / 4, (R * 3) / 4, R / 2, 12].map((meters) => expect.closeTo(meters, 6)),
      );
    },
  );

  it('Latitude is the true one, where the linear rescaling gives 45° for 30°', () => {
    const { planet } = presetPlanet('latitude');
    const valueOf = (id, latitude) => samplerOf(planet).numbers(id, { directions: towards(latitude, 10) })[0];
    expect([-90, -30, 0, 30, 90].map((latitude) => valueOf('latitude', latitude))).toEqual(
      [-90, -30, 0, 30, 90].map((degrees) => expect.closeTo(degrees, 9)),
    );
    expect(valueOf('rescaled', 30)).toBeCloseTo(45, 9);
  });

  it('World Position is lifted by the ground for Colour, and Surface Pos is not', () => {
    const colouredAt = (type) =>
      planetWith({
        height: { type: 'constant', value: 1000 },
        p: { type },
        north: { type: 'vectorElement', vector: 'p', element: 2 },
        colour: greyOf('north', R, R + 2550),
      });
    expect(['worldPosition', 'surfacePos'].map((type) => redAt(colouredAt(type), 90, 0))).toEqual([100, 0]);
  });

  it('Altitude is metres above the radius, and Slope is degrees', () => {
    expect(
      redAt(planetWith({ ...rampNodes(3000), a: { type: 'altitude' }, colour: greyOf('a', 0, 2550) }), 30, 0),
    ).toBe(100);
    expect(redAt(planetWith({ ...rampNodes(1), s: { type: 'slope' }, colour: greyOf('s', 0, 255) }), 0, 20)).toBe(45);
  });
});

describe('the nodes', () => {
  it.each([
    [{ type: 'add', a: 6, b: -2 }, 4],
    [{ type: 'subtract', a: 6, b: -2 }, 8],
    [{ type: 'multiply', a: 6, b: -2 }, -12],
    [{ type: 'divide', a: 6, b: -2 }, -3],
    [{ type: 'minimum', a: 6, b: -2 }, -2],
    [{ type: 'maximum', a: 6, b: -2 }, 6],
    [{ type: 'absolute', value: -2 }, 2],
    [{ type: 'blend', a: 6, b: -2, mask: 0.25 }, 4],
    [{ type: 'blend', a: 6, b: -2, mask: 7 }, -2],
    [{ type: 'curve', value: 1, points: [[0, 10], [4, 30]], isSmooth: false }, 15], // prettier-ignore
    [{ type: 'curve', value: 0.25, points: [[0, 0], [1, 1]] }, 3 / 16 - 2 / 64], // prettier-ignore
  ])('%j gives %d', (height, meters) => expect(heightOf(planetWith({ height }))).toBe(meters));

  it('a smooth curve passes through its points and never overshoots them', () => {
    fc.assert(
      fc.property(
        fc.array(fc.integer({ min: -99, max: 99 }), { minLength: 2, maxLength: 8 }),
        fc.double({ min: 0, max: 1, noNaN: true }),
        (ys, share) => {
          const curve = curveThrough(
            ys.map((y, x) => [x * x, y]),
            true,
          );
          ys.slice(1).forEach((y, x) => {
            const between = curve(x * x + share * (2 * x + 1));
            expect(curve(x * x)).toBeCloseTo(ys[x], 9);
            expect(Math.abs(between - y) + Math.abs(between - ys[x])).toBeCloseTo(Math.abs(y - ys[x]), 9);
          });
        },
      ),
    );
  });

  it('Flood puts a share of the surface below zero: a quarter of a sphere lies south of 30°S', () => {
    const planet = planetWith({
      latitude: { type: 'latitude' },
      height: { type: 'flood', value: 'latitude', share: 0.25 },
    });
    expect(heightOf(planet, -30)).toBeCloseTo(0, 1);
  });

  it('Flood does so for features of any size', () => {
    const pebbles = { type: 'monofractal', largestFeatureMeters: 50 };
    const planet = planetWith({ pebbles, height: { type: 'flood', value: 'pebbles', share: 0.9 } });
    expect(shareOf(samplerOf(planet).heights(evenDirections(3001)), (meters) => meters < 0)).toBeCloseTo(0.9, 1);
  });

  it('Domain distortion moves a position by about its amount', () => {
    const planet = planetWith({
      moved: { type: 'distort', resultScaleMeters: 1000, largestFeatureMeters: 1e5, smallestFeatureMeters: 1e5 },
      after: { type: 'vectorElement', vector: 'moved', element: 0 },
      before: { type: 'vectorElement', element: 0 },
      height: { type: 'subtract', a: 'after', b: 'before' },
    });
    const farthest = Math.max(...samplerOf(planet).heights(evenDirections(2000)).map(Math.abs));
    expect(Math.abs(farthest - 1000)).toBeLessThan(300);
  });
});

describe('the presets', () => {
  const earth = presetPlanet('earth').planet;

  it('the default has peaks near 9,000 m and trenches near −11,000 m', () => {
    const { highest, lowest } = surveyPlanet(planetOf(openStore().getState()));
    expect([Math.abs(highest.meters - 9000) < 600, Math.abs(lowest.meters + 11_000) < 600]).toEqual([true, true]);
  });

  it.each(PLANET_PRESETS)('%s is the same on both sides of the date line, and from every side of a pole', (name) => {
    const { planet } = presetPlanet(name);
    expect(heightOf(planet, 12, 180)).toBeCloseTo(heightOf(planet, 12, -180), 5);
    expect(heightOf(planet, 90, 77)).toBe(heightOf(planet, 90, -10));
  });

  it('the simple panel drives the graph: sea share holds for any seed, and mountains scale', () => {
    const store = openStore();
    const heights = () => samplerOf(planetOf(store.getState())).heights(evenDirections(3001));
    for (const [seed, share] of [[1, 0.2], [2, 0.5], [3, 0.9]]) {
      setParam(store, 'planet.seed', seed);
      setParam(store, 'planet.seaShare', share);
      expect(Math.abs(shareOf(heights(), (meters) => meters < 0) - share)).toBeLessThan(0.025);
    } // prettier-ignore
    const [flat, usual, double] = [0, 9000, 18_000].map(
      (meters) => (setParam(store, 'planet.mountainHeight', meters), Math.max(...heights())),
    );
    expect([flat < 1500, double > 1.8 * usual]).toEqual([true, true]);
  });

  it('the fourth dimension morphs the world smoothly', () => {
    const heightsAt = (fourthMeters) => samplerOf({ ...earth, fourthMeters }).heights(evenDirections(200));
    const before = heightsAt(0);
    const change = (meters) => Math.max(...heightsAt(meters).map((height, index) => Math.abs(height - before[index])));
    expect([change(0.01) < 0.05, change(2e6) > 3000]).toEqual([true, true]);
  });

  it("the tutorial's clone follows the peaks at Surface Pos, and not at World Position", () => {
    const { planet } = presetPlanet('surface-pos');
    const sampler = samplerOf(planet);
    const directions = evenDirections(1000);
    const heightsMeters = sampler.heights(directions);
    const strayOf = (id) =>
      Math.max(
        ...sampler
          .numbers(id, { directions, heightsMeters })
          .map((value, index) => Math.abs(value - heightsMeters[index] / planet.nodes.mountainHeight.value)),
      );
    expect([strayOf('cloneAtSurfacePos') < 1e-12, strayOf('cloneAtWorldPosition') > 0.5]).toEqual([true, true]);
  });

  it('the cross-section reads the texture where the ground ends up', () => {
    const planet = planetWith({ height: { type: 'vectorElement', element: 0 } }, { radiusMeters: 1000 });
    const { groundMeters, atWorldPosition } = crossSectionOf(planet, { latitudeDegrees: 0, longitudeDegrees: 0 }, 5, 2);
    expect([groundMeters[2], atWorldPosition[2]]).toEqual([expect.closeTo(1000), expect.closeTo(2000)]);
  });

  it.each([0.1, 0.5, 0.8])('clouds of cover %d cover about that much of the sky', (cover) => {
    const sampler = samplerOf({ ...earth, clouds: [{ ...earth.clouds[0], cover }] });
    expect(
      Math.abs(shareOf(sampler.cloudDensities(0, evenDirections(3001)), (density) => density > 0.13) - cover),
    ).toBeLessThan(0.06);
  });

  it('the nearest coast has land and sea, from the middle of an ocean too', () => {
    const site = { ...INITIAL_PLANET_UI.site, latitudeDegrees: -20, longitudeDegrees: -140 };
    const { lowest, highest } = surveySite(earth, { ...site, ...findCoast(earth, site) });
    expect([heightOf(earth, -20, -140) < -1000, lowest.meters < 0, highest.meters > 0]).toEqual([true, true, true]);
    expect(findCoast(planetWith({ height: { type: 'constant', value: 5 } }), site)).toBeUndefined();
  });

  it('a node that feeds Mountain Height is read at Surface Pos, and any other on the ground', () => {
    const north = { type: 'vectorElement', vector: 'here', element: 2 };
    const height = { type: 'multiply', a: 'north', b: 0.001 };
    const planet = planetWith({ here: { type: 'worldPosition' }, north, height, clone: height });
    const thumbnails = thumbnailsOf(planet, { latitudeDegrees: 90, longitudeDegrees: 0 });
    // The ground at the pole is R / 1000 high, which lifts its World Position by 6,000 m.
    expect(['height', 'clone'].map((id) => thumbnails.get(id).atSite[0])).toEqual([
      expect.closeTo(6000),
      expect.closeTo(6006),
    ]);
    // The top row of 32 lies half a row from the pole.
    expect(thumbnails.get('height').range[1]).toBeCloseTo(6000 * Math.cos(Math.PI / 64), 3);
  });

  it('the node that is Mountain Height reads the height of the highest peak', () => {
    const { planet } = presetPlanet('earth');
    const { highest } = surveyPlanet(planet);
    const [meters] = thumbnailsOf(planet, highest).get(planet.outputs.mountainHeight).atSite;
    expect(meters).toBeGreaterThan(9000);
    expect(meters).toBe(heightOf(planet, highest.latitudeDegrees, highest.longitudeDegrees));
  });

  it("a thumbnail has north up, and gives the node's value at the chosen place", () => {
    const planet = planetWith({ height: { type: 'latitude' }, five: { type: 'constant', value: 5 } });
    const { height, five } = Object.fromEntries(thumbnailsOf(planet, { latitudeDegrees: 40, longitudeDegrees: 0 }));
    expect([height.pixels[0], height.pixels.at(-4) < 20, height.atSite]).toEqual([255, true, [expect.closeTo(40)]]);
    expect([five.pixels, five.atSite]).toEqual([null, [5]]);
  });
});
