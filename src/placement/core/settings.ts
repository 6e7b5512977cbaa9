// What the tools of Place mode are set to.
import { field, logScale, toggle, type NumberParam, type Param } from '../../common/params';
import { MAX_HEIGHT_METERS, RADIUS_RANGE } from '../../terrain/core';

const PLANTINGS = {
  mixed: 'Mixed wood',
  fir: 'Firs',
  oak: 'Oaks',
  birch: 'Birches',
  rock: 'Rocks',
  own: 'Your own mix',
} as const;
type Planting = keyof typeof PLANTINGS;

const MIXED_WOOD = ['fir', 'fir', 'oak', 'oak', 'birch'];
const STEEPEST_DEGREES = { tree: 38, rock: 55 };

export interface PlaceSettings {
  /** A tool of Place mode, which may be the id of a kind of thing. */
  readonly tool: string;
  /** What the Prop tool places, how large, and facing which way. */
  readonly kind: string;
  readonly propScale: number;
  readonly propHeading: number;
  /** On a Warcraft level, the ids of the types that Scatter plants. */
  readonly mapTypes: readonly string[];
  /** For the Prop tool and Scatter. */
  readonly tilts: boolean;
  /** Stands in for Shift, where there is no keyboard. */
  readonly addsToSelection: boolean;
  readonly snaps: boolean;
  readonly gridMeters: number;
  readonly angleDegrees: number;
  readonly planting: Planting;
  /** The kinds that were chosen from the palette, for the planting `own`. */
  readonly ownMix: readonly string[];
  readonly scatterRadius: number;
  readonly eraseRadius: number;
  readonly spacing: number;
  readonly densityPercent: number;
  readonly scale: number;
  readonly variationPercent: number;
  readonly slopeMin: number;
  readonly slopeMax: number;
  readonly limitsHeight: boolean;
  readonly heightMin: number;
  readonly heightMax: number;
}

export const INITIAL_PLACE_SETTINGS: PlaceSettings = {
  tool: 'select',
  kind: 'cottage',
  propScale: 1,
  propHeading: 180,
  mapTypes: [],
  tilts: false,
  addsToSelection: false,
  snaps: false,
  gridMeters: 1,
  angleDegrees: 15,
  planting: 'mixed',
  ownMix: [],
  scatterRadius: 18,
  eraseRadius: 12,
  spacing: 5,
  densityPercent: 100,
  scale: 1,
  variationPercent: 30,
  slopeMin: 0,
  slopeMax: STEEPEST_DEGREES.tree,
  limitsHeight: false,
  heightMin: 0,
  heightMax: 100,
};

/** What Scatter plants. `isKnown` leaves out the models of another level. */
export function kindsToScatter({ planting, ownMix }: PlaceSettings, isKnown: (kind: string) => boolean): string[] {
  if (planting !== 'mixed' && planting !== 'own') return [planting];
  const known = planting === 'own' ? ownMix.filter(isKnown) : [];
  return known.length > 0 ? known : MIXED_WOOD;
}

/** Rocks lie on steeper ground than trees, unless the user has set another limit. */
function withPlanting(settings: PlaceSettings, planting: Planting): PlaceSettings {
  const steepestFor = (some: Planting): number => STEEPEST_DEGREES[some === 'rock' ? 'rock' : 'tree'];
  const isStock = settings.slopeMax === steepestFor(settings.planting);
  const slopeMax = isStock ? Math.max(steepestFor(planting), settings.slopeMin) : settings.slopeMax;
  return { ...settings, planting, slopeMax };
}

/** A click on the palette begins a mix of the user's own, or adds to it, or takes from it all but the last. */
export function withKindToggled(settings: PlaceSettings, kind: string): PlaceSettings {
  const mix = settings.planting === 'own' ? settings.ownMix : [];
  const toggled = mix.includes(kind) ? mix.filter((other) => other !== kind) : [...mix, kind];
  return toggled.length > 0 ? { ...withPlanting(settings, 'own'), ownMix: toggled } : settings;
}

type NumberKey = { [Key in keyof PlaceSettings]: PlaceSettings[Key] extends number ? Key : never }[keyof PlaceSettings];
type Quantity = Pick<NumberParam<PlaceSettings>, 'unit' | 'min' | 'max' | 'decimals' | 'slider'>;

function logarithmic(unit: string, min: number, max: number): Quantity {
  const slider = logScale(min, Math.min(max, 100));
  return { unit, min, max, decimals: 2, slider: () => slider };
}

const whole = (unit: string, min: number, max: number): Quantity => ({ unit, min, max, decimals: 0 });

function number(
  id: string,
  key: NumberKey,
  label: string,
  quantity: Quantity,
  help: string,
): NumberParam<PlaceSettings> {
  const initial = INITIAL_PLACE_SETTINGS[key];
  return { kind: 'number', id, label, help, initial, ...quantity, ...field<PlaceSettings, NumberKey>(key) };
}

const RADIUS = logarithmic('m', RADIUS_RANGE.min, RADIUS_RANGE.max);
const RADIUS_HELP = 'How far it reaches.';
export const PROP_PLACING_SCALES = { min: 0.1, max: 20 };
const SIZE = logarithmic('×', PROP_PLACING_SCALES.min, PROP_PLACING_SCALES.max);
const SLOPE = whole('°', 0, 90);
const HEIGHT: Quantity = { unit: 'm', min: -MAX_HEIGHT_METERS, max: MAX_HEIGHT_METERS, decimals: 1, slider: false };

// prettier-ignore
export const PLACE_SETTING_PARAMS: readonly Param<PlaceSettings>[] = [
  {
    kind: 'choice',
    id: 'scatter.kind',
    label: 'Plant',
    help: 'Or click kinds in the palette, to mix your own.',
    choices: PLANTINGS,
    read: ({ planting }) => planting,
    write: (settings, planting) => withPlanting(settings, planting as Planting),
  },
  number('scatter.radius', 'scatterRadius', 'Radius', RADIUS, RADIUS_HELP),
  number('scatter.spacing', 'spacing', 'Spacing', logarithmic('m', 0.5, 10_000), 'No two stand closer than this, nor closer than their shapes allow.'),
  number('scatter.density', 'densityPercent', 'Density', whole('%', 1, 100), 'How much of the room that the spacing leaves is filled, however long you brush.'),
  number('scatter.scale', 'scale', 'Size', SIZE, 'At 1, a tree is about 9 m tall.'),
  number('scatter.variation', 'variationPercent', 'Size varies by', whole('%', 0, 90), 'Each is up to this much larger or smaller.'),
  number('scatter.slopeMin', 'slopeMin', 'Least slope', SLOPE, 'Nothing is planted on flatter ground.'),
  number('scatter.slopeMax', 'slopeMax', 'Greatest slope', SLOPE, 'Nothing is planted on steeper ground.'),
  toggle('scatter.limitsHeight', 'Limit the height', 'Plants only between two heights, as below a tree line.', 'limitsHeight'),
  number('scatter.heightMin', 'heightMin', 'Lowest', HEIGHT, 'While the height is limited, nothing is planted below this.'),
  number('scatter.heightMax', 'heightMax', 'Highest', HEIGHT, 'While the height is limited, nothing is planted above this.'),
  number('erase.radius', 'eraseRadius', 'Radius', RADIUS, RADIUS_HELP),
  number('place.size', 'propScale', 'Size', SIZE, 'Of the next prop that you place.'),
  number('place.heading', 'propHeading', 'Heading', whole('°', -180, 180), 'Of the next prop that you place, clockwise from north.'),
  toggle('place.tilt', 'Tilt to the ground', 'New props lean with the slope, rather than stand upright.', 'tilts'),
  toggle('place.snap', 'Snap', 'Places go by the grid, and headings by the angle. Holding Shift in a drag does the opposite.', 'snaps'),
  number('place.grid', 'gridMeters', 'Grid', logarithmic('m', 0.1, 1000), "The step that places snap to, from the level's centre."),
  number('place.angle', 'angleDegrees', 'Angle', whole('°', 1, 90), 'The step that headings snap to.'),
];

export const ADDS_TO_SELECTION_PARAM = toggle<PlaceSettings>(
  'place.selectSeveral',
  'Select several',
  'A click or a box adds to the selection, as with Shift.',
  'addsToSelection',
);
