import { byteReader, startsWithAscii, viewOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import type { GridSize } from '../grid';
import type { ElmoRange } from '../origin';
import { checkGridSize, MAX_HEIGHT_METERS } from '../terrain';

export const SPRING_ELMOS_PER_METER = 8;
export const SMF_RANGE_BYTE = 44;

export interface SmfFile extends GridSize, ElmoRange {
  /** Unsigned 16-bit values, north row first. Nothing is copied. */
  readonly heights: DataView;
}

export function openSmf(file: NamedBytes): SmfFile {
  const reader = byteReader(file);
  const [version, , squaresEast = 0, squaresSouth = 0, , , , , , heightsAt = 0, ...others] = reader.int32s(
    'the header',
    16,
    15,
  );
  if (!startsWithAscii(file.bytes, 'spring map file\0'))
    throw new InputError(`${file.name}: it is not a Spring map file.`);
  if (version !== 1) throw new InputError(`${file.name}: it is map version ${version ?? 0}. Version 1 can be read.`);
  const size = { columns: squaresEast + 1, rows: squaresSouth + 1 };
  checkGridSize(file.name, size);
  const [minElmos = NaN, maxElmos = NaN] = reader.float32s('the height range', SMF_RANGE_BYTE, 2);
  if (!(Math.max(Math.abs(minElmos), Math.abs(maxElmos)) <= MAX_HEIGHT_METERS))
    reader.fail(`its heights run from ${minElmos} to ${maxElmos}`);
  const heights = viewOf(
    reader.slice(`its ${size.columns} × ${size.rows} heights`, heightsAt, 2 * size.columns * size.rows),
  );
  // The map is written back whole, so the parts that are not read must be there too.
  for (const [index, part] of ['terrain types', 'tile list', 'minimap', 'metal map', 'features'].entries())
    reader.slice(`its ${part}`, others[index]!, 1);
  return { ...size, minElmos, maxElmos, heights };
}
