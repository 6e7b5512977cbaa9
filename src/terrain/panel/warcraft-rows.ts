// The buttons of the Cliff and Tiles tools.
import type GUI from 'lil-gui';
import { ArrowDownToLine, ArrowUpFromLine, Equal, TriangleRight, Waves, WavesArrowDown, type IconNode } from 'lucide';
import { setParam, watch, type Store } from '../../store';
import { button, element } from '../../ui/dom';
import { addRow } from '../../ui/panel';
import { CLIFF_ACTIONS, tileTypesOf, type CliffAction, type TileType } from '../core';
import { chosenTileIn, CLIFF_ACTION_ID, TILE_ID } from '../model';
import { cssOf } from './material-rows';

const ICONS: Readonly<Record<CliffAction, IconNode>> = {
  raise: ArrowUpFromLine,
  lower: ArrowDownToLine,
  level: Equal,
  ramp: TriangleRight,
  shallow: Waves,
  deep: WavesArrowDown,
};

function createActionButton(store: Store, action: CliffAction): HTMLElement {
  const { label, stepName } = CLIFF_ACTIONS[action];
  const choice = button({ label, icon: ICONS[action], run: () => setParam(store, CLIFF_ACTION_ID, action) });
  Object.assign(choice, { ariaLabel: stepName, title: stepName });
  watch(
    store,
    ({ ui }) => ui.toolbox.cliff.action,
    (chosen) => (choice.ariaPressed = String(chosen === action)),
  );
  return choice;
}

export function addCliffActions(panel: GUI, store: Store): HTMLElement {
  const buttons = (Object.keys(CLIFF_ACTIONS) as CliffAction[]).map((action) => createActionButton(store, action));
  const row = addRow(panel, 'material-swatches in-threes', ...buttons);
  return Object.assign(row, { role: 'group', ariaLabel: 'What the Cliff tool makes' });
}

function createTileSwatch(store: Store, { id, name, colour }: TileType, tile: number): HTMLElement {
  const swatch = button({ label: name, run: () => setParam(store, TILE_ID, tile) });
  const chip = element('div', 'chip');
  chip.style.background = cssOf(colour);
  swatch.prepend(chip);
  swatch.title = `${name} (${id})`;
  return swatch;
}

export function addTileSwatches(panel: GUI, store: Store): HTMLElement {
  const row = addRow(panel, 'material-swatches in-threes');
  function showChosen(): void {
    const chosen = chosenTileIn(store.getState());
    for (const [tile, swatch] of [...row.children].entries()) swatch.ariaPressed = String(tile === chosen);
  }
  watch(
    store,
    ({ level }) => tileTypesOf(level.terrain),
    (types) => {
      row.replaceChildren(...types.map((type, tile) => createTileSwatch(store, type, tile)));
      showChosen();
    },
  );
  watch(store, chosenTileIn, showChosen);
  return Object.assign(row, { role: 'group', ariaLabel: 'Tile' });
}
