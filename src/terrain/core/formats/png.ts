import type { NamedBytes } from '../../../common/bytes';
import { openPng } from '../../../common/pictures/png';
import { writePng } from '../../../common/png';
import type { Terrain } from '../terrain';
import type { ExportOptions, ImportOptions, TerrainExport, TerrainImport } from './format';
import { checkHeightmapSize } from './grid-builder';
import { importHeightmap, type Heightmap } from './heightmap';
import { nameSuffixOf, scaleAsText } from './name-suffix';
import { decodePicture } from './picture';
import { figuresOf, heightsOnlyWarnings, rowsOf, toIntegers, usualRangeOf } from './samples';

export function decodePng(file: NamedBytes, options: ImportOptions = {}): Heightmap {
  const picture = openPng(file, (columns, rows) => checkHeightmapSize(file.name, { columns, rows }));
  return decodePicture(file.name, picture, options);
}

export function readPngTerrain(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return importHeightmap(file.name, decodePng(file, options), options);
}

export function writePngTerrain(
  terrain: Terrain,
  name: string,
  { range = usualRangeOf(terrain) }: ExportOptions = {},
): TerrainExport {
  const { integers, warnings } = toIntegers(name, rowsOf(terrain.heightMeters), range);
  const text = scaleAsText({ size: terrain, cellMeters: terrain.cellMeters, range });
  return {
    bytes: writePng({ width: terrain.columns, height: terrain.rows, channels: 1, data: integers, text }),
    warnings: [...warnings, ...heightsOnlyWarnings(name, terrain)],
    ...figuresOf(terrain, range),
    // Unreal takes a size in a file's name for a tile number.
    nameSuffix: nameSuffixOf({ cellMeters: Number(terrain.cellMeters.toPrecision(7)), range }),
  };
}
