import { describe, expect, it } from 'vitest';
import { eraseProps, NOTHING_PLACED, scatterProps, shapeOf, withKindToggled } from '../../src/placement/core';
import { scatterRulesIn, updatePlaceSettings } from '../../src/placement/model';
import { setParam } from '../../src/store';
import { pathThrough, withPaths } from '../../src/terrain/core';
import { propAt, storeWith } from '../support/placing';
import { terrainOf } from '../support/terrain';

const FLAT = terrainOf(129, 129);
// Sea to the west of x = −20, and a cliff to the east of x = 20.
const SHORE = { ...terrainOf(65, 65, (column) => (column < 22 ? -1 : 4 * Math.max(column - 42, 0))), seaMeters: -0.5 };
const STOCK_RULES = scatterRulesIn(storeWith([]).getState());

/** The props that some dabs add. */
function planted(terrain, changes, { dabs = 4, ...standing } = {}) {
  let placement = { ...NOTHING_PLACED, ...standing };
  const before = placement.props.length;
  for (let seed = 1; seed <= dabs; seed++) {
    const scatter = {
      ...STOCK_RULES,
      x: 0,
      z: 0,
      radiusMeters: 40,
      spacingMeters: 4,
      strength: 1,
      symmetry: 'none',
      seed: 7919 * seed,
    };
    placement = { ...placement, props: scatterProps(terrain, placement, { ...scatter, ...changes }) };
  }
  return placement.props.slice(before);
}

const nearestPairMeters = (props) =>
  Math.min(...props.flatMap((a, index) => props.slice(0, index).map((b) => Math.hypot(a.x - b.x, a.z - b.z))));
const rangeOf = (props, key) => [Math.min, Math.max].map((pick) => pick(...props.map((prop) => prop[key])));

describe('scattering', () => {
  it('keeps its spacing, and keeps trees off water and cliffs', () => {
    const props = planted(SHORE, {});
    expect(props.length).toBeGreaterThan(80);
    expect(props.filter(({ x, z }) => x < -21 || x > 20 || Math.hypot(x, z) > 40)).toEqual([]);
    expect(nearestPairMeters(props)).toBeGreaterThanOrEqual(4);
  });

  it('plants and erases with the symmetry', () => {
    const props = planted(SHORE, { z: 30, radiusMeters: 10, symmetry: 'mirrorZ' }, { dabs: 1 });
    const side = (sign) => props.filter(({ z }) => sign * z > 0).map(({ kind, x, z }) => [kind, x, sign * z]);
    expect([side(1).length > 5, side(-1)]).toEqual([true, side(1)]);
    expect(['none', 'mirrorZ'].map((symmetry) => eraseProps(props, { x: 0, z: 30 }, 10, symmetry).length)).toEqual([
      props.length / 2,
      0,
    ]);
  });

  it('keeps to its slopes and heights, and varies sizes as far as it is told', () => {
    // The cliff rises 2 m in each metre from x = 20, so 10 to 30 m lie from x = 25 to 35.
    const props = planted(SHORE, {
      kinds: ['rock'],
      slopeDegrees: { min: 50, max: 70 },
      heightMeters: { min: 10, max: 30 },
      scale: 0.5,
      variation: 0.2,
    });
    const [west, east] = rangeOf(props, 'x');
    const [least, most] = rangeOf(props, 'scale');
    expect([props.length > 10, west >= 25, east <= 35, least >= 0.4, most <= 0.6, most - least > 0.1]).toEqual(
      new Array(6).fill(true),
    );
    expect(planted(FLAT, { slopeDegrees: { min: 5, max: 90 } })).toEqual([]);
  });

  it.each([0.1, 0.25, 0.5, 0.9])('fills about %f of the room at that density, however long it goes on', (density) => {
    const inside = (changes) =>
      planted(FLAT, { radiusMeters: 80, ...changes }, { dabs: 25 }).filter(({ x, z }) => Math.hypot(x, z) < 60).length;
    expect(inside({ density }) / inside({}) / density).toBeCloseTo(1, 0.4);
  });

  it('spaces cottages by their shape, and keeps trees out of a cottage and a box', () => {
    const { min, max } = shapeOf(NOTHING_PLACED, 'cottage');
    const village = planted(FLAT, { kinds: ['cottage'], spacingMeters: 1, variation: 0 });
    expect([village.length > 10, nearestPairMeters(village) >= Math.min(max.x - min.x, max.z - min.z)]).toEqual([
      true,
      true,
    ]);
    const box = { x: 15, z: 0, headingDegrees: 90, widthMeters: 60, depthMeters: 6, heightMeters: 3 };
    const wood = planted(
      FLAT,
      { spacingMeters: 2 },
      { props: [propAt('cottage', -15, 0, { scale: 3 })], boxes: [box] },
    );
    const isInCottage = ({ x, z }) => Math.abs(x + 15) < 3 * max.x && Math.abs(z) < 3 * Math.min(max.z, -min.z);
    const isInBox = ({ x, z }) => Math.abs(x - 15) < 3 && Math.abs(z) < 30;
    expect([wood.length > 100, wood.filter(isInCottage), wood.filter(isInBox)]).toEqual([true, [], []]);
  });

  it('keeps off a road', () => {
    const road = pathThrough(
      FLAT,
      'road',
      [
        { x: -90, z: 0 },
        { x: 90, z: 0 },
      ],
      { widthMeters: 10 },
    );
    const props = planted(withPaths(FLAT, [road]), {});
    expect([props.length > 80, props.filter(({ z }) => Math.abs(z) < 5)]).toEqual([true, []]);
  });
});

describe("Scatter's settings", () => {
  it('let rocks lie on steeper ground, until the user sets a limit', () => {
    const store = storeWith([]);
    const steepestFor = (kind) => {
      setParam(store, 'scatter.kind', kind);
      return scatterRulesIn(store.getState()).slopeDegrees.max;
    };
    expect(['rock', 'fir'].map(steepestFor)).toEqual([55, 38]);
    setParam(store, 'scatter.slopeMax', 20);
    expect(steepestFor('rock')).toBe(20);
  });

  it('mix the kinds that are clicked, less any that the level lacks', () => {
    const store = storeWith([]);
    updatePlaceSettings(
      store,
      ['well', 'rock', 'gone', 'fir', 'rock'].reduce(withKindToggled, store.getState().ui.place),
    );
    expect(scatterRulesIn(store.getState()).kinds).toEqual(['well', 'fir']);
  });
});
