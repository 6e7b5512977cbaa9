// The Layers part of the Terrain panel. Until there is a layer, it is one row.
import type GUI from 'lil-gui';
import { Eye, EyeOff } from 'lucide';
import { clamp } from '../../common/maths';
import { haveSameItems } from '../../common/memo';
import { watch, type Command, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { button, element, icon, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import { BASE_ID, chosenLayerOf, layersOf, shownShareOf, type SculptLayer } from '../core';
import { ADD_LAYER, LAYER_STRENGTH, MERGE_LAYER, REMOVE_LAYER, renameLayer, selectLayer, toggleLayer } from '../model';
import { createNameField } from './name-field';

interface LayerRow {
  readonly root: HTMLElement;
  show(state: State): void;
}

const layerIn = ({ level }: State, id: number): SculptLayer | undefined =>
  layersOf(level.terrain).find((layer) => layer.id === id);

/** A field takes the place of the name's button until Enter, Escape or a click elsewhere. */
function startRenaming(store: Store, id: number, nameButton: HTMLElement): void {
  const nameNow = (): string => layerIn(store.getState(), id)?.name ?? '';
  const input = createNameField('Layer name', nameNow, (name) => renameLayer(store, id, name));
  input.addEventListener('blur', () => {
    input.remove();
    nameButton.hidden = false;
  });
  nameButton.hidden = true;
  nameButton.after(input);
  input.focus();
  input.select();
}

function createLayerRow(store: Store, id: number): LayerRow {
  const isChosen = ({ level }: State): boolean => (chosenLayerOf(level.terrain)?.id ?? BASE_ID) === id;
  const name = button({
    label: 'Base',
    help: id === BASE_ID ? 'Sculpt the ground under all layers' : 'Click to sculpt on it, and again to rename it',
    run: () => (isChosen(store.getState()) && id !== BASE_ID ? startRenaming(store, id, name) : selectLayer(store, id)),
  });
  const eye = button({ label: '', isIconOnly: true, run: () => toggleLayer(store, layerIn(store.getState(), id)!) });
  const strength = element('span', 'strength');
  const root = element('div', 'layer', name, ...(id === BASE_ID ? [] : [strength, eye]));
  name.className = 'name';
  return {
    root,
    show(state) {
      name.ariaCurrent = String(isChosen(state));
      const layer = layerIn(state, id);
      if (!layer) return;
      setText(name.querySelector('span')!, layer.name);
      name.ariaLabel = layer.name;
      setText(strength, layer.strength < 1 ? `${Math.round(100 * layer.strength)}%` : '');
      root.classList.toggle('is-hidden', layer.isHidden);
      eye.replaceChildren(icon(layer.isHidden ? EyeOff : Eye));
      eye.title = `${layer.isHidden ? 'Show' : 'Hide'} ${layer.name}`;
      eye.ariaLabel = eye.title;
    },
  };
}

/** All that the rows show, so that a stroke leaves them alone. */
function listKeyOf({ level: { terrain } }: State): string {
  const layers = layersOf(terrain).map(({ id, name, isHidden, strength }) => [id, name, isHidden, strength]);
  return JSON.stringify([chosenLayerOf(terrain)?.id, layers]);
}

function addList(panel: GUI, store: Store): HTMLElement {
  const list = addRow(panel, 'layer-list');
  let rows = new Map<number, LayerRow>();
  watch(store, listKeyOf, () => {
    const state = store.getState();
    const ids = [BASE_ID, ...layersOf(state.level.terrain).map(({ id }) => id)].reverse();
    // Rows stay in the page while the layers are the same, so that the focus stays on them.
    if (!haveSameItems(ids, [...rows.keys()])) {
      rows = new Map(ids.map((id) => [id, createLayerRow(store, id)]));
      list.replaceChildren(...[...rows.values()].map(({ root }) => root));
    }
    for (const row of rows.values()) row.show(state);
    const chosenRow = rows.get(chosenLayerOf(state.level.terrain)?.id ?? BASE_ID)!.root;
    list.scrollTop = clamp(
      list.scrollTop,
      chosenRow.offsetTop + chosenRow.offsetHeight - list.clientHeight,
      chosenRow.offsetTop,
    );
  });
  return list;
}

function adviceIn({ level }: State): string {
  const layer = chosenLayerOf(level.terrain);
  if (!layer) return '';
  if (shownShareOf(layer) === 0) return 'This layer does not show, so it cannot be sculpted.';
  return layer.strength < 1 ? 'Strokes do what you see, and grow as you raise the strength.' : '';
}

export function addLayerRows(panel: GUI, context: PageContext): void {
  const { store } = context;
  const hasLayers = ({ level }: State): boolean => layersOf(level.terrain).length > 0;
  const iconButton = (command: Command): HTMLElement => commandButton(context, command, { isIconOnly: true });
  const ofChosen = [MERGE_LAYER, REMOVE_LAYER].map(iconButton);
  addRow(panel, 'layer-heading', element('span', '', 'Layers'), ...ofChosen, iconButton(ADD_LAYER));
  showWhile(store, hasLayers, [...ofChosen, addList(panel, store)]);
  showWhile(store, ({ level }) => !!chosenLayerOf(level.terrain), bindParams(panel, store, [LAYER_STRENGTH]));
  const advice = addRow(panel, 'help');
  watch(store, adviceIn, (text) => {
    setText(advice, text);
    advice.hidden = !text;
  });
}
