// Puts generated, cropped or resized ground in the level.
import { InputError } from '../../common/errors';
import { PURPOSE_PHRASES, type Purpose } from '../../common/purpose';
import { counted } from '../../common/text';
import {
  blankLevel,
  editPart,
  frameLevel,
  leaveCloseUp,
  loadLevel,
  purposeOf,
  replaceLevel,
  sizeInWords,
  withEditsNoted,
  withMovedGround,
  withStretchedGround,
  type Context,
  type Store,
} from '../../store';
import { madeFor, pathsOf, placeMapOf, type Recipe, type Reshape } from '../core';
import { GENERATE_TERRAIN, RESHAPE_TERRAIN } from './jobs';

export async function newTerrain({ store, runJob }: Context, recipe: Recipe, bringsThings = false): Promise<void> {
  const terrain = await runJob('Making the terrain', GENERATE_TERRAIN, [recipe]);
  leaveCloseUp(store);
  const { registry, level } = store.getState();
  const blank = blankLevel(registry, level, terrain, bringsThings);
  loadLevel(store, 'New terrain', blank, `New terrain: ${sizeInWords(terrain)}. Undo brings yours back.`);
  frameLevel(store);
}

/** For a terrain whose grid already suits the purpose. */
export function changePurpose(store: Store, purpose: Purpose): void {
  editPart(store, `Make the level for ${PURPOSE_PHRASES[purpose]}`, 'terrain', (terrain) => madeFor(terrain, purpose));
}

export async function reshapeLevel(
  { store, runJob }: Context,
  reshape: Reshape,
  purpose = purposeOf(store.getState().level),
): Promise<void> {
  const before = store.getState().level.terrain;
  const terrain = await runJob(reshape.kind === 'crop' ? 'Cropping' : 'Resizing', RESHAPE_TERRAIN, [
    before,
    reshape,
    purpose,
  ]);
  const { registry, level } = store.getState();
  if (level.terrain !== before)
    throw new InputError('The terrain was edited meanwhile, so it was left as it is. Try again.');
  if (reshape.kind === 'resize') {
    const resized = withEditsNoted(registry, level, withStretchedGround(registry, level, terrain));
    replaceLevel(store, 'Resize the terrain', resized, `Resized to ${sizeInWords(terrain)}.`);
  } else {
    const lostCount = pathsOf(before).length - pathsOf(terrain).length;
    const lost = lostCount > 0 ? ` That removed ${counted(lostCount, 'path')}.` : '';
    const cropped = withEditsNoted(
      registry,
      level,
      withMovedGround(registry, level, terrain, placeMapOf(before, reshape)),
    );
    replaceLevel(store, 'Crop the terrain', cropped, `Cropped to ${sizeInWords(terrain)}.${lost}`);
  }
  frameLevel(store);
}
