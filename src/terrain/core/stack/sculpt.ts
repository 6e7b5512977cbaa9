// Puts what a tool did to the heights into the chosen layer. So tools see one ground, and know nothing of layers.
import { InputError } from '../../../common/errors';
import { clamp } from '../../../common/maths';
import { changedTiles, TILE_VALUES, type Layer } from '../layer';
import { MAX_HEIGHT_METERS } from '../terrain';
import { checkLayerBytes, MAX_RISE_METERS, shownShareOf, tileCountIn, type SculptLayer, type Stack } from './stack';
import { sumAt, termsAt, type Term } from './sum';

/** A stroke on a layer that does not show would be made blind. */
export function checkShown(layer: SculptLayer | undefined): void {
  if (!layer || shownShareOf(layer) > 0) return;
  const cause = layer.isHidden ? 'is hidden. Show it' : 'is at 0%. Raise its strength';
  throw new InputError(`The layer "${layer.name}" ${cause}, or choose another layer, to shape the ground.`);
}

/**
 * Wherever `heights` differs from `before`, moves `target` by as much as makes up the difference. The height is then
 * set to the new sum, which can be a rounding away from the one that was asked for.
 */
function absorb(
  target: Term,
  limitMeters: number,
  base: Float32Array,
  terms: readonly Term[],
  before: Float32Array,
  heights: Float32Array,
): void {
  const { rises } = target;
  const gain = 1 / target.share;
  for (let slot = 0; slot < TILE_VALUES; slot++) {
    const meters = heights[slot]! - before[slot]!;
    if (meters === 0) continue;
    rises[slot] = clamp(rises[slot]! + meters * gain, -limitMeters, limitMeters);
    heights[slot] = sumAt(base, terms, slot);
  }
}

function withBaseSculpted(stack: Stack, heights: Layer, changed: readonly number[]): Stack {
  const tiles = stack.baseMeters.tiles.slice();
  for (const index of changed) {
    const terms = termsAt(stack.layers, index);
    const tile = heights.tiles[index]!;
    // Where no layer shows, the base and the sum are one tile.
    const base = terms.length === 0 ? tile : tiles[index]!.slice();
    const before = stack.beneath.heightMeters.tiles[index]!;
    if (base !== tile) absorb({ rises: base, share: 1 }, MAX_HEIGHT_METERS, base, terms, before, tile);
    tiles[index] = base;
  }
  return { ...stack, baseMeters: { ...stack.baseMeters, tiles } };
}

function withLayerSculpted(stack: Stack, chosen: SculptLayer, heights: Layer, changed: readonly number[]): Stack {
  checkShown(chosen);
  const addedCount = changed.filter((index) => !chosen.rises[index]).length;
  if (addedCount > 0) checkLayerBytes('The layers', tileCountIn(stack.layers) + addedCount);
  const rises = chosen.rises.slice();
  const layers = stack.layers.map((layer) => (layer === chosen ? { ...layer, rises } : layer));
  for (const index of changed) {
    const tile = rises[index]?.slice() ?? new Float32Array(TILE_VALUES);
    rises[index] = tile;
    absorb(
      { rises: tile, share: chosen.strength },
      MAX_RISE_METERS,
      stack.baseMeters.tiles[index]!,
      termsAt(layers, index),
      stack.beneath.heightMeters.tiles[index]!,
      heights.tiles[index]!,
    );
  }
  return { ...stack, layers };
}

/** The tiles of `heights` that are not the stack's own must be fresh from a draft, since they are corrected in place. */
export function withSculptedHeights(stack: Stack, heights: Layer): Stack {
  const changed = changedTiles(stack.beneath.heightMeters, heights);
  if (changed.length === 0) return stack;
  const chosen = stack.layers.find(({ id }) => id === stack.chosenId);
  const sculpted = chosen
    ? withLayerSculpted(stack, chosen, heights, changed)
    : withBaseSculpted(stack, heights, changed);
  return { ...sculpted, beneath: { ...stack.beneath, heightMeters: heights } };
}
