import { concatBytes } from '../../common/bytes';
import { encodeText } from '../../common/text';
import { resampledLevel, type ExportRequest, type FileOptions, type LevelExporter } from '../../store';
import { flyCsv, flyLibrary, libraryWarnings, type LibrarySettings } from '../core';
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

interface LibraryOptions extends FileOptions {
  readonly library?: LibrarySettings;
}

function libraryExporter(id: 'jass' | 'lua', extension: string, label: string): LevelExporter {
  return {
    id,
    label,
    extension,
    writeLevel(_registry, level, name, { library, onProgress }: LibraryOptions) {
      const settings = library ?? { language: id, isInGame: false };
      const airspace = airspaceOf(level);
      return Promise.resolve({
        bytes: encodeText(flyLibrary(airspace, level.name, settings, onProgress)),
        warnings: libraryWarnings(airspace, settings.isInGame).map((warning) => `${name}: ${warning}`),
        nameSuffix: '_fly',
      });
    },
  };
}

/** The menu's one entry for the library. Its dialog may choose Lua instead. */
export const JASS_LIBRARY_EXPORTER: LevelExporter = {
  ...libraryExporter('jass', 'j', 'Fly height library'),
  group: 'For Warcraft III',
  keywords: 'jass vjass lua script trigger',
  hasSettings: true,
};

export const LUA_LIBRARY_EXPORTER = libraryExporter('lua', 'lua', 'Fly height library in Lua');

export function libraryRequest(library: LibrarySettings): ExportRequest {
  const exporter = library.language === 'lua' ? LUA_LIBRARY_EXPORTER : JASS_LIBRARY_EXPORTER;
  const options: LibraryOptions = { library };
  return { exporterId: exporter.id, options };
}
