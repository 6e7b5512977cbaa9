import { writeGreyExr } from '../../../common/pictures/write-exr';
import type { Terrain } from '../terrain';
import type { ExportOptions, TerrainExport } from './format';
import { nameSuffixOf, scaleAsText } from './name-suffix';
import { figuresOf, heightsOnlyWarnings, rowsOf } from './samples';

export function writeExrTerrain(terrain: Terrain, name: string, { onProgress }: ExportOptions = {}): TerrainExport {
  const { columns, rows, cellMeters } = terrain;
  const picture = { width: columns, height: rows, values: rowsOf(terrain.heightMeters) };
  return {
    bytes: writeGreyExr(picture, scaleAsText({ size: terrain, cellMeters }), undefined, onProgress),
    warnings: heightsOnlyWarnings(name, terrain),
    ...figuresOf(terrain),
    nameSuffix: nameSuffixOf({ cellMeters: Number(cellMeters.toPrecision(7)) }),
  };
}
