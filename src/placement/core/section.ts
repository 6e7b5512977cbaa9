import { viewOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { memoByIdentity } from '../../common/memo';
import { checkShape, integerIn, metersSchema, nameSchema, numberIn, v } from '../../common/schema';
import type { Section, SectionSource } from '../../common/section';
import { FLY_OVER_RANGE } from './models/model';
import { modelFiles, modelsSchema, readModels, storedModel } from './models/storage';
import { BOX_METERS_RANGE, MAX_BOXES, MAX_PROPS, PROP_KINDS, PROP_SCALE_RANGE } from './placement';
import type { Placement, Prop, PropKind } from './placement';
import { kindsIn } from './shapes';
import { STOCK_VARIANTS } from './stock';
import { idSchema, MAP_FILE, mapBytesOf, readMap } from './warcraft/storage';

/** The fields that few props have. Each that any prop has gets a file, with a number for every prop, or NaN. */
const COLUMNS = [
  'liftMeters',
  'fixedMeters',
  'isTilted',
  'isHidden',
  'isLocked',
  'isPassable',
  'mapType',
  'mapRecord',
  'variant',
] as const;
type Column = (typeof COLUMNS)[number];

const stance = { x: metersSchema, z: metersSchema, headingDegrees: numberIn({ min: -360, max: 360 }) };
const flag = v.exactOptional(
  v.pipe(
    v.picklist([0, 1]),
    v.transform((bit) => bit === 1),
  ),
);

function propsSchemaFor(kinds: readonly PropKind[]): v.GenericSchema<unknown, Prop[]> {
  const prop = v.object({
    ...stance,
    kind: v.picklist(kinds),
    scale: numberIn(PROP_SCALE_RANGE),
    flyOverUnits: v.exactOptional(numberIn(FLY_OVER_RANGE)),
    liftMeters: v.exactOptional(metersSchema),
    fixedMeters: v.exactOptional(metersSchema),
    isTilted: flag,
    isHidden: flag,
    isLocked: flag,
    isPassable: flag,
    variant: v.exactOptional(integerIn({ min: 0, max: STOCK_VARIANTS - 1 })),
    name: v.exactOptional(nameSchema),
    mapType: v.exactOptional(idSchema),
    mapRecord: v.exactOptional(integerIn({ min: 0, max: 2 ** 31 })),
  });
  return v.pipe(v.array(prop), v.maxLength(MAX_PROPS));
}

const side = numberIn(BOX_METERS_RANGE);
const boxSchema = v.object({ ...stance, widthMeters: side, depthMeters: side, heightMeters: side });
const schema = v.object({
  version: v.number(),
  // Version 1 had none.
  boxes: v.optional(v.pipe(v.array(boxSchema), v.maxLength(MAX_BOXES)), []),
  // The rest came with version 4.
  kinds: v.optional(v.array(nameSchema), PROP_KINDS),
  columns: v.optional(v.array(v.picklist(COLUMNS)), []),
  names: v.optional(v.array(v.tuple([integerIn({ min: 0, max: MAX_PROPS }), nameSchema])), []),
  models: v.optional(modelsSchema, []),
  hasMap: v.optional(v.boolean(), false),
});

interface PropTables {
  /** `props.f64` stores a kind by its place in this list. */
  readonly kinds: readonly PropKind[];
  readonly columns: readonly Column[];
  /** By the index of the prop. */
  readonly names: readonly (readonly [number, string])[];
}

// Props are binary since version 3, because a large forest in JSON stalls each autosave for a second.
const PROPS_FILE = 'props.f64';
const PROP_VALUES = 6;
const PROP_BYTES = 8 * PROP_VALUES;
/** Stored for a prop that has no fly-over height of its own. */
const NO_FLY_OVER_HEIGHT = -1;

/** A type's four letters are stored as the game has them in a script: as one number, with the first letter highest. */
function numberOfId(id: string): number {
  return id.split('').reduce((number, letter) => 256 * number + letter.charCodeAt(0), 0);
}

function idOfNumber(number: number): string {
  return String.fromCharCode(...[24, 16, 8, 0].map((shift) => (number >>> shift) & 0xff));
}

function columnBytes(props: readonly Prop[], column: Column): Uint8Array {
  const values = new Float64Array(props.length).fill(NaN);
  for (let index = 0; index < props.length; index++) {
    const value = props[index]![column];
    if (value !== undefined) values[index] = typeof value === 'string' ? numberOfId(value) : Number(value);
  }
  return new Uint8Array(values.buffer);
}

const storedProps = memoByIdentity((props: readonly Prop[]): PropTables & { files: Record<string, Uint8Array> } => {
  const kindIndices = new Map<PropKind, number>(PROP_KINDS.map((kind, index) => [kind, index]));
  const names: [number, string][] = [];
  const values = new Float64Array(props.length * PROP_VALUES);
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]!;
    const at = index * PROP_VALUES;
    if (!kindIndices.has(prop.kind)) kindIndices.set(prop.kind, kindIndices.size);
    if (prop.name !== undefined) names.push([index, prop.name]);
    values[at] = kindIndices.get(prop.kind)!;
    values[at + 1] = prop.x;
    values[at + 2] = prop.z;
    values[at + 3] = prop.headingDegrees;
    values[at + 4] = prop.scale;
    values[at + 5] = prop.flyOverUnits ?? NO_FLY_OVER_HEIGHT;
  }
  const columns = COLUMNS.filter((column) => props.some((prop) => prop[column] !== undefined));
  const files = {
    [PROPS_FILE]: new Uint8Array(values.buffer),
    ...Object.fromEntries(columns.map((column) => [`${column}.f64`, columnBytes(props, column)])),
  };
  return { kinds: [...kindIndices.keys()], columns, names, files };
});

type UncheckedProp = Record<string, unknown>;

function addColumn(props: readonly UncheckedProp[], column: Column, { name, bytes }: NamedBytes): void {
  if (bytes.length !== 8 * props.length)
    throw new InputError(`${name}: it has ${bytes.length} bytes, not 8 for each of ${props.length} props.`);
  const view = viewOf(bytes);
  for (const [index, prop] of props.entries()) {
    const value = view.getFloat64(8 * index, true);
    if (!Number.isNaN(value)) prop[column] = column === 'mapType' ? idOfNumber(value) : value;
  }
}

function readProps(source: SectionSource, tables: PropTables, knownKinds: readonly PropKind[]): Prop[] {
  const { name, bytes } = source.file(PROPS_FILE);
  const view = viewOf(bytes);
  const count = bytes.length / PROP_BYTES;
  if (!Number.isInteger(count) || count > MAX_PROPS)
    throw new InputError(
      `${name}: it has ${bytes.length} bytes, not ${PROP_BYTES} for each of up to ${MAX_PROPS} props.`,
    );
  const props = Array.from({ length: count }, (_, index): UncheckedProp => {
    const at = (field: number): number => view.getFloat64(index * PROP_BYTES + 8 * field, true);
    const prop = { kind: tables.kinds[at(0)] ?? at(0), x: at(1), z: at(2), headingDegrees: at(3), scale: at(4) };
    return at(5) === NO_FLY_OVER_HEIGHT ? prop : Object.assign(prop, { flyOverUnits: at(5) });
  });
  for (const column of tables.columns) addColumn(props, column, source.file(`${column}.f64`));
  for (const [index, propName] of tables.names) {
    if (index >= count) throw new InputError(`${source.name}: it names prop ${index}, but there are ${count}.`);
    props[index]!.name = propName;
  }
  return checkShape(name, propsSchemaFor(knownKinds), props);
}

export const PLACEMENT_SECTION: Section<Placement> = {
  version: 4,
  write({ props, boxes, models, map }) {
    const { files, kinds, columns, names } = storedProps(props);
    // A level of plain trees and rocks stays at version 3, which the first release opens too.
    if (kinds.length === PROP_KINDS.length && columns.length + names.length + models.length === 0 && !map)
      return { data: { version: 3, boxes }, files };
    return {
      data: { boxes, kinds, columns, names, models: models.map(storedModel), ...(map && { hasMap: true }) },
      files: {
        ...files,
        ...Object.fromEntries(models.flatMap(modelFiles)),
        ...(map && { [MAP_FILE]: mapBytesOf(map) }),
      },
    };
  },
  read(source) {
    const data = source.data(schema);
    const models = readModels(source, data.models);
    const props =
      data.version < 3
        ? source.data(v.object({ props: propsSchemaFor(PROP_KINDS) })).props
        : readProps(source, data, kindsIn({ models }));
    return { props, boxes: data.boxes, models, ...(data.hasMap && { map: readMap(source.file(MAP_FILE)) }) };
  },
};
