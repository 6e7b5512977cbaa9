// The sculpt layers' edits, commands and parameter.
import { ArrowDownToLine, Plus, Trash2 } from 'lucide';
import { InputError } from '../../common/errors';
import type { NumberParam } from '../../common/params';
import { editPart, levelParam, type Command, type State, type Store, type UiState } from '../../store';
import {
  addLayer,
  changeLayer,
  chooseLayer,
  chosenLayerOf,
  LAYER_TOOLS,
  mergeChosenLayer,
  removeChosenLayer,
  TOOLS,
  type SculptLayer,
  type Terrain,
} from '../core';
import { SCULPT_MODE_ID } from './state';

export function selectLayer(store: Store, id: number): void {
  editPart(store, 'Choose a layer', 'terrain', (terrain) => chooseLayer(terrain, id));
}

/** An empty name leaves it as it is. */
export function renameLayer(store: Store, id: number, typed: string): void {
  const name = typed.trim();
  if (name) editPart(store, 'Rename a layer', 'terrain', (terrain) => changeLayer(terrain, id, { name }));
}

export function toggleLayer(store: Store, { id, name, isHidden }: SculptLayer): void {
  const step = `${isHidden ? 'Show' : 'Hide'} ${name}`;
  editPart(store, step, 'terrain', (terrain) => changeLayer(terrain, id, { isHidden: !isHidden }));
}

/**
 * The terrain with the layer chosen that this tool is to work on. With "Own layer" on, each stamp starts a layer.
 * Erosion is built up in many goes, so it stays on a layer that it has started for as long as that is chosen.
 */
export function withLayerForTool(terrain: Terrain, toolbox: UiState['toolbox'], toolId: string): Terrain {
  const tool = LAYER_TOOLS.find((name) => name === toolId);
  if (!tool || !toolbox[tool].ownLayer) return terrain;
  const isContinued = tool !== 'stamp' && chosenLayerOf(terrain)?.startedBy === tool;
  return isContinued ? terrain : addLayer(terrain, TOOLS[tool].label, tool);
}

const STRENGTH: NumberParam<Terrain> = {
  kind: 'number',
  id: 'layer.strength',
  initial: 100,
  label: 'Layer strength',
  help: 'How much of the chosen layer shows. A stroke on a faded layer does what you see, and grows as you raise this.',
  unit: '%',
  min: 0,
  max: 100,
  decimals: 0,
  read: (terrain) => Math.round(100 * (chosenLayerOf(terrain)?.strength ?? 1)),
  write(terrain, percent) {
    const layer = chosenLayerOf(terrain);
    if (layer) return changeLayer(terrain, layer.id, { strength: Math.round(percent) / 100 });
    if (percent === 100) return terrain;
    throw new InputError('The base cannot be faded. Choose a layer in the Terrain panel first.');
  },
};

export const LAYER_STRENGTH = levelParam('terrain', STRENGTH);

const IN_LAYERS = { place: 'Terrain › Layers', modes: [SCULPT_MODE_ID] };
const ON_CHOSEN_LAYER = { ...IN_LAYERS, when: ({ level }: State) => chosenLayerOf(level.terrain) !== undefined };

export const ADD_LAYER: Command = {
  id: 'terrain.addLayer',
  label: 'Add a layer',
  help: 'Add a layer: what you sculpt next can then be hidden, faded or removed',
  keywords: 'new sculpt',
  icon: Plus,
  ...IN_LAYERS,
  run: ({ store }) => editPart(store, 'Add a layer', 'terrain', (terrain) => addLayer(terrain)),
};

export const MERGE_LAYER: Command = {
  id: 'terrain.mergeLayer',
  label: 'Merge the layer down',
  help: 'Merge the chosen layer into the one under it',
  keywords: 'flatten bake',
  icon: ArrowDownToLine,
  ...ON_CHOSEN_LAYER,
  run: ({ store }) => editPart(store, 'Merge a layer down', 'terrain', mergeChosenLayer),
};

export const REMOVE_LAYER: Command = {
  id: 'terrain.removeLayer',
  label: 'Remove the layer',
  help: 'Remove the chosen layer, and what was sculpted on it',
  keywords: 'delete',
  icon: Trash2,
  ...ON_CHOSEN_LAYER,
  run: ({ store }) => editPart(store, 'Remove a layer', 'terrain', removeChosenLayer),
};

const TOGGLE_LAYER: Command = {
  id: 'terrain.toggleLayer',
  label: 'Hide or show the layer',
  help: 'See the ground without the chosen layer, or with it again',
  ...ON_CHOSEN_LAYER,
  run: ({ store }) => toggleLayer(store, chosenLayerOf(store.getState().level.terrain)!),
};

export const LAYER_COMMANDS: readonly Command[] = [ADD_LAYER, MERGE_LAYER, REMOVE_LAYER, TOGGLE_LAYER];
