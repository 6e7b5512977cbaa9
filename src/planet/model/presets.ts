// Our own planets from assets/, through the same reader as a user's. The first frame needs only the stock one.
import alien from '../../../assets/planets/alien.json?raw';
import desert from '../../../assets/planets/desert.json?raw';
import earth from '../../../assets/planets/earth.json?raw';
import ice from '../../../assets/planets/ice.json?raw';
import latitude from '../../../assets/planets/latitude.json?raw';
import surfacePos from '../../../assets/planets/surface-pos.json?raw';
import { encodeText } from '../../common/text';
import { parsePlanet, type PlanetDocument } from '../core';

const TEXTS = { earth, desert, ice, alien, 'surface-pos': surfacePos, latitude };

export type PlanetPreset = keyof typeof TEXTS;
export const PLANET_PRESETS = Object.keys(TEXTS) as PlanetPreset[];

export function presetPlanet(name: PlanetPreset): PlanetDocument {
  return parsePlanet({ name: `${name}.json`, bytes: encodeText(TEXTS[name]) });
}
