// Carves the paths into the ground beneath them, which gives the tiles that everything reads.
import { InputError } from '../../../common/errors';
import { haveSameItems } from '../../../common/memo';
import { changedTiles, withTiles } from '../layer';
import { carveTile } from '../paths/carve';
import { tilesChangedBetween } from '../paths/footprint';
import { MAX_PATHS, type Path } from '../paths/path';
import type { Terrain } from '../terrain';
import { pathsOf, stackOf, withStack, type Stack } from './stack';

function withTilesCarved(terrain: Terrain, stack: Stack, stale: Iterable<number>): Terrain {
  if (stack.paths.length === 0) return withStack(terrain, stack, stack.beneath);
  const beneath = { ...terrain, ...stack.beneath };
  const carved = new Map([...stale].map((index) => [index, carveTile(beneath, stack.paths, index)]));
  return withStack(terrain, stack, {
    heightMeters: withTiles(terrain.heightMeters, carved.keys(), (index) => carved.get(index)!.heights),
    waterMeters: withTiles(terrain.waterMeters, carved.keys(), (index) => carved.get(index)!.water),
    paint: withTiles(terrain.paint, carved.keys(), (index) => carved.get(index)!.paint),
  });
}

/** The terrain with another stack, whose `beneath` is up to date. Only the tiles that differ are carved again. */
export function composed(terrain: Terrain, stack: Stack): Terrain {
  const { beneath, paths } = stackOf(terrain);
  const stale = new Set([
    ...changedTiles(beneath.heightMeters, stack.beneath.heightMeters),
    ...changedTiles(beneath.waterMeters, stack.beneath.waterMeters),
    ...changedTiles(beneath.paint, stack.beneath.paint),
    ...(paths === stack.paths ? [] : tilesChangedBetween(terrain, paths, stack.paths)),
  ]);
  return withTilesCarved(terrain, stack, stale);
}

/** Paths that stay must keep their order, in which their overlaps are blended. */
export function withPaths(terrain: Terrain, paths: readonly Path[]): Terrain {
  if (paths.length > MAX_PATHS) throw new InputError(`A level holds at most ${MAX_PATHS} paths. Remove one first.`);
  return haveSameItems(paths, pathsOf(terrain)) ? terrain : composed(terrain, { ...stackOf(terrain), paths });
}

/** A river builds no banks under the sea, so rivers are carved again. */
export function withSea(terrain: Terrain, seaMeters: number): Terrain {
  if (seaMeters === terrain.seaMeters) return terrain;
  const flooded = { ...terrain, seaMeters };
  const rivers = pathsOf(terrain).filter(({ kind }) => kind === 'river');
  return terrain.stack ? withTilesCarved(flooded, terrain.stack, tilesChangedBetween(terrain, [], rivers)) : flooded;
}
