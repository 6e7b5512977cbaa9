// The sculpt layers and paths in the terrain's section. The composed ground is not stored: opening composes it again.
import { InputError } from '../../../common/errors';
import { integerIn, metersSchema, nameSchema, numberIn, v } from '../../../common/schema';
import type { SectionSource } from '../../../common/section';
import { MAX_PATHS, pathSchema } from '../paths/path';
import { bytesOfTile, readMetersTile } from '../stored-tiles';
import type { Terrain } from '../terrain';
import { withPaths } from './compose';
import { withSculpture } from './layers';
import {
  BASE_ID,
  checkLayerBytes,
  LAYER_TOOLS,
  MAX_DRAINED_LAKES,
  MAX_RISE_METERS,
  MAX_SCULPT_LAYERS,
  type SculptLayer,
  type Stack,
} from './stack';

const layerSchema = v.object({
  id: integerIn({ min: BASE_ID + 1, max: 1e9 }),
  name: nameSchema,
  isHidden: v.boolean(),
  strength: numberIn({ min: 0, max: 1 }),
  startedBy: v.exactOptional(v.picklist(LAYER_TOOLS)),
  /** The places that have a tile. */
  tiles: v.array(integerIn({ min: 0, max: 1 << 16 })),
});

const lakeSchema = v.object({ x: metersSchema, y: metersSchema, z: metersSchema });

export const stackSchema = v.object({
  layers: v.pipe(v.array(layerSchema), v.maxLength(MAX_SCULPT_LAYERS)),
  chosenId: v.number(),
  paths: v.pipe(v.array(pathSchema), v.maxLength(MAX_PATHS)),
  drainedLakes: v.optional(v.pipe(v.array(lakeSchema), v.maxLength(MAX_DRAINED_LAKES))),
});

type StoredStack = v.InferOutput<typeof stackSchema>;

const tilePath = (layerId: number, index: number): string => `sculpt/${layerId}/${index}.f32`;

export function writeStack(
  { layers, chosenId, paths, drainedLakes }: Stack,
  files: Record<string, Uint8Array>,
): object {
  const storedLayers = layers.map(({ rises, ...layer }) => {
    const tiles = [...rises.keys()].filter((index) => rises[index]);
    for (const index of tiles) files[tilePath(layer.id, index)] = bytesOfTile(rises[index]!);
    return { ...layer, tiles };
  });
  return { layers: storedLayers, chosenId, paths, ...(drainedLakes?.length && { drainedLakes }) };
}

function checkStored({ name }: SectionSource, { layers, chosenId, paths }: StoredStack, tileCount: number): void {
  for (const [field, list] of Object.entries({ layers, paths })) {
    if (new Set(list.map(({ id }) => id)).size < list.length)
      throw new InputError(`${name}: two of stack.${field} have the same id.`);
  }
  if (chosenId !== BASE_ID && !layers.some(({ id }) => id === chosenId))
    throw new InputError(`${name}: stack.chosenId is ${chosenId}, and no layer has that id.`);
  for (const [at, { tiles }] of layers.entries()) {
    const outside = tiles.find((index) => index >= tileCount);
    if (outside !== undefined)
      throw new InputError(`${name}: stack.layers.${at} lists tile ${outside}, and the size has only ${tileCount}.`);
  }
  checkLayerBytes(`${name}: its layers`, layers.flatMap(({ tiles }) => tiles).length);
}

/** Puts the stored layers and paths on a terrain that holds the base. */
export function readStack(source: SectionSource, stored: StoredStack, base: Terrain): Terrain {
  const tileCount = base.heightMeters.tiles.length;
  checkStored(source, stored, tileCount);
  const layers = stored.layers.map(({ tiles, ...layer }): SculptLayer => {
    const rises = new Array<Float32Array | null>(tileCount).fill(null);
    for (const index of tiles) rises[index] = readMetersTile(source, tilePath(layer.id, index), MAX_RISE_METERS);
    return { ...layer, rises };
  });
  const { chosenId, drainedLakes, paths } = stored;
  return withPaths(withSculpture(base, { layers, chosenId, ...(drainedLakes && { drainedLakes }) }), paths);
}
