import { metersSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { openedMapSchema, readStoredMap, storedFilesOf, storedMapOf } from './files/section';
import {
  MAX_METAL_SPOTS,
  MAX_STARTS,
  MAX_VENTS,
  METAL_PER_SECOND_RANGE,
  NO_SPRING_MAP,
  type SpringMap,
} from './spring-map';

const stanceFields = { x: metersSchema, z: metersSchema, headingDegrees: numberIn({ min: -360, max: 360 }) };
const stanceSchema = v.object(stanceFields);
const metalSpotSchema = v.object({ ...stanceFields, metalPerSecond: numberIn(METAL_PER_SECOND_RANGE) });

const schema = v.object({
  starts: v.pipe(v.array(stanceSchema), v.maxLength(MAX_STARTS)),
  metalSpots: v.pipe(v.array(metalSpotSchema), v.maxLength(MAX_METAL_SPOTS)),
  vents: v.pipe(v.array(stanceSchema), v.maxLength(MAX_VENTS)),
  opened: v.optional(openedMapSchema),
});

export const SPRING_MAP_SECTION: Section<SpringMap> = {
  version: 1,
  empty: NO_SPRING_MAP,
  write: ({ opened, ...placed }) => ({
    data: { ...placed, opened: opened && storedMapOf(opened) },
    files: opened ? storedFilesOf(opened) : {},
  }),
  read(source) {
    const { opened, ...placed } = source.data(schema);
    return { ...placed, ...(opened && { opened: readStoredMap(source, opened) }) };
  },
};
