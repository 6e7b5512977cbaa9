// The terrain's commands that need the page: a dialog, a file picker or a field.
import { Crosshair, FilePlus } from 'lucide';
import { InputError } from '../../common/errors';
import {
  GROUND_EXTENSIONS,
  purposeOf,
  READ_GROUND,
  reportFailure,
  setParam,
  terrainIn,
  updateUi,
  type Context,
} from '../../store';
import { chooseFiles } from '../../ui/dom';
import type { PageCommand } from '../../ui/page';
import { reveal } from '../../ui/palette/entries';
import { stampImageOf } from '../core';
import { SCULPT_MODE_ID } from '../model';
import { askForNewTerrain } from './new-dialog';
import { askForPurpose, askToCrop, askToResize } from './reshape-dialogs';

async function loadStamp({ store, runJob }: Context, file: File): Promise<void> {
  const image = stampImageOf(terrainIn(await runJob(`Reading ${file.name}`, READ_GROUND, [file, {}])));
  if (!image) throw new InputError(`${file.name}: it is the same height all over, so it would stamp nothing.`);
  updateUi(store, { customStamp: { name: file.name, image } });
  setParam(store, 'tool.stamp.image', 'own');
}

export const NEW_TERRAIN: PageCommand = {
  id: 'terrain.new',
  label: 'New…',
  help: 'A new terrain, flat or generated',
  keywords: 'create generate level map island blank warcraft spring',
  icon: FilePlus,
  menu: 'File',
  place: 'File',
  run: askForNewTerrain,
};

export const CHANGE_PURPOSE: PageCommand = {
  id: 'terrain.purpose',
  label: 'What the level is for…',
  help: 'Any engine, Warcraft III or Spring. That decides its sizes, its units and its tools',
  keywords: 'purpose game target convert warcraft spring units elmos',
  icon: Crosshair,
  menu: 'File',
  place: 'File',
  run: askForPurpose,
};

export const RESIZE_TERRAIN: PageCommand = {
  id: 'terrain.resize',
  label: 'Resize…',
  help: 'Resample to another number of vertices',
  keywords: 'resolution scale size',
  place: 'Terrain',
  run: askToResize,
};

export const CROP_TERRAIN: PageCommand = {
  id: 'terrain.crop',
  label: 'Crop…',
  help: 'Cut cells off the sides, or add some',
  keywords: 'trim expand extend',
  place: 'Terrain',
  run: askToCrop,
};

/** A click on a vertex leaves the caret out of the field, so that the digits still choose tools. */
export const TYPE_VERTEX_HEIGHT: PageCommand = {
  id: 'terrain.typeVertexHeight',
  label: "Type the vertex's height",
  help: "Put the caret in the chosen vertex's field, for the level's own unit",
  place: 'Terrain › Vertex',
  modes: [SCULPT_MODE_ID],
  keys: ['Enter'],
  when: ({ ui }) => ui.tool === 'vertex' && ui.vertex !== null,
  hint: { text: 'type its height', order: 1 },
  run({ store }) {
    const id = purposeOf(store.getState().level) === 'warcraft' ? 'vertex.units' : 'vertex.height';
    reveal(document.querySelector<HTMLElement>(`[data-param="${id}"]`)!);
  },
};

export const CHOOSE_STAMP_IMAGE: PageCommand = {
  id: 'terrain.chooseStampImage',
  label: 'Choose an image…',
  help: 'A PNG, or any other heightmap',
  place: 'Terrain › Stamp',
  run(context) {
    chooseFiles(GROUND_EXTENSIONS, false, ([file]) => {
      if (file) reportFailure(context.store, loadStamp(context, file));
    });
  },
};
