import { UINT16_MAX, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { buildLayer, type Layer } from '../layer';
import type { ElmoRange } from '../origin';
import { hasPaint } from '../paint';
import { layerStatistics, type Range } from '../statistics';
import { createTerrain, DRY_METERS, type Terrain } from '../terrain';
import type { ImportOptions, TerrainExport, TerrainImport } from './format';
import { noPlaceWarnings, rowsOf, toIntegers } from './samples';
import { openSmf, SMF_RANGE_BYTE, SPRING_ELMOS_PER_METER, type SmfFile } from './smf-file';
import { mapRangeOf } from './smf-info';

/**
 * The metres of the lowest and the highest value, which a reversed range has the other way up. The engine divides by
 * 65536, so the highest value falls one step short of the maximum.
 */
function metersRange({ minElmos, maxElmos }: ElmoRange): Range {
  const topElmos = minElmos + ((maxElmos - minElmos) * UINT16_MAX) / (UINT16_MAX + 1);
  return { min: minElmos / SPRING_ELMOS_PER_METER, max: topElmos / SPRING_ELMOS_PER_METER };
}

const upright = ({ min, max }: Range): Range => ({ min: Math.min(min, max), max: Math.max(min, max) });

function heightsOf(file: SmfFile, range: ElmoRange): Layer {
  const { min, max } = metersRange(range);
  const stepMeters = (max - min) / UINT16_MAX;
  return buildLayer(
    file,
    (column, row) =>
      min + file.heights.getUint16(2 * ((file.rows - 1 - row) * file.columns + column), true) * stepMeters,
  );
}

/** A square is 8 elmos, or a metre, and water stands at 0. */
export function readSmf(source: NamedBytes, options: ImportOptions = {}): TerrainImport {
  const file = openSmf(source);
  const { override, warnings } = mapRangeOf(source.name, file, options);
  const origin = { kind: 'smf', bytes: source.bytes, ...(override && { override }) } as const;
  return { terrain: createTerrain(heightsOf(file, override ?? file), 1, { seaMeters: 0, origin }), warnings };
}

/** Undefined if the heights still fit. A range that grows is upright, whichever way up it was. */
function grownRange(opened: ElmoRange, used: Range): ElmoRange | undefined {
  const room = upright(metersRange(opened));
  const isTooLow = used.min < Math.fround(room.min);
  if (!isTooLow && used.max <= Math.fround(room.max)) return undefined;
  const elmos = upright({ min: opened.minElmos, max: opened.maxElmos });
  const minElmos = isTooLow ? Math.floor(used.min * SPRING_ELMOS_PER_METER) : elmos.min;
  const topElmos = used.max * SPRING_ELMOS_PER_METER;
  return { minElmos, maxElmos: Math.max(Math.ceil(topElmos + (topElmos - minElmos) / UINT16_MAX), elmos.max) };
}

function rangeWarnings(name: string, grown?: ElmoRange, override?: ElmoRange): string[] {
  if (grown) {
    const advice = override
      ? 'Set minheight and maxheight in mapinfo.lua to these, or the map will have wrong heights.'
      : 'If mapinfo.lua sets minheight and maxheight, change them too.';
    return [`${name}: its height range grew to ${grown.minElmos} to ${grown.maxElmos} elmos. ${advice}`];
  }
  if (!override) return [];
  return [
    `${name}: it needs the range that came with the map, ${override.minElmos} to ${override.maxElmos} elmos. Keep it with the map's mapinfo.lua or .smd.`,
  ];
}

export interface PatchedSmf extends TerrainExport {
  /** What the map's settings must give, and whether that is more than they did. */
  readonly range: ElmoRange;
  readonly hasGrown: boolean;
}

/** Only the heights change, and the header's range where they have outgrown it. */
export function smfWithHeights(terrain: Terrain, name: string): PatchedSmf {
  if (terrain.origin?.kind !== 'smf') {
    throw new InputError(
      `${name}: only an opened .smf can be written back. For a new map, use the Spring preset and a map compiler.`,
    );
  }
  const { override } = terrain.origin;
  const bytes = new Uint8Array(terrain.origin.bytes);
  const file = openSmf({ name, bytes });
  const opened = override ?? file;
  const grown = grownRange(opened, layerStatistics(terrain.heightMeters));
  const range = metersRange(grown ?? opened);
  const { min, max } = upright(range);
  const meters = rowsOf(terrain.heightMeters);
  const before = rowsOf(heightsOf(file, opened));
  const { integers, warnings } = toIntegers(name, meters, { min, max: Math.max(max, min + 1e-7) });
  const isReversed = range.min > range.max;
  integers.forEach((value, index) => {
    if (grown || meters[index] !== before[index])
      file.heights.setUint16(2 * index, isReversed ? UINT16_MAX - value : value, true);
  });
  if (grown) {
    viewOf(bytes).setFloat32(SMF_RANGE_BYTE, grown.minElmos, true);
    viewOf(bytes).setFloat32(SMF_RANGE_BYTE + 4, grown.maxElmos, true);
  }
  const { minElmos, maxElmos } = grown ?? opened;
  warnings.push(...rangeWarnings(name, grown, override));
  return { bytes, warnings, range: { minElmos, maxElmos }, hasGrown: grown !== undefined };
}

export function writeSmf(terrain: Terrain, name: string): TerrainExport {
  const { bytes, warnings } = smfWithHeights(terrain, name);
  const hasOwnWater = terrain.seaMeters !== 0 || layerStatistics(terrain.waterMeters).max > DRY_METERS;
  const leftOut = noPlaceWarnings(name, [hasOwnWater && 'water at any height but 0', hasPaint(terrain) && 'the paint']);
  return { bytes, warnings: [...warnings, ...leftOut] };
}
