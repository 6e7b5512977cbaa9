import { formatDecimal } from '../common/text';
import { READ_GROUND, sizeInWords, type GroundFile, type RunJob } from '../store';
import { layerStatistics, type ImportOptions, type ImportSettings } from '../terrain/core';
import { showForm } from './form-dialog';
import { BLACK_FIELD, CELL_FIELD, checkedRange, COLUMNS_FIELD, ROWS_FIELD, WHITE_FIELD } from './terrain-fields';
import { drawThumbnail } from './thumbnail';

type OpenedTerrain = Extract<GroundFile, { kind: 'terrain' }>;

/** Shows the terrain, and asks for what its file does not say. Gives undefined if that is cancelled. */
export async function askAboutImport(
  file: File,
  guessed: OpenedTerrain,
  settings: ImportSettings,
  runJob: RunJob,
  given: ImportOptions,
): Promise<GroundFile | undefined> {
  const { size, byteOrder, cellMeters, range, firstRow } = settings;
  let opened = guessed;
  const confirmed = await showForm({
    title: `Open ${file.name}`,
    lead: 'The file does not say these, so they are guesses.',
    confirm: 'Open',
    fields: {
      columns: size && { ...COLUMNS_FIELD, value: size.columns },
      rows: size && { ...ROWS_FIELD, value: size.rows },
      byteOrder: byteOrder && {
        label: 'Byte order',
        help: 'With the wrong one, the land looks like noise.',
        choices: { little: 'Little (Windows)', big: 'Big (Mac)' },
        value: byteOrder,
      },
      cellMeters: cellMeters === undefined ? undefined : { ...CELL_FIELD, value: cellMeters },
      min: range && { ...BLACK_FIELD, value: range.min },
      max: range && { ...WHITE_FIELD, value: range.max },
      firstRow: firstRow && {
        label: 'First row',
        help: 'With the wrong one, north and south are swapped.',
        choices: { north: 'North', south: 'South (Unity)' },
        value: firstRow,
      },
    },
    async review({ columns, rows, min, max, ...others }, form, changed) {
      if (size && (changed === 'columns' || changed === 'rows')) {
        const other = (size.columns * size.rows) / (changed === 'columns' ? columns : rows);
        if (Number.isInteger(other)) {
          if (changed === 'columns') rows = other;
          else columns = other;
          form.set(changed === 'columns' ? 'rows' : 'columns', other);
        }
      }
      const options = {
        ...given,
        ...others,
        ...(size && { size: { columns, rows } }),
        ...(range && { range: checkedRange(min, max) }),
      } as ImportOptions;
      if (changed)
        opened = (await runJob(`Reading ${file.name}`, READ_GROUND, [file, options], form.signal)) as OpenedTerrain;
      drawThumbnail(form.picture, opened.terrain);
      const heights = layerStatistics(opened.terrain.heightMeters);
      const summary = `${sizeInWords(opened.terrain)}. Heights from ${formatDecimal(heights.min, 1)} to ${formatDecimal(heights.max, 1)} m.`;
      return { summary, warnings: opened.warnings };
    },
  });
  // The user has seen the guesses and the warnings, so they are not told again.
  return confirmed && { kind: 'terrain', name: opened.name, terrain: opened.terrain, warnings: [] };
}
