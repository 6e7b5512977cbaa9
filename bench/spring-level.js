// A map of 16 × 16 for bench/spring-map.js: mountains with a sea, a road, metal, vents and 5,000 trees.
import { fractalNoise, nextRandom } from '../src/common/random';
import { writeZip } from '../src/common/zip';
import { MECHANICS } from '../src/mechanics';
import { PROP_KINDS } from '../src/placement/core';
import { blockBakerOf, draftMap, stripCountOf, tilesOfStrip, withCarriedLevel } from '../src/spring-map/core/files';
import { skyOf } from '../src/spring-map/model/files/sky';
import { createRegistry, levelOn, writeLevelFile } from '../src/store';
import { buildLayer, createTerrain, pathsWith, pathThrough, withPaths } from '../src/terrain/core';

const REGISTRY = createRegistry(MECHANICS);

export function springLevel(sizeUnits) {
  const meters = 64 * sizeUnits;
  const heightOf = (column, row) => 260 * fractalNoise(column / 256, row / 256, 1, 6) - 95;
  const bare = createTerrain(buildLayer({ columns: meters + 1, rows: meters + 1 }, heightOf), 1, { seaMeters: 0 });
  const random = { seed: 1 };
  const anywhere = () => 0.9 * meters * (nextRandom(random) - 0.5);
  const scattered = (count) =>
    Array.from({ length: count }, () => ({ x: anywhere(), z: anywhere(), headingDegrees: 360 * nextRandom(random) }));
  const road = pathThrough(bare, 'road', scattered(3), { widthMeters: 6 });
  const level = levelOn(REGISTRY, 'Bench', withPaths(bare, pathsWith(bare, road, 'none')));
  const props = scattered(5000).map((stance, index) => ({
    ...stance,
    kind: PROP_KINDS[index % 4],
    scale: 0.7 + 0.6 * nextRandom(random),
  }));
  const metalSpots = scattered(60).map((stance) => ({ ...stance, metalPerSecond: 2 }));
  const springMap = { ...level.springMap, starts: scattered(4), metalSpots, vents: scattered(4) };
  return { ...level, springMap, placement: { ...level.placement, props } };
}

export const levelFileOf = (level) => writeLevelFile(REGISTRY, level);

/** The steps of an export, with each baked block handed to `onBlock`, which is not timed as part of anything. */
export async function exportInSteps(level, secondsNow, onBlock) {
  const start = secondsNow();
  const draft = await draftMap(level, 'pad');
  const bake = await blockBakerOf(draft.texture);
  let baking = 0;
  let untimed = 0;
  function timedBake(block) {
    const before = secondsNow();
    const pixels = bake(block);
    const baked = secondsNow();
    onBlock(block, pixels);
    baking += baked - before;
    untimed += secondsNow() - baked;
    return pixels;
  }
  const strips = Array.from({ length: stripCountOf(draft.plan.frame) }, (_, strip) =>
    tilesOfStrip(draft.texture, strip, timedBake),
  );
  const { files } = await draft.finish('Bench', await skyOf(REGISTRY, level), strips);
  const zip = writeZip(withCarriedLevel(files, levelFileOf(level)));
  return { baking, rest: secondsNow() - start - baking - untimed, zipBytes: zip.length };
}
