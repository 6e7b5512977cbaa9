import { concatBytes } from '../../common/bytes';
import { encodeText } from '../../common/text';
import { resampledLevel, type LevelExporter } from '../../store';
import { flyCsv } from '../core';
import { airspaceOf } from './state';

export const FLY_GRID_EXPORTER: LevelExporter = {
  id: 'csv',
  label: 'Fly height grid (.csv)',
  group: 'For Warcraft III',
  writeLevel(registry, level, _name, options) {
    const rows = flyCsv(airspaceOf(resampledLevel(registry, level, options)), options.onProgress);
    return Promise.resolve({ bytes: concatBytes(Array.from(rows, encodeText)), warnings: [], nameSuffix: '_fly' });
  },
};
