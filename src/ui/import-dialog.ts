import { formatDecimal } from '../common/text';
import { READ_GROUND, sizeInWords, type GroundFile, type RunJob } from '../store';
import { layerStatistics, MAX_FILE_SIDE, type ImportOptions, type ImportSettings } from '../terrain/core';
import { showForm } from './form-dialog';
import { BLACK_FIELD, CELL_FIELD, checkedRange, COLUMNS_FIELD, ROWS_FIELD, WHITE_FIELD } from './terrain-fields';
import { drawThumbnail } from './thumbnail';

type OpenedTerrain = Extract<GroundFile, { kind: 'terrain' }>;

const ENCODING_FIELD = {
  label: 'Heights as',
  help: 'Map tiles spread each height over red, green and blue.',
  choices: { grey: 'Grey or red', 'terrain-rgb': 'Terrain-RGB', terrarium: 'Terrarium' },
};
const DEPTH_FIELD = {
  label: 'Depth',
  help: 'The bits that each height takes. With the wrong number, the land repeats or looks like noise.',
  choices: { 8: '8 bits', 16: '16 bits', 32: '32-bit floats' },
};
const BYTE_ORDER_FIELD = {
  label: 'Byte order',
  help: 'With the wrong one, the land looks like noise.',
  choices: { little: 'Little (Windows)', big: 'Big (Mac)' },
};
const FIRST_ROW_FIELD = {
  label: 'First row',
  help: 'With the wrong one, north and south are swapped.',
  choices: { north: 'North', south: 'South (Unity)' },
};

const HEIGHT_UNIT_FIELD = {
  label: 'Heights in',
  help: 'With the wrong unit, the land is too steep or too flat.',
  choices: {
    m: 'Metres',
    dm: 'Decimetres',
    cm: 'Centimetres',
    mm: 'Millimetres',
    ft: 'Feet',
    'us-ft': 'US survey feet',
  },
};
const CELL_UNIT_FIELD = {
  label: 'Cells in',
  help: "The unit of the file's cell size. A .prj that is opened with the file settles it.",
  choices: { m: 'Metres', ft: 'Feet', degrees: 'Degrees' },
};

/** Shows the terrain, and asks for what its file does not say. Gives undefined if that is cancelled. */
export async function askAboutImport(
  file: File,
  guessed: OpenedTerrain,
  settings: ImportSettings,
  runJob: RunJob,
  given: ImportOptions,
): Promise<GroundFile | undefined> {
  const { encoding, bitDepth, size, cellMeters, firstRow, cellUnit, heightUnit } = settings;
  // Another encoding or depth may need these, so they are there from the start.
  const range = settings.range ?? (encoding || bitDepth ? { min: 0, max: 1 } : undefined);
  const byteOrder = settings.byteOrder ?? (bitDepth && 'little');
  let opened = guessed;
  const confirmed = await showForm({
    title: `Open ${file.name}`,
    lead: 'The file does not say these, so they are guesses.',
    confirm: 'Open',
    fields: {
      encoding: encoding && { ...ENCODING_FIELD, value: encoding },
      bitDepth: bitDepth && { ...DEPTH_FIELD, value: String(bitDepth) },
      columns: size && { ...COLUMNS_FIELD, max: MAX_FILE_SIDE, value: size.columns },
      rows: size && { ...ROWS_FIELD, max: MAX_FILE_SIDE, value: size.rows },
      byteOrder: byteOrder && { ...BYTE_ORDER_FIELD, value: byteOrder },
      cellMeters: cellMeters === undefined ? undefined : { ...CELL_FIELD, value: cellMeters },
      cellUnit: cellUnit && { ...CELL_UNIT_FIELD, value: cellUnit },
      heightUnit: heightUnit && { ...HEIGHT_UNIT_FIELD, value: heightUnit },
      min: range && { ...BLACK_FIELD, value: range.min },
      max: range && { ...WHITE_FIELD, value: range.max },
      firstRow: firstRow && { ...FIRST_ROW_FIELD, value: firstRow },
    },
    async review({ columns, rows, min, max, bitDepth: bits, byteOrder: order, ...others }, form, changed) {
      const sizeBefore = opened.unstated?.settings.size;
      if (sizeBefore && (changed === 'columns' || changed === 'rows')) {
        const other = (sizeBefore.columns * sizeBefore.rows) / (changed === 'columns' ? columns : rows);
        if (Number.isInteger(other)) {
          if (changed === 'columns') rows = other;
          else columns = other;
          form.set(changed === 'columns' ? 'rows' : 'columns', other);
        }
      }
      // Another encoding or depth gives other numbers, so what follows from them is guessed anew.
      const isReadAnew = changed === 'encoding' || changed === 'bitDepth';
      const dependent = {
        ...(size && { size: { columns, rows }, byteOrder: order }),
        ...(opened.unstated?.settings.range && { range: checkedRange(min, max) }),
      };
      const options = {
        ...given,
        ...others,
        ...(bitDepth && { bitDepth: Number(bits) }),
        ...(isReadAnew ? { isPreview: true } : dependent),
      } as ImportOptions;
      if (changed)
        opened = (await runJob(`Reading ${file.name}`, READ_GROUND, [file, options], form.signal)) as OpenedTerrain;
      const taken = opened.unstated?.settings ?? {};
      const proposals = { ...taken.size, ...taken.range, ...(taken.byteOrder && { byteOrder: taken.byteOrder }) };
      for (const [key, value] of isReadAnew ? Object.entries(proposals) : [])
        form.set(key as keyof typeof proposals, value);
      if (range) form.enable(['min', 'max'], taken.range !== undefined);
      if (byteOrder) form.enable(['byteOrder'], taken.byteOrder !== undefined);
      drawThumbnail(form.picture, opened.terrain);
      const heights = layerStatistics(opened.terrain.heightMeters);
      const summary = `${sizeInWords(opened.terrain)}. Heights from ${formatDecimal(heights.min, 1)} to ${formatDecimal(heights.max, 1)} m.`;
      return { summary, warnings: opened.warnings };
    },
  });
  // The user has seen the guesses and the warnings, so they are not told again.
  return confirmed && { kind: 'terrain', name: opened.name, terrain: opened.terrain, warnings: [] };
}
