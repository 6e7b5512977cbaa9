// Adds sculpt layers to the base. Every height comes from `sumAt`, so none depends on the edits that led to it.
import { clamp } from '../../../common/maths';
import { changedTiles, TILE_VALUES, withTiles, type Layer } from '../layer';
import { MAX_HEIGHT_METERS } from '../terrain';
import { shownShareOf, type SculptLayer, type Stack } from './stack';

/** One layer's part in the heights of one tile. */
export interface Term {
  readonly rises: Float32Array;
  readonly share: number;
}

type Sculpture = Pick<Stack, 'baseMeters' | 'layers'>;

export function termsAt(layers: readonly SculptLayer[], index: number): Term[] {
  const terms: Term[] = [];
  for (const layer of layers) {
    const rises = layer.rises[index];
    const share = shownShareOf(layer);
    if (rises && share > 0) terms.push({ rises, share });
  }
  return terms;
}

export function sumAt(base: Float32Array, terms: readonly Term[], slot: number): number {
  let meters = base[slot]!;
  for (let at = 0; at < terms.length; at++) meters += terms[at]!.share * terms[at]!.rises[slot]!;
  return clamp(meters, -MAX_HEIGHT_METERS, MAX_HEIGHT_METERS);
}

function summedTile({ baseMeters, layers }: Sculpture, index: number): Float32Array {
  const base = baseMeters.tiles[index]!;
  const terms = termsAt(layers, index);
  if (terms.length === 0) return base;
  const tile = new Float32Array(TILE_VALUES);
  for (let slot = 0; slot < TILE_VALUES; slot++) tile[slot] = sumAt(base, terms, slot);
  return tile;
}

function haveSameTerms(a: readonly Term[], b: readonly Term[]): boolean {
  return a.length === b.length && a.every(({ rises, share }, at) => rises === b[at]!.rises && share === b[at]!.share);
}

/** The heights of `after`. Only the tiles in which it differs from `before` are added up again. */
export function summedHeights(before: Stack, after: Sculpture): Layer {
  const changedBase = new Set(changedTiles(before.baseMeters, after.baseMeters));
  const stale = [...after.baseMeters.tiles.keys()].filter(
    (index) => changedBase.has(index) || !haveSameTerms(termsAt(before.layers, index), termsAt(after.layers, index)),
  );
  return withTiles(before.beneath.heightMeters, stale, (index) => summedTile(after, index));
}
