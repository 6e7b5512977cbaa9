import type { NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { metersSchema, nameSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { checkScriptSizes } from './bsl/program';
import { LOOK_RANGES, type Look } from './fog';
import { DAYLIGHT, ONI_FOG, ONI_FRUSTUM } from './looks';
import { SCENERY_RANGES, type StoredScenery } from './scenery';
import {
  DEFAULT_BEARING_DEGREES,
  fogColourUnder,
  NAMED_SKIES,
  SKY_NAMES,
  SKY_RANGES,
  skyNameOf,
  type SkyName,
  type SkySettings,
} from './skies';

export interface Atmosphere extends Look, SkySettings {
  /** Whether a change of the sky gives the fog the colour of the horizon. */
  readonly fogFollowsSky: boolean;
  /** Kept as the files' bytes, so that lines that are not edited are exported unchanged. */
  readonly scripts: readonly NamedBytes[];
  readonly scenery: StoredScenery | null;
}

export const STOCK_ATMOSPHERE: Atmosphere = {
  ...DAYLIGHT,
  bearingDegrees: DEFAULT_BEARING_DEGREES,
  scripts: [],
  scenery: null,
};
/** The atmosphere of an Oni level whose scripts set nothing. */
export const BLANK_ATMOSPHERE: Atmosphere = { ...STOCK_ATMOSPHERE, ...ONI_FOG, fogFollowsSky: false };

function hasColourOfHorizon(atmosphere: Look & SkySettings): boolean {
  const [red, green, blue] = fogColourUnder(atmosphere);
  return atmosphere.red === red && atmosphere.green === green && atmosphere.blue === blue;
}

/**
 * A fog that follows the sky is stored with the colour that it shows, so scripts and exports need not know of that.
 * Giving it another colour ends the following. Changes that change nothing give back the same object.
 */
export function changedAtmosphere(atmosphere: Atmosphere, changes: Partial<Atmosphere>): Atmosphere {
  const differs = (key: string): boolean =>
    key in changes && changes[key as keyof Atmosphere] !== atmosphere[key as keyof Atmosphere];
  if (!Object.keys(changes).some(differs)) return atmosphere;
  const changed = { ...atmosphere, ...changes };
  if (!changed.fogFollowsSky || hasColourOfHorizon(changed)) return changed;
  if (['red', 'green', 'blue'].some(differs)) return { ...changed, fogFollowsSky: false };
  const [red, green, blue] = fogColourUnder(changed);
  return { ...changed, red, green, blue };
}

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
const skySchema = v.object({
  hour: numberIn(SKY_RANGES.hour),
  bearingDegrees: numberIn(SKY_RANGES.bearingDegrees),
  cloudCover: numberIn(SKY_RANGES.cloudCover),
  fogFollowsSky: v.boolean(),
});
/** Version 1 has only the seven values of the look, so the other fields are optional. Version 2 names its sky. */
const schema = v.object({
  red: numberIn(LOOK_RANGES.red),
  green: numberIn(LOOK_RANGES.green),
  blue: numberIn(LOOK_RANGES.blue),
  start: numberIn(LOOK_RANGES.start),
  end: numberIn(LOOK_RANGES.end),
  fovDegrees: numberIn(LOOK_RANGES.fovDegrees),
  farUnits: numberIn(LOOK_RANGES.farUnits),
  sky: v.optional(
    v.lazy((sky) => (typeof sky === 'string' ? v.picklist(SKY_NAMES) : skySchema)),
    'day',
  ),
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

type Sky = SkySettings & Pick<Atmosphere, 'fogFollowsSky'>;

/** What the name that version 2 stores stands for. A fog that has the colour of its horizon goes on having it. */
function skyNamed(name: SkyName, look: Look): Sky {
  const sky = { ...NAMED_SKIES[name], bearingDegrees: DEFAULT_BEARING_DEGREES };
  // Oni's default grey is the horizon of the overcast sky, but it was not taken from there.
  return { ...sky, fogFollowsSky: name !== 'overcast' && hasColourOfHorizon({ ...look, ...sky }) };
}

/** A sky that has a name stays at version 2, which the first release opens too. */
function storedSky(sky: Sky, look: Look): object {
  const name = skyNameOf(sky);
  const isNamed = Object.entries(skyNamed(name, look)).every(([key, value]) => sky[key as keyof Sky] === value);
  return isNamed ? { version: 2, sky: name } : { sky };
}

export const ATMOSPHERE_SECTION: Section<Atmosphere> = {
  version: 3,
  write: ({ scripts, scenery, hour, bearingDegrees, cloudCover, fogFollowsSky, ...look }) => ({
    data: {
      ...look,
      ...storedSky({ hour, bearingDegrees, cloudCover, fogFollowsSky }, look),
      scripts: namesOf(scripts),
      scenery: scenery && { ...scenery, files: namesOf(scenery.files) },
    },
    files: Object.fromEntries([...entriesOf('scripts', scripts), ...entriesOf('scenery', scenery?.files)]),
  }),
  read(source) {
    const { scenery, sky, ...stored } = source.data(schema);
    const data = { ...stored, ...(typeof sky === 'string' ? skyNamed(sky, stored) : sky) };
    const filesIn = (folder: string, names: readonly string[]): NamedBytes[] =>
      names.map((name, index) => ({ name, bytes: source.file(`${folder}/${index}`).bytes }));
    const scripts = filesIn('scripts', data.scripts);
    if (new Set(data.scripts).size < scripts.length) throw new InputError(`${source.name}: two scripts have one name.`);
    checkScriptSizes(scripts.map(({ bytes }) => ({ name: source.name, size: bytes.length })));
    return { ...data, scripts, scenery: scenery && { ...scenery, files: filesIn('scenery', scenery.files) } };
  },
};
