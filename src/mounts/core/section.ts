import { inContext } from '../../common/errors';
import { integerIn, metersSchema, nameSchema, numberIn, v } from '../../common/schema';
import type { Section, SectionSource } from '../../common/section';
import { BODY_NAMES } from './body';
import { MAX_DUMMIES } from './combat/dummies';
import type { DataTable } from './data-table';
import { MAX_RECORDING_TICKS } from './lab/recording';
import { axisSchema, controlsSchema } from './lab/ride-script';
import { MAX_STARTS, type Mounts } from './mounts';
import { checkTable, TABLE_KINDS, type MountTables, type TableKind } from './tables/tables';

const tableSchema = v.object({
  name: nameSchema,
  columns: v.array(v.string()),
  rows: v.pipe(v.array(v.array(v.string())), v.minLength(1)),
  sourcePath: v.exactOptional(v.string()),
});
// Version 1 had only the first two tables and the saddle, and of the rest only the start.
const laterTable = v.exactOptional(tableSchema);
const tablesSchema = v.object({
  saddles: tableSchema,
  rates: tableSchema,
  // A row's name may be of any length.
  saddle: v.string(),
  animals: laterTable,
  cameras: laterTable,
  weapons: laterTable,
  weaponUses: laterTable,
  attacks: laterTable,
  bodies: v.optional(v.array(v.object({ target: v.string(), body: v.picklist(BODY_NAMES) })), []),
});
const stance = { x: metersSchema, z: metersSchema, headingDegrees: numberIn({ min: -360, max: 360 }) };
const orderSchema = v.variant('kind', [
  v.object({ kind: v.picklist(['seat', 'attack', 'mountAttack', 'nextWeapon']) }),
  v.object({ kind: v.literal('equip'), weapon: v.nullable(v.string()) }),
  v.object({ kind: v.literal('hurt'), part: v.picklist(['rider', 'mount']), damage: numberIn({ min: 0, max: 1e6 }) }),
]);
const tickSchema = integerIn({ min: 0, max: MAX_RECORDING_TICKS });
const entrySchema = v.object({
  tick: tickSchema,
  x: axisSchema,
  y: axisSchema,
  sprint: v.boolean(),
  lookYawDegrees: numberIn({ min: -360, max: 360 }),
  lookPitchDegrees: numberIn({ min: -90, max: 90 }),
  orders: v.exactOptional(v.array(orderSchema)),
});
const recordingSchema = v.object({
  start: v.object(stance),
  ticks: tickSchema,
  input: v.pipe(v.array(entrySchema), v.maxLength(MAX_RECORDING_TICKS)),
  tables: tablesSchema,
  controls: controlsSchema,
  // Since version 3.
  holdsSight: v.exactOptional(v.literal(true)),
});
const schema = v.object({
  tables: tablesSchema,
  controls: controlsSchema,
  start: v.object(stance),
  otherStarts: v.optional(v.pipe(v.array(v.object(stance)), v.maxLength(MAX_STARTS - 1)), []),
  dummies: v.optional(v.pipe(v.array(v.object({ ...stance, isGiant: v.boolean() })), v.maxLength(MAX_DUMMIES)), []),
  recording: v.optional(v.nullable(recordingSchema), null),
});

/** Each table's own file goes beside the JSON, so that export can still write into it. */
function writeTables(tables: MountTables, folder: string, files: Record<string, Uint8Array>): object {
  const written = TABLE_KINDS.map((kind) => {
    const { source, ...cells } = tables[kind];
    if (source) files[`${folder}/${kind}`] = source;
    return [kind, { ...cells, ...(source && { sourcePath: `${folder}/${kind}` }) }];
  });
  return { ...tables, ...(Object.fromEntries(written) as object) };
}

function readTables(
  stored: v.InferOutput<typeof tablesSchema>,
  source: SectionSource,
  stock: MountTables,
): MountTables {
  function read(kind: TableKind): DataTable {
    if (!stored[kind]) return stock[kind];
    const { sourcePath, ...cells } = stored[kind];
    const table = { ...cells, ...(sourcePath !== undefined && { source: source.file(sourcePath).bytes }) };
    // A fault in the other two only disables a saddle.
    if (kind !== 'saddles' && kind !== 'rates') inContext(source.name, () => checkTable(kind, table));
    return table;
  }
  const tables = Object.fromEntries(TABLE_KINDS.map((kind) => [kind, read(kind)])) as Record<TableKind, DataTable>;
  return { ...tables, saddle: stored.saddle, bodies: stored.bodies };
}

/** A table that a level lacks comes from `stock`. */
export function mountsSection(stock: MountTables): Section<Mounts> {
  return {
    version: 3,
    write({ tables, recording, ...rest }) {
      const files = {};
      const data = {
        ...rest,
        // A level that has nothing of version 3 still opens in a Sandtable that reads up to 2.
        ...(!recording?.holdsSight && { version: 2 }),
        tables: writeTables(tables, 'tables', files),
        recording: recording && { ...recording, tables: writeTables(recording.tables, 'recording', files) },
      };
      return { data, files };
    },
    read(source) {
      const { tables, recording, ...rest } = source.data(schema);
      return {
        ...rest,
        tables: readTables(tables, source, stock),
        recording: recording && { ...recording, tables: readTables(recording.tables, source, stock) },
      };
    },
  };
}
