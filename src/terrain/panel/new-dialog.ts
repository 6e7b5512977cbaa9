import { sizeInWords, spareThingsInWords, type Context } from '../../store';
import { showForm } from '../../ui/form-dialog';
import { CELL_FIELD, COLUMNS_FIELD, ROWS_FIELD } from '../../ui/terrain-fields';
import { drawThumbnail } from '../../ui/thumbnail';
import {
  checkGridSize,
  generateTerrain,
  LANDFORMS,
  sizeAtMost,
  type Climate,
  type Landform,
  type Recipe,
} from '../core';
import { newTerrain } from '../model';

const PREVIEW_SIDE = 129;
const RELIEF_PER_WIDTH = { flat: 0.1, hills: 0.07, mountains: 0.16, island: 0.18 };

type Typed = Omit<Recipe, 'landform' | 'climate'> & { landform: string; climate: string };

function recipeOf({ landform, climate, columns, rows, cellMeters, reliefMeters, seed }: Typed): Recipe {
  return { landform: landform as Landform, climate: climate as Climate, columns, rows, cellMeters, reliefMeters, seed };
}

export async function askForNewTerrain(context: Context): Promise<void> {
  const { registry, level } = context.store.getState();
  const things = spareThingsInWords(registry.things, level);
  let isReliefTyped = false;
  const values = await showForm({
    title: 'New terrain',
    confirm: 'Create',
    fields: {
      landform: { label: 'Land', help: 'The kind of ground to start from.', choices: LANDFORMS, value: 'island' },
      columns: { ...COLUMNS_FIELD, value: 257 },
      rows: { ...ROWS_FIELD, value: 257 },
      cellMeters: { ...CELL_FIELD, value: 2 },
      reliefMeters: {
        label: 'Relief',
        help: 'How high the land rises. It follows the size until you type one.',
        unit: 'm',
        min: 0,
        max: 100_000,
        value: 100,
      },
      seed: {
        label: 'Seed',
        help: 'Another seed is other land of the same kind.',
        min: 0,
        max: 1e9,
        isWhole: true,
        value: 1,
        roll: () => Math.floor(Math.random() * 10_000),
      },
      climate: {
        label: 'Climate',
        help: 'The colours of the ground.',
        choices: { meadow: 'Meadow', snow: 'Snow', desert: 'Desert', ash: 'Ash' },
        value: 'meadow',
      },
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
    review(typed, form, changed) {
      const recipe = recipeOf(typed);
      checkGridSize('This size', recipe);
      const spanMeters = (Math.max(recipe.columns, recipe.rows) - 1) * recipe.cellMeters;
      isReliefTyped ||= changed === 'reliefMeters';
      const reliefMeters = isReliefTyped
        ? recipe.reliefMeters
        : Math.min(Number((spanMeters * RELIEF_PER_WIDTH[recipe.landform]).toPrecision(2)), 9000);
      if (!isReliefTyped) form.set('reliefMeters', reliefMeters);
      form.enable(['reliefMeters', 'seed'], recipe.landform !== 'flat');
      const size = sizeAtMost(recipe, PREVIEW_SIDE);
      const cellMeters = spanMeters / (Math.max(size.columns, size.rows) - 1);
      drawThumbnail(form.picture, generateTerrain({ ...recipe, ...size, cellMeters, reliefMeters }));
      return { summary: `${sizeInWords(recipe)}.` };
    },
  });
  if (values) await newTerrain(context, recipeOf(values), values.bring === 'things');
}
