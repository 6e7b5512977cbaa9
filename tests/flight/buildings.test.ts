import { describe, expect, it } from 'vitest';
import { flyGridOf, flyHeightAt, obstaclesAmong, refreshed, STOCK_RULES } from '../../src/flight/core';
import { readRect, wholeRect } from '../../src/terrain/core';
import { groundOf } from '../mounts/course';
import { block, placed, propOf } from '../support/solids';

const FLAT = groundOf(() => 2);
/** 6 m by 40 m, and 10 m high. */
const HALL = block([-3, 3], [0, 10], [-20, 20]);

describe.each(['article', 'engine'])('under the %s model, a building', (model) => {
  const airspaceWith = (placement, terrain = FLAT) => ({
    terrain,
    ...obstaclesAmong(placement.props, placement.models),
    rules: { ...STOCK_RULES, model },
  });
  const heightOver = (placement) => flyHeightAt(airspaceWith(placement), { x: 0, z: 0 });

  it.each([0, 30, 90, 135])(
    'at %i° lifts flyers to its top across its footprint, and not far beyond',
    (headingDegrees) => {
      const airspace = airspaceWith(placed(HALL, 0.3, 0.7, { headingDegrees }));
      const sin = Math.sin((headingDegrees * Math.PI) / 180);
      const cos = Math.cos((headingDegrees * Math.PI) / 180);
      const heightAt = (right, ahead) =>
        flyHeightAt(airspace, { x: 0.3 + right * cos + ahead * sin, z: 0.7 + right * sin - ahead * cos });
      for (let ahead = -20; ahead <= 20; ahead += 2.5) {
        for (const right of [-3, 0, 3]) expect(heightAt(right, ahead)).toBeCloseTo(12);
        expect(heightAt(11, ahead)).toBe(2);
      }
    },
  );

  it.each([
    [{ flyOverUnits: 128 }, 4],
    [{ flyOverUnits: 0 }, 2],
    [{ scale: 2, liftMeters: 1 }, 23],
    [{ scale: 0.25 }, 2],
    [{ isHidden: true }, 2],
    [{ isPassable: true }, 2],
  ])('with %o puts the surface at %f m', (fields, meters) => {
    expect(heightOver(placed(HALL, 0, 0, fields))).toBeCloseTo(meters);
  });

  it('takes its model’s height, if it has none of its own', () => {
    const placement = placed(HALL, 0, 0);
    expect(heightOver({ ...placement, models: [{ ...placement.models[0], flyOverUnits: 64 }] })).toBeCloseTo(3);
  });

  it('keeps the grid of nodes current as it comes, moves, grows and goes', () => {
    const hall = placed(HALL, 5, 5);
    const placements = [
      hall,
      { ...hall, props: [propOf('model', -40, 30, { headingDegrees: 40 }), propOf('tower', 60, 0)] },
      { ...hall, models: [{ ...hall.models[0], metersPerUnit: 2 }] },
      { ...hall, props: [] },
    ];
    const nodesOf = ({ nodes }) => readRect(nodes, wholeRect(nodes));
    let grid = refreshed(flyGridOf(airspaceWith(placements.at(-1))));
    for (const airspace of placements.map((placement) => airspaceWith(placement))) {
      grid = refreshed(flyGridOf(airspace, grid));
      const fresh = nodesOf(refreshed(flyGridOf(airspace)));
      expect(nodesOf(grid).findIndex((meters, node) => meters !== fresh[node])).toBe(-1);
    }
  });
});
