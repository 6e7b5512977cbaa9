import earthJson from '../../../assets/planets/earth.json?raw';
import { encodeText } from '../../common/text';
import { parsePlanet } from '../core';
import { levelPlanetOf } from './state';

/** New levels share it, so the globe keeps its tiles from one to the next. */
export const STOCK_PLANET = levelPlanetOf(parsePlanet({ name: 'earth.json', bytes: encodeText(earthJson) }));
