import earthJson from '../../../assets/planets/earth.json?raw';
import { encodeText } from '../../common/text';
import { parsePlanet, type World } from '../../planet/core';

export const STOCK_WORLD: World = { ...parsePlanet({ name: 'earth.json', bytes: encodeText(earthJson) }), cut: null };
