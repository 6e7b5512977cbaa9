import { metersSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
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
});

export const SPRING_MAP_SECTION: Section<SpringMap> = {
  version: 1,
  empty: NO_SPRING_MAP,
  write: ({ starts, metalSpots, vents }) => ({ data: { starts, metalSpots, vents } }),
  read: (source) => source.data(schema),
};
