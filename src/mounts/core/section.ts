import { inContext } from '../../common/errors';
import { metersSchema, nameSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { tuningOf, type Mounts } from './tuning';

const tableSchema = v.object({ name: nameSchema, columns: v.array(v.string()), rows: v.array(v.array(v.string())) });
export const MAX_STARTS = 100;

const stanceSchema = v.object({ x: metersSchema, z: metersSchema, headingDegrees: numberIn({ min: -360, max: 360 }) });
const schema = v.object({
  tables: v.object({ saddles: tableSchema, rates: tableSchema, saddle: nameSchema }),
  start: stanceSchema,
  // Version 1 had none.
  otherStarts: v.optional(v.pipe(v.array(stanceSchema), v.maxLength(MAX_STARTS - 1)), []),
});

export const MOUNTS_SECTION: Section<Mounts> = {
  version: 2,
  write: (mounts) => ({ data: mounts }),
  read(source) {
    const mounts = source.data(schema);
    inContext(source.name, () => tuningOf(mounts.tables));
    return mounts;
  },
};
