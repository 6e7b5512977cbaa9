import type { NamedBytes } from '../../../common/bytes';
import { openExr } from '../../../common/pictures/exr';
import { COMPRESSIONS, PIXEL_TYPE } from '../../../common/pictures/exr-header';
import type { ImportOptions, TerrainImport } from './format';
import { checkHeightmapSize, createGridBuilder } from './grid-builder';
import { holdsFractions } from './guesses';
import { importHeightmap, markVoids, type Heightmap } from './heightmap';
import { scaleInText } from './name-suffix';

/** Its floats are metres, unless they all lie within 0 to 1 in a file that is not our own. */
function decodeExr(file: NamedBytes, { onProgress }: ImportOptions = {}): Heightmap {
  const { name } = file;
  const exr = openExr(file, (columns, rows) => checkHeightmapSize(name, { columns, rows }));
  const size = { columns: exr.width, rows: exr.height };
  const stated = scaleInText(exr.text, size);
  const isOwn = stated.cellMeters !== undefined;
  const builder = createGridBuilder(name, size);
  for (const { row, firstColumn, values } of exr.runs()) {
    if (row % 256 === 0 && firstColumn === 0) onProgress?.(row / size.rows);
    if (!builder.needsRow(row)) continue;
    markVoids(values, isOwn);
    builder.add(row, values, firstColumn);
  }
  const compression = COMPRESSIONS[exr.compression]!;
  const isHalf = exr.channel.pixelType === PIXEL_TYPE.half;
  const isPlain = !exr.isMultiPart && /^(A,)?(B,G,R|[RY])$/.test(exr.channels.map((channel) => channel.name).join());
  const warnings = [
    !isPlain && `its ${exr.isMultiPart ? "first part's " : ''}channel ${exr.channel.name} was taken as the height.`,
    isHalf && 'it holds 16-bit floats, so its high ground has steps of up to a thousandth of the height.',
    compression.isLossy && `its ${compression.name} compression may have changed its heights.`,
  ];
  return {
    ...builder.grid,
    ...(!isOwn && holdsFractions(builder.grid) && { integerMax: 1 }),
    stated,
    warnings: warnings.flatMap((warning) => (warning ? `${name}: ${warning}` : [])),
  };
}

export function readExrTerrain(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return importHeightmap(file.name, decodeExr(file, options), options);
}
