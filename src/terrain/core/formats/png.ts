import { UINT16_MAX, type NamedBytes } from '../../../common/bytes';
import { readPng, writePng } from '../../../common/png';
import { checkGridSize, type Terrain } from '../terrain';
import type { ExportOptions, ImportOptions, TerrainExport, TerrainImport } from './format';
import { importHeightmap, type Heightmap } from './heightmap';
import { nameSuffixOf, settingsInName } from './name-suffix';
import { figuresOf, heightsOnlyWarnings, rowsOf, toIntegers, usualRangeOf } from './samples';

/** Our own PNGs carry their scale in a text chunk, so that they open again without a question. */
const SCALE_KEY = 'Sandtable scale v1';

export function decodePng(file: NamedBytes): Heightmap {
  const image = readPng(file, (columns, rows) => checkGridSize(file.name, { columns, rows }));
  const { width: columns, height: rows, data, channels, text } = image;
  const values = new Float32Array(columns * rows);
  let isGrey = true;
  for (let index = 0, at = 0; index < values.length; index++, at += channels) {
    values[index] = data[at]!;
    if (channels >= 3 && (data[at + 1] !== data[at] || data[at + 2] !== data[at])) isGrey = false;
  }
  // An image editor may keep the chunk while it resizes the image.
  const { size, ...scale } = settingsInName(`${text?.[SCALE_KEY] ?? ''}.png`);
  return {
    columns,
    rows,
    values,
    integerMax: data instanceof Uint16Array ? UINT16_MAX : 0xff,
    stated: size?.columns === columns && size.rows === rows ? scale : {},
    warnings: isGrey ? [] : [`${file.name}: it has colour, and its red channel was taken as the height.`],
  };
}

export function readPngTerrain(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return importHeightmap(file.name, decodePng(file), options);
}

export function writePngTerrain(
  terrain: Terrain,
  name: string,
  { range = usualRangeOf(terrain) }: ExportOptions = {},
): TerrainExport {
  const { integers, warnings } = toIntegers(name, rowsOf(terrain.heightMeters), range);
  const text = { [SCALE_KEY]: nameSuffixOf({ size: terrain, cellMeters: terrain.cellMeters, range }) };
  return {
    bytes: writePng({ width: terrain.columns, height: terrain.rows, channels: 1, data: integers, text }),
    warnings: [...warnings, ...heightsOnlyWarnings(name, terrain)],
    ...figuresOf(terrain, range),
    // Unreal takes a size in a file's name for a tile number.
    nameSuffix: nameSuffixOf({ cellMeters: Number(terrain.cellMeters.toPrecision(7)), range }),
  };
}
