import { formatDecimal } from '../common/text';
import { sizeInWords, type OpenedFile, type RunJob } from '../store';
import {
  CELL_METERS_RANGE,
  layerStatistics,
  MAX_HEIGHT_METERS,
  MAX_SIDE_VERTICES,
  type ImportSettings,
} from '../terrain/core';
import { showForm } from './form-dialog';
import { drawThumbnail } from './thumbnail';

type OpenedTerrain = Extract<OpenedFile, { kind: 'terrain' }>;

export const HEIGHT_FIELD = { unit: 'm', min: -MAX_HEIGHT_METERS, max: MAX_HEIGHT_METERS };
const SIDE_FIELD = { unit: 'vertices', min: 2, max: MAX_SIDE_VERTICES, isWhole: true };

export function checkedRange(min: number, max: number): { min: number; max: number } {
  if (min < max) return { min, max };
  throw new Error('White must be higher than black.');
}

/** Shows the terrain, and asks for what its file does not say. Gives undefined if that is cancelled. */
export async function askAboutImport(
  file: File,
  guessed: OpenedTerrain,
  settings: ImportSettings,
  runJob: RunJob,
): Promise<OpenedFile | undefined> {
  const { size, byteOrder, cellMeters, range, firstRow } = settings;
  let opened = guessed;
  const confirmed = await showForm({
    title: `Open ${file.name}`,
    lead: 'The file does not say these, so they are guesses.',
    confirm: 'Open',
    fields: {
      columns: size && { label: 'West to east', ...SIDE_FIELD, value: size.columns },
      rows: size && { label: 'South to north', ...SIDE_FIELD, value: size.rows },
      byteOrder: byteOrder && {
        label: 'Byte order',
        choices: { little: 'Little (Windows)', big: 'Big (Mac)' },
        value: byteOrder,
      },
      cellMeters:
        cellMeters === undefined ? undefined : { label: 'Cell', unit: 'm', ...CELL_METERS_RANGE, value: cellMeters },
      min: range && { label: 'Black is', ...HEIGHT_FIELD, value: range.min },
      max: range && { label: 'White is', ...HEIGHT_FIELD, value: range.max },
      firstRow: firstRow && {
        label: 'First row',
        choices: { north: 'North', south: 'South (Unity)' },
        value: firstRow,
      },
    },
    async review({ columns, rows, min, max, ...others }, form, changed) {
      if (size && (changed === 'columns' || changed === 'rows')) {
        const other = (size.columns * size.rows) / (changed === 'columns' ? columns : rows);
        if (Number.isInteger(other) && changed === 'columns') form.set('rows', (rows = other));
        else if (Number.isInteger(other)) form.set('columns', (columns = other));
      }
      const options = {
        ...others,
        ...(size && { size: { columns, rows } }),
        ...(range && { range: checkedRange(min, max) }),
      } as ImportSettings;
      if (changed)
        opened = (await runJob(`Reading ${file.name}`, 'read', [file, options], form.signal)) as OpenedTerrain;
      drawThumbnail(form.picture, opened.terrain);
      const heights = layerStatistics(opened.terrain.heightMeters);
      const summary = `${sizeInWords(opened.terrain)}. Heights from ${formatDecimal(heights.min, 1)} to ${formatDecimal(heights.max, 1)} m.`;
      return { summary, warnings: opened.warnings };
    },
  });
  // The user has seen the guesses and the warnings, so they are not told again.
  return confirmed && { kind: 'terrain', name: opened.name, terrain: opened.terrain, warnings: [] };
}
