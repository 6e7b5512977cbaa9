import { writeFloatTiff } from '../../../common/tiff/write';
import { surveyOriginOf } from '../map-frame';
import type { Terrain } from '../terrain';
import type { TerrainExport } from './format';
import { heightsOnlyWarnings, rowsOf } from './samples';

const MODEL_TYPE = 1024;
const RASTER_TYPE = 1025;
const PROJECTION = 3072;
const LINEAR_UNITS = 3076;
const PROJECTED = 1;
const PIXEL_IS_AREA = 1;
const PIXEL_IS_POINT = 2;
const METER = 9001;
const USER_DEFINED = 32767;

export function writeGeoTiff(terrain: Terrain, name: string): TerrainExport {
  const { columns, rows, cellMeters } = terrain;
  const { anchor, west, south, epsg } = surveyOriginOf(terrain);
  const bytes = writeFloatTiff(
    { width: columns, height: rows, values: rowsOf(terrain.heightMeters) },
    { x: west, y: south + (anchor === 'center' ? rows - 1 : rows) * cellMeters, step: cellMeters },
    [
      [MODEL_TYPE, PROJECTED],
      [RASTER_TYPE, anchor === 'center' ? PIXEL_IS_POINT : PIXEL_IS_AREA],
      [PROJECTION, epsg ?? USER_DEFINED],
      [LINEAR_UNITS, METER],
    ],
  );
  return { bytes, warnings: heightsOnlyWarnings(name, terrain) };
}
