// The palette: a button with a picture for every kind of prop, and the settings of the user's own models.
import type GUI from 'lil-gui';
import { counted } from '../../common/text';
import { watch, type Level, type State } from '../../store';
import { commandButton } from '../../ui/command-button';
import { element, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addReadout, addRow, bindParams, showWhile } from '../../ui/panel';
import {
  kindsIn,
  modelOf,
  nameOfKind,
  plantableTypesOf,
  type ModelContent,
  type Placement,
  type PropKind,
} from '../core';
import { THUMBNAIL_PIXELS, thumbnailOf } from '../looks/thumbnail';
import { ADD_MODELS, chosenModelIn, MODEL_PARAMS, REMOVE_MODEL, renameChosenModel, sizeInWords } from '../model';
import './palette.css';

export interface PaletteChoice {
  isChosen(state: State, kind: PropKind): boolean;
  choose(kind: PropKind): void;
}

interface Tile {
  readonly button: HTMLButtonElement;
  readonly canvas: HTMLCanvasElement;
  readonly label: HTMLElement;
  /** What its picture shows, or will. */
  readonly look: PropKind;
  readonly content: ModelContent | undefined;
}

/**
 * The user's own come after the rest, by name, so that a newer file does not move one. A Warcraft level has its map's
 * types in place of our trees and our kit.
 */
function kindsInOrder(level: Level): PropKind[] {
  const { placement } = level;
  const types = plantableTypesOf(level);
  const models = placement.models.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  return types.length > 0 ? [...types, ...models].map(({ id }) => id) : kindsIn({ models });
}

/** A user's model says how heavy it is. */
function tooltipOf(placement: Placement, kind: PropKind): string {
  const model = modelOf(placement, kind);
  return model
    ? `${model.name}: ${counted(model.content.indices.length / 3, 'triangle')}`
    : nameOfKind(placement, kind);
}

export function createPalette(context: PageContext, choice: PaletteChoice): HTMLElement {
  const { store, stage } = context;
  const grid = element('div', 'prop-tiles');
  const tiles = new Map<PropKind, Tile>();
  let drawing = Promise.resolve();
  grid.role = 'group';
  grid.ariaLabel = 'Kinds of prop';

  async function drawPicture(kind: PropKind, tile: Tile): Promise<void> {
    if (tiles.get(kind) !== tile) return;
    const image = await thumbnailOf(stage.renderer, store.getState().level.placement, tile.look);
    tile.canvas.getContext('2d')?.putImageData(image, 0, 0);
  }

  // Pictures are drawn one at a time, and only once they are in sight. A tile whose picture fails still has its name.
  const observer = new IntersectionObserver((entries) => {
    for (const [kind, tile] of tiles) {
      if (!entries.some(({ target, isIntersecting }) => isIntersecting && target === tile.button)) continue;
      observer.unobserve(tile.button);
      drawing = drawing.then(() => drawPicture(kind, tile)).catch(() => undefined);
    }
  });

  function createTile(kind: PropKind, look: PropKind, content: ModelContent | undefined): Tile {
    const canvas = Object.assign(element('canvas'), { width: THUMBNAIL_PIXELS, height: THUMBNAIL_PIXELS });
    const label = element('span');
    const button = element('button', '', canvas, label);
    button.dataset.kind = kind;
    button.addEventListener('click', () => choice.choose(kind));
    observer.observe(button);
    return { button, canvas, label, look, content };
  }

  function showChosen(): void {
    for (const [kind, { button }] of tiles) button.ariaPressed = String(choice.isChosen(store.getState(), kind));
  }

  function showKinds(): void {
    const { level } = store.getState();
    const { placement } = level;
    const kinds = kindsInOrder(level);
    const types = new Map(plantableTypesOf(level).map((type) => [type.id, type]));
    const lookOf = (kind: PropKind): PropKind => types.get(kind)?.kind ?? kind;
    for (const [kind, { button, look, content }] of tiles) {
      if (kinds.includes(kind) && look === lookOf(kind) && modelOf(placement, kind)?.content === content) continue;
      observer.unobserve(button);
      tiles.delete(kind);
    }
    const buttons = kinds.map((kind) => {
      if (!tiles.has(kind)) tiles.set(kind, createTile(kind, lookOf(kind), modelOf(placement, kind)?.content));
      const { button, label } = tiles.get(kind)!;
      const type = types.get(kind);
      setText(label, type?.name ?? nameOfKind(placement, kind));
      button.title = type ? `${type.name} (${type.id})` : tooltipOf(placement, kind);
      button.classList.toggle('map-type', type !== undefined);
      button.classList.toggle('not-for-map', types.size > 0 && !type);
      return button;
    });
    grid.replaceChildren(...buttons);
    showChosen();
  }

  watch(store, ({ level }) => level.placement.models, showKinds);
  watch(store, ({ level }) => plantableTypesOf(level), showKinds);
  watch(store, ({ ui }) => ui.place, showChosen);
  watch(
    store,
    ({ ui }) => ui.place.kind,
    (kind) => tiles.get(kind)?.button.scrollIntoView({ block: 'nearest' }),
  );
  return element(
    'div',
    'prop-palette',
    grid,
    element('div', 'panel-row calls wide', commandButton(context, ADD_MODELS)),
  );
}

/** The settings of the model that is chosen in the palette. They show while one is, and `isWanted` holds. */
export function addModelRows(panel: GUI, context: PageContext, isWanted: (state: State) => boolean): void {
  const { store } = context;
  const folder = panel.addFolder('Model');
  const name = Object.assign(element('input'), {
    type: 'text',
    ariaLabel: "The model's name",
    title: 'Rename the model',
    spellcheck: false,
  });
  const showName = (): unknown => (name.value = chosenModelIn(store.getState())?.name ?? '');
  name.addEventListener('change', () => {
    renameChosenModel(store, name.value);
    showName();
  });
  watch(store, chosenModelIn, showName);
  const sizeOf = (state: State): string => (chosenModelIn(state) ? sizeInWords(chosenModelIn(state)!) : '');
  addRow(folder, 'choice model-name', element('span', '', 'Name'), name);
  addReadout(folder, store, 'Measures', sizeOf);
  bindParams(folder, store, MODEL_PARAMS);
  addRow(folder, 'calls wide', commandButton(context, REMOVE_MODEL));
  showWhile(store, (state) => isWanted(state) && chosenModelIn(state) !== undefined, [folder.domElement]);
}
