// What each type of node takes and gives. The reader, the checks and the editor all work from this one list.
import { FEATURE_METERS_RANGE, SEED_RANGE, type CurvePoints, type GradientStops } from './values';

export type ValueKind = 'number' | 'vector' | 'colour';

export const BASES = {
  gradient: 'Gradient',
  value: 'Value',
  voronoi: 'Voronoi',
  sparse: 'Sparse convolution',
} as const;
export type BasisName = keyof typeof BASES;

export interface NumberField {
  readonly kind: 'number';
  readonly initial: number;
  readonly unit?: string;
  readonly range?: { readonly min: number; readonly max: number };
  readonly isWhole?: boolean;
}

export type Field = {
  readonly label: string;
  readonly help: string;
  /** Whether another node can drive it. */
  readonly isInput?: boolean;
  /** Whether a file must give it. */
  readonly isRequired?: boolean;
} & (
  | NumberField
  | { readonly kind: 'vector'; readonly initial?: undefined }
  | { readonly kind: 'colour'; readonly initial: string }
  | { readonly kind: 'basis'; readonly initial: BasisName }
  | { readonly kind: 'switch'; readonly initial: boolean }
  | { readonly kind: 'points'; readonly initial: CurvePoints }
  | { readonly kind: 'stops'; readonly initial: GradientStops }
);

export interface NodeDescription {
  readonly label: string;
  readonly help: string;
  readonly gives: ValueKind;
  readonly fields: Readonly<Record<string, Field>>;
  /** It comes from Mountain Height, and so cannot feed it. */
  readonly needsGround?: boolean;
}

type Fields = NodeDescription['fields'];

function node(label: string, help: string, fields: Fields = {}, gives: ValueKind = 'number'): NodeDescription {
  return { label, help, fields, gives };
}

function setting(label: string, help: string, initial: number, more: Partial<NumberField> = {}): Field {
  return { kind: 'number', label, help, initial, ...more };
}

function input(label: string, help: string, initial: number, more: Partial<NumberField> = {}): Field {
  return { ...setting(label, help, initial, more), isInput: true };
}

const required = (field: Field): Field => ({ ...field, isRequired: true });
const operand = (label: string, initial = 0): Field => required(input(label, 'A number, or another node.', initial));
const pair = (initial: number): Fields => ({ a: operand('A', initial), b: operand('B', initial) });
const colour = (label: string, initial: string): Field =>
  required({ kind: 'colour', label, help: 'A colour, or another node.', initial, isInput: true });

const SHARE = { range: { min: 0, max: 1 } };
const FEATURE = { unit: 'm', range: FEATURE_METERS_RANGE };
const MASK = required(input('Mask', '0 or less gives A, and 1 or more gives B.', 0.5));
const POSITION: Field = { kind: 'vector', label: 'Position', help: 'World Position, unless connected.', isInput: true };

const OCTAVES: Fields = {
  position: POSITION,
  basis: { kind: 'basis', label: 'Basis', help: 'The shape that is repeated at every scale.', initial: 'gradient' },
  largestFeatureMeters: setting('Largest feature', 'The size of the first octave.', 800_000, FEATURE),
  smallestFeatureMeters: setting('Smallest feature', 'Octaves halve in size down to this.', 2, FEATURE),
  resultScaleMeters: input('Result scale', 'Multiplies the result, which is of the order of 1.', 5000, { unit: 'm' }),
  roughness: input('Roughness', 'The strength of each octave against the one before. 0.5 is H = 1.', 0.5, SHARE),
  seed: setting('Seed', 'Nodes with the same seed and settings are clones.', 0, { range: SEED_RANGE, isWhole: true }),
};

const offset = (initial: number): Field =>
  setting('Offset', 'Raises each octave before it weighs the next.', initial, { range: { min: -2, max: 2 } });

export const NODE_TYPES = {
  worldPosition: node('World Position', 'The point itself, in metres from the centre.', {}, 'vector'),
  surfacePos: node('Surface Pos', 'The point at sea level, straight above or below.', {}, 'vector'),
  altitude: { ...node('Altitude', 'Metres above the radius. For Colour only.'), needsGround: true },
  slope: { ...node('Slope', 'Degrees from level. For Colour only.'), needsGround: true },
  latitude: node('Latitude', 'The true latitude in degrees, from −90 to 90.'),
  vectorElement: node('Vector element', 'One coordinate of a position, in metres.', {
    vector: { ...POSITION, label: 'Vector' },
    element: required(
      setting('Element', '0 is X, 1 is Y, 2 is north and 3 is the fourth dimension.', 2, {
        range: { min: 0, max: 3 },
        isWhole: true,
      }),
    ),
  }),
  constant: node('Constant', 'One number, for several inputs to share.', {
    value: required(setting('Value', 'The number that it gives.', 1)),
  }),
  add: node('Add', 'A + B.', pair(0)),
  subtract: node('Subtract', 'A − B.', pair(0)),
  multiply: node('Multiply', 'A × B.', pair(1)),
  divide: node('Divide', 'A ÷ B.', pair(1)),
  absolute: node('Absolute', 'The value without its sign.', { value: operand('Value') }),
  minimum: node('Minimum', 'The lower of A and B.', pair(0)),
  maximum: node('Maximum', 'The higher of A and B.', pair(0)),
  blend: node('Blend', 'From A to B as the mask goes from 0 to 1.', { ...pair(0), mask: MASK }),
  curve: node('Curve', 'Remaps a value through points that you drag. It is level past its ends.', {
    value: operand('Value'),
    points: required({
      kind: 'points',
      label: 'Points',
      help: 'Pairs of input and output.',
      initial: [
        [0, 0],
        [1, 1],
      ],
    }),
    isSmooth: { kind: 'switch', label: 'Smooth', help: 'Round the corners, without overshooting.', initial: true },
  }),
  flood: node('Flood', 'Shifts a value so that a share of the planet lies below zero.', {
    value: operand('Value'),
    share: input('Share', 'How much of the surface ends up below zero.', 0.5, SHARE),
  }),
  monofractal: node('Monofractal', 'Noise at many scales, equally rough everywhere (fBm).', OCTAVES),
  ridged: node('Ridged fractal', 'Sharp crests and smooth valleys. It is never negative.', {
    ...OCTAVES,
    offset: offset(1),
    gain: setting('Gain', 'How far down from the crests the detail reaches.', 2, { range: { min: 0, max: 8 } }),
  }),
  hybrid: node('Hybrid fractal', 'Smooth lowland and rough heights.', { ...OCTAVES, offset: offset(0.7) }),
  distort: node(
    'Domain distortion',
    'Pushes a position about with noise, which swirls whatever is looked up there.',
    {
      ...OCTAVES,
      smallestFeatureMeters: setting('Smallest feature', 'Octaves halve in size down to this.', 100_000, FEATURE),
      resultScaleMeters: input('Amount', 'About the farthest that it pushes.', 300_000, { unit: 'm' }),
    },
    'vector',
  ),
  gradient: node(
    'Colour gradient',
    'Turns a value into a colour.',
    {
      value: operand('Value'),
      stops: required({
        kind: 'stops',
        label: 'Stops',
        help: 'Pairs of input and colour.',
        initial: [
          [0, '#3f6b35'],
          [1, '#f2f5fa'],
        ],
      }),
    },
    'colour',
  ),
  blendColours: node(
    'Blend colours',
    'From colour A to B as the mask goes from 0 to 1.',
    { a: colour('A', '#3f6b35'), b: colour('B', '#f2f5fa'), mask: MASK },
    'colour',
  ),
} satisfies Record<string, NodeDescription>;

export type NodeType = keyof typeof NODE_TYPES;

export const describeNode = (type: NodeType): NodeDescription => NODE_TYPES[type];
