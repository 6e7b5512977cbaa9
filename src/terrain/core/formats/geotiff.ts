import type { NamedBytes } from '../../../common/bytes';
import { readTiff, writeFloatTiff, type Tiff } from '../../../common/tiff';
import { surveyOriginOf } from '../map-frame';
import { checkGridSize, type Terrain } from '../terrain';
import type { ImportOptions, TerrainExport, TerrainImport } from './format';
import { cellOfDegrees, importHeightmap, withVoidsMarked, type Heightmap } from './heightmap';
import { heightsOnlyWarnings, rowsOf } from './samples';

const MODEL_TYPE = 1024;
const RASTER_TYPE = 1025;
const PROJECTION = 3072;
const LINEAR_UNITS = 3076;
const PROJECTED = 1;
const GEOGRAPHIC = 2;
const PIXEL_IS_AREA = 1;
const PIXEL_IS_POINT = 2;
const METER = 9001;
const USER_DEFINED = 32767;

/** The international foot and the US survey foot. */
function metersPerUnit(code: unknown): number {
  return code === 9002 ? 0.3048 : code === 9003 ? 1200 / 3937 : 1;
}

function placementOf({ placement, geoKeys, height }: Tiff): Pick<Heightmap, 'cell' | 'origin' | 'stated'> {
  if (!placement) return { stated: {} };
  const { x, y, stepX, stepY } = placement;
  const stated = { firstRow: stepY < 0 ? 'north' : 'south' } as const;
  if (geoKeys.GTModelTypeGeoKey === GEOGRAPHIC)
    return { stated, cell: cellOfDegrees(stepX, Math.abs(stepY), y + (stepY * height) / 2) };
  const scale = metersPerUnit(geoKeys.ProjLinearUnitsGeoKey);
  const cell = { eastMeters: stepX * scale, northMeters: Math.abs(stepY) * scale };
  if (scale !== 1 || !Number.isFinite(x + y)) return { stated, cell };
  const isPoint = geoKeys.GTRasterTypeGeoKey === PIXEL_IS_POINT;
  const code = geoKeys.ProjectedCSTypeGeoKey;
  const south = Math.min(y, y + stepY * (isPoint ? height - 1 : height));
  const epsg = typeof code === 'number' && code > 0 && code < USER_DEFINED ? code : null;
  return { stated, cell, origin: { kind: 'asc', anchor: isPoint ? 'center' : 'corner', west: x, south, epsg } };
}

export async function decodeGeoTiff(file: NamedBytes): Promise<Heightmap> {
  const tiff = await readTiff(file, (columns, rows) => checkGridSize(file.name, { columns, rows }));
  const values = withVoidsMarked(tiff.values, tiff.noData);
  const scale = metersPerUnit(tiff.geoKeys.VerticalUnitsGeoKey);
  // Without a place on a map, unsigned integers are a picture of heights, as in a PNG.
  const integerMax = tiff.values instanceof Uint16Array ? 0xffff : tiff.values instanceof Uint8Array ? 0xff : undefined;
  return {
    columns: tiff.width,
    rows: tiff.height,
    values: scale === 1 ? values : values.map((value) => value * scale),
    ...(!tiff.placement && integerMax && { integerMax }),
    ...placementOf(tiff),
    warnings:
      tiff.bands > 1 ? [`${file.name}: it has ${tiff.bands} bands, and the first was taken as the height.`] : [],
  };
}

export async function readGeoTiff(file: NamedBytes, options: ImportOptions = {}): Promise<TerrainImport> {
  return importHeightmap(file.name, await decodeGeoTiff(file), options);
}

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
