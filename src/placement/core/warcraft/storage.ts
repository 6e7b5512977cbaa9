// A map's contents in the level file. They never change, so autosave writes them once.
import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { checkShape, integerIn, nameSchema, numberIn, parseJson, placeSchema, v } from '../../../common/schema';
import { encodeText } from '../../../common/text';
import {
  MARKER_KINDS,
  MAX_FLY_OVER_UNITS,
  MAX_FOOTPRINT_CELLS,
  MAX_MARKERS,
  MAX_REGIONS,
  TREE_KINDS,
  type MapContents,
} from '../../../terrain/core';

export const MAP_FILE = 'map.json';

export const idSchema = v.pipe(v.string(), v.length(4));
const flyOverUnits = v.exactOptional(numberIn({ min: 0, max: MAX_FLY_OVER_UNITS }));
const cells = integerIn({ min: 0, max: MAX_FOOTPRINT_CELLS });
const size = numberIn({ min: 0.1, max: 20 });
const area = { northWest: placeSchema, southEast: placeSchema };

const treeType = v.object({
  id: idSchema,
  name: nameSchema,
  kind: v.picklist(TREE_KINDS),
  cells,
  variations: integerIn({ min: 1, max: 100 }),
  minScale: size,
  maxScale: size,
  flyOverUnits,
});
const markerType = v.object({
  id: idSchema,
  kind: v.picklist(MARKER_KINDS),
  name: nameSchema,
  cells: v.exactOptional(v.tuple([cells, cells])),
  isBuilding: v.exactOptional(v.boolean()),
  flyOverUnits,
});
const marker = v.object({
  type: integerIn({ min: 0, max: MAX_MARKERS }),
  ...placeSchema.entries,
  isTurned: v.exactOptional(v.boolean()),
  player: v.exactOptional(integerIn({ min: 0, max: 255 })),
});
const region = v.object({ ...area, name: nameSchema, colour: integerIn({ min: 0, max: 0xffffff }) });
const schema = v.object({
  treeTypes: v.array(treeType),
  markerTypes: v.array(markerType),
  markers: v.pipe(v.array(marker), v.maxLength(MAX_MARKERS)),
  regions: v.pipe(v.array(region), v.maxLength(MAX_REGIONS)),
  bounds: v.exactOptional(v.object(area)),
});

export const mapBytesOf = memoByIdentity((map: MapContents) => encodeText(JSON.stringify(map)));

export function readMap(file: NamedBytes): MapContents {
  const map = checkShape(file.name, schema, parseJson(file));
  const stray = map.markers.find(({ type }) => type >= map.markerTypes.length);
  if (stray)
    throw new InputError(`${file.name}: a marker has type ${stray.type}, and ${map.markerTypes.length} are listed.`);
  return map;
}
