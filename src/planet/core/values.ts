// What the fields of a node can hold.

/** '#rrggbb', as displayed. */
export type Colour = string;
/** Another node's id, a number or a colour. */
export type Input = string | number;
export type CurvePoints = readonly (readonly [number, number])[];
export type GradientStops = readonly (readonly [number, Colour])[];
export type FieldValue = Input | boolean | CurvePoints | GradientStops;

export const SEED_RANGE = { min: 0, max: 999_999 };
export const FEATURE_METERS_RANGE = { min: 0.01, max: 1e10 };

export const isColour = (value: unknown): value is Colour => typeof value === 'string' && /^#[\da-f]{6}$/i.test(value);
