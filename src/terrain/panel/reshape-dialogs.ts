import { sizeInWords, type Context } from '../../store';
import { showForm, type Verdict } from '../../ui/form-dialog';
import { CELL_FIELD, COLUMNS_FIELD, ROWS_FIELD } from '../../ui/terrain-fields';
import { drawThumbnail } from '../../ui/thumbnail';
import {
  checkGridSize,
  MAX_SIDE_VERTICES,
  reshapeWarnings,
  sizeAfter,
  spanMetersOf,
  type Reshape,
  type Terrain,
} from '../core';
import { reshapeLevel } from '../model';

function verdictOn(terrain: Terrain, reshape: Reshape): Verdict {
  const size = sizeAfter(terrain, reshape);
  checkGridSize('The result', size);
  const cellMeters = reshape.kind === 'resize' ? reshape.cellMeters : terrain.cellMeters;
  const isChanged =
    reshape.kind === 'crop'
      ? Object.values(reshape.margins).some(Boolean)
      : size.columns !== terrain.columns || size.rows !== terrain.rows || cellMeters !== terrain.cellMeters;
  return {
    summary: `${sizeInWords({ ...size, cellMeters })}.`,
    warnings: isChanged ? reshapeWarnings(terrain, reshape) : [],
    isPointless: !isChanged,
  };
}

export async function askToResize(context: Context): Promise<void> {
  const { terrain } = context.store.getState().level;
  const values = await showForm({
    title: 'Resize the terrain',
    confirm: 'Resize',
    fields: {
      columns: { ...COLUMNS_FIELD, value: terrain.columns },
      rows: { ...ROWS_FIELD, value: terrain.rows },
      cellMeters: { ...CELL_FIELD, value: terrain.cellMeters },
    },
    // The fields below the one that is typed in follow it, to keep the level's shape and width.
    review(typed, form, changed) {
      const { columns } = typed;
      let { rows, cellMeters } = typed;
      if (changed === undefined) drawThumbnail(form.picture, terrain);
      if (changed === 'columns') {
        rows = Math.max(Math.round(((columns - 1) * (terrain.rows - 1)) / (terrain.columns - 1)), 1) + 1;
        form.set('rows', rows);
      }
      if (changed === 'columns' || changed === 'rows') {
        cellMeters = Number((spanMetersOf(terrain) / (Math.max(columns, rows) - 1)).toPrecision(6));
        form.set('cellMeters', cellMeters);
      }
      return verdictOn(terrain, { kind: 'resize', size: { columns, rows }, cellMeters });
    },
  });
  if (values)
    await reshapeLevel(context, {
      kind: 'resize',
      size: { columns: values.columns, rows: values.rows },
      cellMeters: values.cellMeters,
    });
}

export async function askToCrop(context: Context): Promise<void> {
  const { terrain } = context.store.getState().level;
  const cells = {
    help: 'Cells to cut from that side. A negative number adds cells.',
    min: -MAX_SIDE_VERTICES,
    max: MAX_SIDE_VERTICES,
    isWhole: true,
    unit: 'cells',
    value: 0,
  };
  const margins = await showForm({
    title: 'Crop the terrain',
    lead: 'Cells to cut off each side. A negative number adds copies of the edge.',
    confirm: 'Crop',
    fields: {
      west: { label: 'West', ...cells },
      east: { label: 'East', ...cells },
      south: { label: 'South', ...cells },
      north: { label: 'North', ...cells },
    },
    review(typed, form) {
      const verdict = verdictOn(terrain, { kind: 'crop', margins: typed });
      drawThumbnail(form.picture, terrain, {
        firstColumn: typed.west,
        firstRow: typed.south,
        ...sizeAfter(terrain, { kind: 'crop', margins: typed }),
      });
      return verdict;
    },
  });
  if (margins) await reshapeLevel(context, { kind: 'crop', margins });
}
