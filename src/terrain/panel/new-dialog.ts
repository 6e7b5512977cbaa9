import { purposeOf, sizeInWords, spareThingsInWords, type Context, type Purpose } from '../../store';
import { showForm } from '../../ui/form-dialog';
import type { Field } from '../../ui/form-field';
import { drawThumbnail } from '../../ui/thumbnail';
import {
  checkGridSize,
  GAME_GRIDS,
  generateTerrain,
  LANDFORMS,
  LENGTH_UNITS,
  sizeAtMost,
  verticesAlong,
  type Climate,
  type Landform,
  type Lattice,
  type Recipe,
} from '../core';
import { newTerrain } from '../model';
import { latticeIn, PURPOSE_FIELD, sizeFields, sizeWarnings, type SizeFields } from './size-fields';

const PREVIEW_SIDE = 129;
const RELIEF_PER_WIDTH = { flat: 0.1, hills: 0.07, mountains: 0.16, island: 0.18 };
/** Spring's tanks can use little of any land that is steeper. */
const SPRING_RELIEF_PER_WIDTH = 0.07;

/** In the purpose's own unit: the most that is proposed, and the most that can be typed. The World Editor stops at 1536. */
const RELIEF_LIMITS: Readonly<Record<Purpose, { proposed: number; max: number }>> = {
  any: { proposed: 9000, max: 100_000 },
  warcraft: { proposed: 1000, max: 1536 },
  spring: { proposed: 1000, max: 16_000 },
};

const CLIMATE_FIELD = {
  label: 'Climate',
  help: 'The colours of the ground.',
  choices: { meadow: 'Meadow', snow: 'Snow', desert: 'Desert', ash: 'Ash' },
  value: 'meadow',
};

interface PurposeFields extends SizeFields {
  readonly relief: Field;
  readonly climate: Field | undefined;
}

function usualLatticeFor(purpose: Purpose): Lattice {
  if (purpose === 'any') return { columns: 257, rows: 257, cellMeters: 2 };
  const grid = GAME_GRIDS[purpose];
  const vertices = verticesAlong(grid, grid.usual);
  return { columns: vertices, rows: vertices, cellMeters: grid.cellMeters };
}

function fieldsFor(purpose: Purpose): PurposeFields {
  return {
    ...sizeFields(purpose, usualLatticeFor(purpose)),
    relief: {
      label: 'Relief',
      help: 'How high the land rises. It follows the size until you type one.',
      unit: LENGTH_UNITS[purpose].symbol,
      min: 0,
      max: RELIEF_LIMITS[purpose].max,
      value: 100,
    },
    // A Warcraft map's colours are those of its tiles.
    climate: purpose === 'warcraft' ? undefined : CLIMATE_FIELD,
  };
}

type Typed = Record<keyof PurposeFields | 'purpose' | 'landform' | 'seed', number | string>;

function recipeOf(typed: Typed): Required<Recipe> {
  const purpose = typed.purpose as Purpose;
  return {
    ...latticeIn(purpose, typed),
    purpose,
    landform: typed.landform as Landform,
    climate: purpose === 'warcraft' ? 'meadow' : (typed.climate as Climate),
    reliefMeters: Number(typed.relief) / LENGTH_UNITS[purpose].perMeter,
    seed: Number(typed.seed),
  };
}

export async function askForNewTerrain(context: Context): Promise<void> {
  const { registry, level } = context.store.getState();
  const things = spareThingsInWords(registry.things, level);
  const { climate, ...sizeAndRelief } = fieldsFor(purposeOf(level));
  let isReliefTyped = false;
  const values = await showForm({
    title: 'New terrain',
    confirm: 'Create',
    fields: {
      purpose: { ...PURPOSE_FIELD, value: purposeOf(level) },
      landform: { label: 'Land', help: 'The kind of ground to start from.', choices: LANDFORMS, value: 'island' },
      ...sizeAndRelief,
      seed: {
        label: 'Seed',
        help: 'Another seed is other land of the same kind.',
        min: 0,
        max: 1e9,
        isWhole: true,
        value: 1,
        roll: () => Math.floor(Math.random() * 10_000),
      },
      climate,
      bring:
        things === ''
          ? undefined
          : {
              label: 'Bring along',
              help: `The open level has ${things}. What you leave stays with that level.`,
              choices: { nothing: 'Nothing', things },
              value: 'nothing',
            },
    },
    variants: { key: 'purpose', fieldsFor },
    review(typed, form, changed) {
      const recipe = recipeOf(typed);
      checkGridSize('This size', recipe);
      const { perMeter } = LENGTH_UNITS[recipe.purpose];
      const spanMeters = (Math.max(recipe.columns, recipe.rows) - 1) * recipe.cellMeters;
      const share = recipe.purpose === 'spring' ? SPRING_RELIEF_PER_WIDTH : RELIEF_PER_WIDTH[recipe.landform];
      const fitting = Number((spanMeters * perMeter * share).toPrecision(2));
      const proposed = Math.min(fitting, RELIEF_LIMITS[recipe.purpose].proposed);
      isReliefTyped = changed === 'relief' || (isReliefTyped && changed !== 'purpose');
      if (!isReliefTyped) form.set('relief', proposed);
      form.enable(['relief', 'seed'], recipe.landform !== 'flat');
      const reliefMeters = isReliefTyped ? recipe.reliefMeters : proposed / perMeter;
      const size = sizeAtMost(recipe, PREVIEW_SIDE);
      const cellMeters = spanMeters / (Math.max(size.columns, size.rows) - 1);
      // The picture's grid may not be one of the game's.
      drawThumbnail(form.picture, generateTerrain({ ...recipe, ...size, cellMeters, reliefMeters, purpose: 'any' }));
      return { summary: `${sizeInWords(recipe)}.`, warnings: sizeWarnings(recipe.purpose, recipe) };
    },
  });
  if (values) await newTerrain(context, recipeOf(values), values.bring === 'things');
}
