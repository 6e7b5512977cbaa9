// Oni's default look, and the presets.
import type { Look } from './fog';
import type { Rgb } from './palettes';
import { fogColourUnder, NAMED_SKIES, type SkyName } from './skies';

/** Oni's default fog, which it restores each time a level loads. */
export const ONI_FOG = { red: 0.25, green: 0.25, blue: 0.25, start: 0.925, end: 1 };
/** Oni's default frustum, which it sets only when the game starts. */
export const ONI_FRUSTUM = { fovDegrees: 45, farUnits: 10_000 };
export const ONI_LOOK: Look = { ...ONI_FOG, ...ONI_FRUSTUM };

/** The vertical FOV at which a wider screen shows the width that 4:3 does at 45°, as the wiki gives it. */
export const CUTSCENE_FOV_DEGREES = { '16:10': 38.0871, '16:9': 34.515877 };

export interface Preset {
  readonly label: string;
  readonly sky: SkyName;
  /** No level of the game sets the FOV, and so no preset does. */
  readonly values: Omit<Look, 'fovDegrees'> & (typeof NAMED_SKIES)[SkyName] & { readonly fogFollowsSky: boolean };
}

function preset(
  label: string,
  sky: SkyName,
  [red, green, blue]: Rgb,
  start: number,
  farUnits = 10_000,
  end = 1,
): Preset {
  return { label, sky, values: { red, green, blue, start, end, farUnits, ...NAMED_SKIES[sky], fogFollowsSky: false } };
}

/** One of our own looks, whose fog has the colour of the horizon. */
function hazeUnder(label: string, sky: SkyName, start: number): Preset {
  const { values } = preset(label, sky, fogColourUnder(NAMED_SKIES[sky]), start);
  return { label, sky, values: { ...values, fogFollowsSky: true } };
}

const [BLACK, GREY, DEFAULT_GREY] = [0, 0.15, 0.25].map((share): Rgb => [share, share, share]) as [Rgb, Rgb, Rgb];
const level = (folder: string, sky: SkyName, colour: Rgb, start: number, farUnits: number): [string, Preset] => [
  folder,
  preset(`Oni: ${folder}`, sky, colour, start, farUnits),
];

/** The fog and far plane of the game's levels are from their scripts. The skies are ours. */
export const PRESETS: ReadonlyMap<string, Preset> = new Map([
  ['daylight', hazeUnder('Daylight', 'day', 0.9985)],
  ['dusk', hazeUnder('Dusk', 'dusk', 0.9975)],
  ['night', hazeUnder('Night', 'night', 0.995)],
  ['defaults', preset("Oni's defaults", 'overcast', DEFAULT_GREY, ONI_FOG.start)],
  ['inverted', preset('Inverted', 'overcast', DEFAULT_GREY, 0.985, 10_000, 0.5)],
  level('EnvWarehouse', 'overcast', GREY, 0.99, 5000),
  level('manplant', 'overcast', GREY, 0.98, 5000),
  level('lab', 'dusk', [0.3, 0.17, 0.15], 0.99, 5000),
  level('Airport', 'night', BLACK, 0.995, 4000),
  level('Airport_III', 'night', BLACK, 0.99, 5000),
  level('tctf', 'night', BLACK, 0.995, 5000),
  level('power', 'night', BLACK, 0.99, 3000),
  level('power_II', 'overcast', GREY, 0.99, 2500),
  level('state', 'night', BLACK, 0.99, 3000),
  level('roof', 'night', BLACK, 0.975, 900),
  level('dream_lab', 'night', BLACK, 0.995, 2000),
  level('neuro', 'overcast', GREY, 0.985, 4000),
  level('tctf_ii', 'night', BLACK, 0.995, 5000),
  level('compound', 'night', BLACK, 0.985, 1000),
]);

/** A light haze in the colour of our sky's horizon, inside Oni's own frustum. */
export const DAYLIGHT = { ...ONI_FRUSTUM, ...PRESETS.get('daylight')!.values };

/** The sky of a preset whose fog has this colour. */
export function skyFor({ red, green, blue }: Partial<Look>): SkyName | undefined {
  const isSame = ({ values }: Preset): boolean => values.red === red && values.green === green && values.blue === blue;
  return [...PRESETS.values()].find(isSame)?.sky;
}
