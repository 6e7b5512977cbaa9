import { sizeInWords, type Context, type Purpose } from '../../store';
import { showForm, type Verdict } from '../../ui/form-dialog';
import type { Field } from '../../ui/form-field';
import { drawThumbnail } from '../../ui/thumbnail';
import {
  checkGridSize,
  DRY_METERS,
  hasPaint,
  layerStatistics,
  MAX_SIDE_VERTICES,
  nearestGameLattice,
  purposeOf,
  reshapeWarnings,
  sameLattice,
  sizeAfter,
  spanMetersOf,
  WARCRAFT_UNITS_PER_METER,
  type Lattice,
  type Reshape,
  type Terrain,
} from '../core';
import { changePurpose, reshapeLevel } from '../model';
import { latticeIn, PURPOSE_FIELD, sizeFields, sizeWarnings, type SizeFields } from './size-fields';

/** The World Editor's own limits. */
const WARCRAFT_HEIGHT_UNITS = { min: -128, max: 1536 };

const PURPOSE_SUMMARIES: Readonly<Record<Purpose, string>> = {
  any: 'Lengths are in metres.',
  warcraft: 'Lengths are in Warcraft units, 128 to a tile.',
  spring: 'Lengths are in elmos, 8 to a square.',
};

function resizeTo({ columns, rows, cellMeters }: Lattice): Reshape {
  return { kind: 'resize', size: { columns, rows }, cellMeters };
}

function verdictOn(terrain: Terrain, reshape: Reshape, purpose = purposeOf({ terrain })): Verdict {
  const size = sizeAfter(terrain, reshape);
  checkGridSize('The result', size);
  const lattice = { ...size, cellMeters: reshape.kind === 'resize' ? reshape.cellMeters : terrain.cellMeters };
  const isChanged =
    reshape.kind === 'crop' ? Object.values(reshape.margins).some(Boolean) : !sameLattice(terrain, lattice);
  return {
    summary: `${sizeInWords({ ...lattice, purpose })}.`,
    warnings: isChanged ? [...reshapeWarnings(terrain, reshape, purpose), ...sizeWarnings(purpose, lattice)] : [],
    isPointless: !isChanged,
  };
}

/** What the level has that the game's map cannot hold. */
function gameWarnings(terrain: Terrain, purpose: Purpose): string[] {
  const warnings: string[] = [];
  if (purpose === 'warcraft' && terrain.origin?.kind !== 'w3e') {
    const { min, max } = WARCRAFT_HEIGHT_UNITS;
    const heights = layerStatistics(terrain.heightMeters);
    const lowest = Math.round(heights.min * WARCRAFT_UNITS_PER_METER);
    const highest = Math.round(heights.max * WARCRAFT_UNITS_PER_METER);
    if (lowest < min || highest > max)
      warnings.push(
        `Its heights run from ${lowest} to ${highest} units. The World Editor sculpts from ${min} to ${max}.`,
      );
    if (hasPaint(terrain)) warnings.push('A Warcraft map has tiles, and cannot hold its paint.');
    if (terrain.picture ?? terrain.colour) warnings.push('Its own texture or colours give way to tiles.');
  }
  const hasLakes = layerStatistics(terrain.waterMeters).max !== DRY_METERS;
  if (purpose === 'spring' && hasLakes) warnings.push('A Spring map has one water level, and cannot hold its lakes.');
  return warnings;
}

/** The terrain's own grid, unless it has to change to suit a game whose map it never was. */
function sizeFieldsOn(terrain: Terrain, purpose: Purpose): SizeFields {
  const isOwnGame = terrain.origin?.kind === (purpose === 'warcraft' ? 'w3e' : 'smf');
  return sizeFields(purpose, purpose === 'any' || isOwnGame ? terrain : nearestGameLattice(purpose, terrain));
}

export async function askForPurpose(context: Context): Promise<void> {
  const { terrain } = context.store.getState().level;
  const present = purposeOf({ terrain });
  const keepsGrid = (purpose: Purpose): boolean => purpose === 'any' || purpose === present;
  const noSize: Record<keyof SizeFields, Field | undefined> = {
    columns: undefined,
    rows: undefined,
    cellMeters: undefined,
  };
  const values = await showForm({
    title: 'What the level is for',
    lead: PURPOSE_FIELD.help,
    confirm: 'Change',
    fields: { purpose: { ...PURPOSE_FIELD, value: present }, ...noSize },
    variants: {
      key: 'purpose',
      fieldsFor: (purpose: Purpose) => (keepsGrid(purpose) ? noSize : sizeFieldsOn(terrain, purpose)),
    },
    review(typed, form, changed) {
      if (changed === undefined) drawThumbnail(form.picture, terrain);
      const purpose = typed.purpose as Purpose;
      const lattice = keepsGrid(purpose) ? terrain : latticeIn(purpose, typed);
      const { summary = '', warnings = [] } = verdictOn(terrain, resizeTo(lattice), purpose);
      return {
        summary: `${summary} ${PURPOSE_SUMMARIES[purpose]}`,
        warnings: purpose === present ? [] : [...warnings, ...gameWarnings(terrain, purpose)],
        isPointless: purpose === present,
      };
    },
  });
  if (!values) return;
  const purpose = values.purpose as Purpose;
  const lattice = keepsGrid(purpose) ? terrain : latticeIn(purpose, values);
  if (sameLattice(lattice, terrain)) changePurpose(context.store, purpose);
  else await reshapeLevel(context, resizeTo(lattice), purpose);
}

export async function askToResize(context: Context): Promise<void> {
  const { terrain } = context.store.getState().level;
  const purpose = purposeOf({ terrain });
  const values = await showForm({
    title: 'Resize the terrain',
    confirm: 'Resize',
    fields: { ...sizeFields(purpose, terrain) },
    // For any engine, the fields below the one that is typed in follow it, to keep the level's shape and width.
    review(typed, form, changed) {
      const lattice = latticeIn(purpose, typed);
      const { columns } = lattice;
      let { rows, cellMeters } = lattice;
      if (changed === undefined) drawThumbnail(form.picture, terrain);
      if (purpose === 'any' && changed === 'columns') {
        rows = Math.max(Math.round(((columns - 1) * (terrain.rows - 1)) / (terrain.columns - 1)), 1) + 1;
        form.set('rows', rows);
      }
      if (purpose === 'any' && (changed === 'columns' || changed === 'rows')) {
        cellMeters = Number((spanMetersOf(terrain) / (Math.max(columns, rows) - 1)).toPrecision(6));
        form.set('cellMeters', cellMeters);
      }
      return verdictOn(terrain, resizeTo({ columns, rows, cellMeters }));
    },
  });
  if (values) await reshapeLevel(context, resizeTo(latticeIn(purpose, values)));
}

export async function askToCrop(context: Context): Promise<void> {
  const { terrain } = context.store.getState().level;
  const cells = {
    help: 'Cells to cut from that side. A negative number adds cells.',
    min: -MAX_SIDE_VERTICES,
    max: MAX_SIDE_VERTICES,
    isWhole: true,
    unit: { any: 'cells', warcraft: 'tiles', spring: 'squares' }[purposeOf({ terrain })],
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
