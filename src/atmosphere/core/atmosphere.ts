import type { NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { metersSchema, nameSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { checkScriptSizes } from './bsl/program';
import { LOOK_RANGES, type Look } from './fog';
import { DAYLIGHT, ONI_FOG, ONI_FRUSTUM } from './looks';
import { SCENERY_RANGES, type StoredScenery } from './scenery';
import { SKY_NAMES, type SkyName } from './skies';

export interface Atmosphere extends Look {
  readonly sky: SkyName;
  /** Kept as the files' bytes, so that lines that are not edited are exported unchanged. */
  readonly scripts: readonly NamedBytes[];
  readonly scenery: StoredScenery | null;
}

export const STOCK_ATMOSPHERE: Atmosphere = { ...DAYLIGHT, scripts: [], scenery: null };
/** The atmosphere of an Oni level whose scripts set nothing. */
export const BLANK_ATMOSPHERE: Atmosphere = { ...STOCK_ATMOSPHERE, ...ONI_FOG };

export type FrustumKey = keyof typeof ONI_FRUSTUM;

/** Oni keeps FOV and far plane from one level to the next. So where a level has the defaults, the old ones stay. */
export function withInheritedFrustum(
  before: Look,
  loaded: Atmosphere,
  keys: readonly FrustumKey[] = ['fovDegrees', 'farUnits'],
): Atmosphere {
  return keys.reduce(
    (atmosphere, key) =>
      atmosphere[key] === ONI_FRUSTUM[key] && atmosphere[key] !== before[key]
        ? { ...atmosphere, [key]: before[key] }
        : atmosphere,
    loaded,
  );
}

const place = numberIn(SCENERY_RANGES.place);
/** Version 1 has only the seven values of the look, so the other fields are optional. */
const schema = v.object({
  red: numberIn(LOOK_RANGES.red),
  green: numberIn(LOOK_RANGES.green),
  blue: numberIn(LOOK_RANGES.blue),
  start: numberIn(LOOK_RANGES.start),
  end: numberIn(LOOK_RANGES.end),
  fovDegrees: numberIn(LOOK_RANGES.fovDegrees),
  farUnits: numberIn(LOOK_RANGES.farUnits),
  sky: v.optional(v.picklist(SKY_NAMES), 'day'),
  scripts: v.optional(v.array(nameSchema), []),
  scenery: v.nullish(
    v.object({
      files: v.pipe(v.array(nameSchema), v.minLength(1)),
      size: v.object({ x: metersSchema, y: metersSchema, z: metersSchema }),
      x: place,
      y: place,
      z: place,
      metersPerUnit: numberIn(SCENERY_RANGES.scale),
      headingDegrees: numberIn(SCENERY_RANGES.heading),
    }),
    null,
  ),
});

const namesOf = (files: readonly NamedBytes[]): string[] => files.map(({ name }) => name);
const entriesOf = (folder: string, files: readonly NamedBytes[] = []): [string, Uint8Array][] =>
  files.map(({ bytes }, index) => [`${folder}/${index}`, bytes]);

export const ATMOSPHERE_SECTION: Section<Atmosphere> = {
  version: 2,
  write: ({ scripts, scenery, ...rest }) => ({
    data: { ...rest, scripts: namesOf(scripts), scenery: scenery && { ...scenery, files: namesOf(scenery.files) } },
    files: Object.fromEntries([...entriesOf('scripts', scripts), ...entriesOf('scenery', scenery?.files)]),
  }),
  read(source) {
    const { scenery, ...data } = source.data(schema);
    const filesIn = (folder: string, names: readonly string[]): NamedBytes[] =>
      names.map((name, index) => ({ name, bytes: source.file(`${folder}/${index}`).bytes }));
    const scripts = filesIn('scripts', data.scripts);
    if (new Set(data.scripts).size < scripts.length) throw new InputError(`${source.name}: two scripts have one name.`);
    checkScriptSizes(scripts.map(({ bytes }) => ({ name: source.name, size: bytes.length })));
    return { ...data, scripts, scenery: scenery && { ...scenery, files: filesIn('scenery', scenery.files) } };
  },
};
