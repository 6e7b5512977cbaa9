import { viewOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { memoByIdentity } from '../../common/memo';
import { checkShape, metersSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { BOX_METERS_RANGE, MAX_BOXES, MAX_PROPS, PROP_KINDS, type Placement, type Prop } from './placement';

const stance = { x: metersSchema, z: metersSchema, headingDegrees: numberIn({ min: -360, max: 360 }) };
const propsSchema = v.pipe(
  v.array(
    v.object({
      ...stance,
      kind: v.picklist(PROP_KINDS),
      scale: numberIn({ min: 0.01, max: 100 }),
      flyOverUnits: v.exactOptional(numberIn({ min: 0, max: 10_000 })),
    }),
  ),
  v.maxLength(MAX_PROPS),
);
const side = numberIn(BOX_METERS_RANGE);
const boxSchema = v.object({ ...stance, widthMeters: side, depthMeters: side, heightMeters: side });
const schema = v.object({
  version: v.number(),
  // Version 1 had none.
  boxes: v.optional(v.pipe(v.array(boxSchema), v.maxLength(MAX_BOXES)), []),
});

// Props are binary since version 3, because a large forest in JSON stalls each autosave for a second.
const PROPS_FILE = 'props.f64';
const PROP_VALUES = 6;
const PROP_BYTES = 8 * PROP_VALUES;
/** Stored for a prop that uses the level's fly-over height for trees. */
const NO_FLY_OVER_HEIGHT = -1;

const propBytes = memoByIdentity((props: readonly Prop[]) => {
  const values = new Float64Array(props.length * PROP_VALUES);
  for (let index = 0; index < props.length; index++) {
    const prop = props[index]!;
    const at = index * PROP_VALUES;
    values[at] = PROP_KINDS.indexOf(prop.kind);
    values[at + 1] = prop.x;
    values[at + 2] = prop.z;
    values[at + 3] = prop.headingDegrees;
    values[at + 4] = prop.scale;
    values[at + 5] = prop.flyOverUnits ?? NO_FLY_OVER_HEIGHT;
  }
  return new Uint8Array(values.buffer);
});

function readProps({ name, bytes }: NamedBytes): Prop[] {
  const view = viewOf(bytes);
  const count = bytes.length / PROP_BYTES;
  if (!Number.isInteger(count) || count > MAX_PROPS)
    throw new InputError(
      `${name}: it has ${bytes.length} bytes, not ${PROP_BYTES} for each of up to ${MAX_PROPS} trees and rocks.`,
    );
  const props = Array.from({ length: count }, (_, index) => {
    const at = (field: number): number => view.getFloat64(index * PROP_BYTES + 8 * field, true);
    const prop = { kind: PROP_KINDS[at(0)] ?? at(0), x: at(1), z: at(2), headingDegrees: at(3), scale: at(4) };
    return at(5) === NO_FLY_OVER_HEIGHT ? prop : Object.assign(prop, { flyOverUnits: at(5) });
  });
  return checkShape(name, propsSchema, props);
}

export const PLACEMENT_SECTION: Section<Placement> = {
  version: 3,
  write: ({ props, boxes }) => ({ data: { boxes }, files: { [PROPS_FILE]: propBytes(props) } }),
  read(source) {
    const { version, boxes } = source.data(schema);
    const props =
      version < 3 ? source.data(v.object({ props: propsSchema })).props : readProps(source.file(PROPS_FILE));
    return { props, boxes };
  },
};
