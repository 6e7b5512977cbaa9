// The largest level: 4097 × 4097 vertices of mountains, with a sea, a road and 100,000 trees.
import { fractalNoise, nextRandom } from '../src/common/random';
import { MAX_PROPS, PROP_KINDS } from '../src/placement/core';
import { mechanic as placement } from '../src/placement/model';
import { createRegistry, levelOn, writeLevelFile } from '../src/store';
import { buildLayer, createTerrain, pathsWith, pathThrough, withPaths } from '../src/terrain/core';
import { mechanic as terrain } from '../src/terrain/model';

/** Its finest bumps are two cells wide, so it takes many triangles. */
const heightOf = (column, row) => 900 * fractalNoise(column / 512, row / 512, 1, 9);

export function largestLevelFile() {
  const bare = createTerrain(buildLayer({ columns: 4097, rows: 4097 }, heightOf), 2, { seaMeters: 330 });
  const places = Array.from({ length: 11 }, (_, index) => ({ x: 700 * index - 3500, z: index % 2 ? 300 : 0 }));
  const road = pathThrough(bare, 'road', places, { widthMeters: 6, shoulderMeters: 8 });
  const random = { seed: 1 };
  const props = Array.from({ length: MAX_PROPS }, (_, index) => ({
    kind: PROP_KINDS[index % 3],
    x: 8000 * nextRandom(random) - 4000,
    z: 8000 * nextRandom(random) - 4000,
    headingDegrees: 360 * nextRandom(random) - 180,
    scale: 0.7 + 0.6 * nextRandom(random),
  }));
  const registry = createRegistry([terrain, placement]);
  const level = levelOn(registry, 'Largest', withPaths(bare, pathsWith(bare, road, 'none')));
  return writeLevelFile(registry, { ...level, placement: { ...level.placement, props } });
}
