import type { Place } from '../../common/maths';
import { metersSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';

export const PROP_KINDS = ['fir', 'oak', 'birch', 'rock'] as const;
export type PropKind = (typeof PROP_KINDS)[number];

/** A tree or a rock. It has no height of its own: it stands on the ground as that is sculpted. */
export interface Prop extends Place {
  readonly kind: PropKind;
  readonly scale: number;
  readonly headingDegrees: number;
}

export interface Placement {
  readonly props: readonly Prop[];
}

const propSchema = v.object({
  kind: v.picklist(PROP_KINDS),
  x: metersSchema,
  z: metersSchema,
  scale: numberIn({ min: 0.01, max: 100 }),
  headingDegrees: numberIn({ min: -360, max: 360 }),
});

export const PLACEMENT_SECTION: Section<Placement> = {
  version: 1,
  write: (placement) => ({ data: placement }),
  read: (source) => source.data(v.object({ props: v.pipe(v.array(propSchema), v.maxLength(100_000)) })),
};
