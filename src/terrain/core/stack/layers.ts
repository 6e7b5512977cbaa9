// Adding, changing, merging and removing sculpt layers.
import { InputError } from '../../../common/errors';
import { clamp } from '../../../common/maths';
import { TILE_VALUES } from '../layer';
import type { Terrain } from '../terrain';
import { composed } from './compose';
import {
  BASE_ID,
  chosenLayerOf,
  layersOf,
  MAX_RISE_METERS,
  MAX_SCULPT_LAYERS,
  shownShareOf,
  stackOf,
  withoutStack,
  type LayerTool,
  type Rises,
  type SculptLayer,
  type Stack,
} from './stack';
import { summedHeights, termsAt } from './sum';

export type LayerChanges = Partial<Pick<SculptLayer, 'name' | 'isHidden' | 'strength'>>;

/** Composes the tiles that these changes reach. */
export function withSculpture(
  terrain: Terrain,
  changes: Partial<Pick<Stack, 'baseMeters' | 'layers' | 'chosenId' | 'drainedLakes'>>,
): Terrain {
  const before = stackOf(terrain);
  const after = { ...before, ...changes };
  return composed(terrain, { ...after, beneath: { ...before.beneath, heightMeters: summedHeights(before, after) } });
}

function freeName(layers: readonly SculptLayer[], stem: string): string {
  let number = 1;
  while (layers.some(({ name }) => name === `${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

/** An empty layer on top, which is chosen. Its name is the stem and a number. */
export function addLayer(terrain: Terrain, stem = 'Layer', startedBy?: LayerTool): Terrain {
  const layers = layersOf(terrain);
  if (layers.length >= MAX_SCULPT_LAYERS)
    throw new InputError(`A level holds at most ${MAX_SCULPT_LAYERS} layers. Merge or remove one first.`);
  const layer = {
    id: Math.max(BASE_ID, ...layers.map(({ id }) => id)) + 1,
    name: freeName(layers, stem),
    isHidden: false,
    strength: 1,
    ...(startedBy && { startedBy }),
    rises: terrain.heightMeters.tiles.map(() => null),
  };
  return withSculpture(terrain, { layers: [...layers, layer], chosenId: layer.id });
}

/** An id that no layer has any more leaves the choice as it is. */
export function chooseLayer(terrain: Terrain, chosenId: number): Terrain {
  const stack = stackOf(terrain);
  const isKnown = chosenId === BASE_ID || stack.layers.some(({ id }) => id === chosenId);
  return isKnown && chosenId !== stack.chosenId ? { ...terrain, stack: { ...stack, chosenId } } : terrain;
}

export function changeLayer(terrain: Terrain, id: number, changes: LayerChanges): Terrain {
  const layers = layersOf(terrain);
  const index = layers.findIndex((layer) => layer.id === id);
  const before = layers[index];
  if (!before) return terrain;
  const after = { ...before, ...changes };
  const isSame = after.name === before.name && after.isHidden === before.isHidden && after.strength === before.strength;
  return isSame ? terrain : withSculpture(terrain, { layers: layers.with(index, after) });
}

/** Undefined if the base lies under it. */
function layerUnder(terrain: Terrain, layer: SculptLayer): SculptLayer | undefined {
  const layers = layersOf(terrain);
  return layers[layers.indexOf(layer) - 1];
}

/** The one under it is chosen next. */
export function removeChosenLayer(terrain: Terrain): Terrain {
  const chosen = chosenLayerOf(terrain);
  if (!chosen) return terrain;
  const layers = layersOf(terrain).filter((layer) => layer !== chosen);
  return withSculpture(terrain, { layers, chosenId: layerUnder(terrain, chosen)?.id ?? BASE_ID });
}

function mergedRises(pair: readonly [SculptLayer, SculptLayer]): Rises {
  return pair[0].rises.map((_, index) => {
    const terms = termsAt(pair, index);
    if (terms.length === 0) return null;
    if (terms.length === 1 && terms[0]!.share === 1) return terms[0]!.rises;
    const tile = new Float32Array(TILE_VALUES);
    for (let slot = 0; slot < TILE_VALUES; slot++) {
      let meters = 0;
      for (const { rises, share } of terms) meters += share * rises[slot]!;
      tile[slot] = clamp(meters, -MAX_RISE_METERS, MAX_RISE_METERS);
    }
    return tile;
  });
}

/** Joins the chosen layer to what lies under it, each as it shows now. So the ground stays as it is, but for rounding. */
export function mergeChosenLayer(terrain: Terrain): Terrain {
  const chosen = chosenLayerOf(terrain);
  if (!chosen) return terrain;
  const under = layerUnder(terrain, chosen);
  const unseen = [chosen, under].find((layer) => layer && shownShareOf(layer) === 0);
  if (unseen)
    throw new InputError(`The layer "${unseen.name}" does not show, so merging would lose it. Show it first.`);
  const { baseMeters, layers } = stackOf(terrain);
  const others = layers.filter((layer) => layer !== chosen);
  if (under) {
    const merged = { ...under, strength: 1, rises: mergedRises([under, chosen]) };
    return withSculpture(terrain, { layers: others.with(others.indexOf(under), merged), chosenId: under.id });
  }
  const baseAlone = stackOf({ ...withoutStack(terrain), heightMeters: baseMeters });
  const mergedBase = summedHeights(baseAlone, { baseMeters, layers: [chosen] });
  return withSculpture(terrain, { baseMeters: mergedBase, layers: others, chosenId: BASE_ID });
}
