// The example's level. It holds the files' text, so import it lazily.
import streetMtl from '../../../assets/oni/street.mtl?raw';
import streetObj from '../../../assets/oni/street.obj?raw';
import streetBsl from '../../../assets/oni/street_main.bsl?raw';
import type { NamedBytes } from '../../common/bytes';
import { encodeText } from '../../common/text';
import { exampleGround, inlineWorkers, levelOn, withThingsSet, type Level, type Registry } from '../../store';
import { BLANK_ATMOSPHERE, NAMED_SKIES } from '../core';
import { withSceneryAsProp } from './scenery-upgrade';

const textFile = (name: string, text: string): NamedBytes => ({ name, bytes: encodeText(text) });

export function streetLevel(registry: Registry): Promise<Level> {
  const stock = levelOn(registry, 'Night street', exampleGround({ climate: 'ash' }));
  const start = { x: 2.6, z: 68, headingDegrees: 345 };
  const level = withThingsSet(registry, stock, { flyer: [], unit: [], start: [start] });
  const files = [textFile('street.obj', streetObj), textFile('street.mtl', streetMtl)];
  const scenery = { files, x: 0, y: 0.05, z: 0, metersPerUnit: 1, headingDegrees: 0 };
  const scripts = [textFile('street_main.bsl', streetBsl)];
  const atNight: Level = { ...level, atmosphere: { ...BLANK_ATMOSPHERE, ...NAMED_SKIES.night, scripts } };
  // The street is small enough to read on the spot.
  return withSceneryAsProp(atNight, scenery, (_, job, args) => inlineWorkers(registry).run(job, args));
}
