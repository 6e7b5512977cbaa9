// The example's level. It holds the files' text, so import it lazily.
import streetMtl from '../../../assets/oni/street.mtl?raw';
import streetObj from '../../../assets/oni/street.obj?raw';
import streetBsl from '../../../assets/oni/street_main.bsl?raw';
import type { NamedBytes } from '../../common/bytes';
import { encodeText } from '../../common/text';
import { exampleGround, levelOn, withThingsSet, type Level, type Registry } from '../../store';
import { BLANK_ATMOSPHERE } from '../core';

const textFile = (name: string, text: string): NamedBytes => ({ name, bytes: encodeText(text) });

export function streetLevel(registry: Registry): Level {
  const stock = levelOn(registry, 'Night street', exampleGround({ climate: 'ash' }));
  const start = { x: 2.6, z: 68, headingDegrees: 345 };
  const level = withThingsSet(registry, stock, { flyer: [], unit: [], start: [start] });
  const files = [textFile('street.obj', streetObj), textFile('street.mtl', streetMtl)];
  const scenery = { files, size: { x: 40, y: 18.2, z: 220 }, x: 0, y: 0.05, z: 0, metersPerUnit: 1, headingDegrees: 0 };
  const scripts = [textFile('street_main.bsl', streetBsl)];
  return { ...level, atmosphere: { ...BLANK_ATMOSPHERE, sky: 'night', scripts, scenery } };
}
