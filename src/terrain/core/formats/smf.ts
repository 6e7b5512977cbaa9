import { UINT16_MAX, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { buildLayer } from '../layer';
import { isUnpainted } from '../paint';
import { layerStatistics, type Range } from '../statistics';
import { createTerrain, DRY_METERS, type Terrain } from '../terrain';
import type { TerrainExport, TerrainImport } from './format';
import { noPlaceWarnings, rowsOf, toIntegers } from './samples';
import { openSmf, SMF_RANGE_BYTE, SPRING_ELMOS_PER_METER } from './smf-file';

/** The engine divides by 65536, so the highest value falls one step short of the header's maximum. */
function metersRange(minElmos: number, maxElmos: number): Range {
  const topElmos = minElmos + ((maxElmos - minElmos) * UINT16_MAX) / (UINT16_MAX + 1);
  return { min: minElmos / SPRING_ELMOS_PER_METER, max: topElmos / SPRING_ELMOS_PER_METER };
}

/** A square is 8 elmos, or a metre, and water stands at 0. */
export function readSmf(source: NamedBytes): TerrainImport {
  const file = openSmf(source);
  const { min, max } = metersRange(file.minElmos, file.maxElmos);
  const heights = buildLayer(
    file,
    (column, row) =>
      min +
      file.heights.getUint16(2 * ((file.rows - 1 - row) * file.columns + column), true) * ((max - min) / UINT16_MAX),
  );
  return {
    terrain: createTerrain(heights, 1, { seaMeters: 0, origin: { kind: 'smf', bytes: source.bytes } }),
    warnings: [],
  };
}

/** Only the heights change, and the header's range where they have outgrown it. */
export function writeSmf(terrain: Terrain, name: string): TerrainExport {
  if (terrain.origin?.kind !== 'smf') {
    throw new InputError(
      `${name}: only an opened .smf can be written back. For a new map, use the Spring preset and a map compiler.`,
    );
  }
  const bytes = new Uint8Array(terrain.origin.bytes);
  const file = openSmf({ name, bytes });
  const used = layerStatistics(terrain.heightMeters);
  const opened = metersRange(file.minElmos, file.maxElmos);
  const minElmos = used.min < Math.fround(opened.min) ? Math.floor(used.min * SPRING_ELMOS_PER_METER) : file.minElmos;
  const topElmos = used.max * SPRING_ELMOS_PER_METER;
  const hasGrown = minElmos !== file.minElmos || used.max > Math.fround(opened.max);
  const maxElmos = hasGrown
    ? Math.max(Math.ceil(topElmos + (topElmos - minElmos) / UINT16_MAX), file.maxElmos)
    : file.maxElmos;
  const meters = rowsOf(terrain.heightMeters);
  const before = rowsOf(readSmf({ name, bytes }).terrain.heightMeters);
  const { integers, warnings } = toIntegers(name, meters, metersRange(minElmos, Math.max(maxElmos, minElmos + 1e-6)));
  integers.forEach((value, index) => {
    if (hasGrown || meters[index] !== before[index]) file.heights.setUint16(2 * index, value, true);
  });
  if (hasGrown) {
    viewOf(bytes).setFloat32(SMF_RANGE_BYTE, minElmos, true);
    viewOf(bytes).setFloat32(SMF_RANGE_BYTE + 4, maxElmos, true);
    warnings.push(
      `${name}: its height range grew to ${minElmos} to ${maxElmos} elmos. If mapinfo.lua sets minheight and maxheight, change them too.`,
    );
  }
  const hasOwnWater = terrain.seaMeters !== 0 || layerStatistics(terrain.waterMeters).max > DRY_METERS;
  warnings.push(
    ...noPlaceWarnings(name, [hasOwnWater && 'water at any height but 0', !isUnpainted(terrain.paint) && 'the paint']),
  );
  return { bytes, warnings };
}
