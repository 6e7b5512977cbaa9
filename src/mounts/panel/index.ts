import type GUI from 'lil-gui';
import { memoByIdentity } from '../../common/memo';
import {
  editTables,
  notify,
  orderRide,
  placeDummiesAhead,
  STOCK_TABLES,
  watch,
  type State,
  type Store,
} from '../../store';
import { button, chooser } from '../../ui/dom';
import { onFirstUse } from '../../ui/on-first-use';
import { addHelp, addRow, bindParams, showWhile, type PanelActions } from '../../ui/panel';
import { resetButton } from '../../ui/reset';
import { addChoice } from '../../ui/rows';
import {
  cellsInUse,
  CONTROL_PARAMS,
  ENDURANCE_IDS,
  isMountedWeapon,
  MOVING_MODES,
  outfitOf,
  RATE_COLUMNS,
  rateParamId,
  rateRowName,
  rowNamesOf,
  saddlesOf,
  SNOWPLOW_IDS,
  THE_GAMES_IDS,
  withSaddle,
  type MountTables,
} from '../core';

const tablesIn = ({ level }: State): State['level']['mounts']['tables'] => level.mounts.tables;

/** The ids of the cells that the mount is going by, in one string so that they can be watched. */
function idsInUse({
  level: {
    mounts: { tables },
  },
  sim: { mount },
  ui,
}: State): string {
  if (ui.mode !== 'ride') return '';
  const ids = cellsInUse(mount.ride, mount.legs, tables).flatMap(({ kind, row, column = '' }) => {
    const mode = MOVING_MODES.find((own) => kind === 'rates' && row === rateRowName(tables, own));
    return mode ? rateParamId(mode, column) : kind === 'saddles' ? `saddle.${column}` : [];
  });
  return ids.join();
}

/** Controls that light up while their cell is in use, and are marked where the default is the game's. */
function bindCells(folder: GUI, store: Store, ids: readonly string[]): void {
  const rows = bindParams(folder, store, ids).map(({ domElement }) => domElement);
  const isStockHorse = (state: State): boolean => tablesIn(state).saddle === STOCK_TABLES.saddle;
  watch(store, isStockHorse, (isStock) =>
    ids.forEach((id, index) =>
      rows[index]!.classList.toggle('the-games', THE_GAMES_IDS.includes(id) && (isStock || id.startsWith('stick.'))),
    ),
  );
  watch(store, idsInUseOnce, (joined) => {
    const isUsed = ids.map((id) => joined.split(',').includes(id));
    folder.$title.classList.toggle('in-use', folder !== folder.root && isUsed.includes(true));
    rows.forEach((row, index) => row.classList.toggle('in-use', isUsed[index]));
  });
}

const idsInUseOnce = memoByIdentity(idsInUse);

function addSaddleRows(panel: GUI, store: Store): void {
  const [animal] = bindParams(panel, store, ['mount.animal']);
  const write = (name: string): unknown =>
    editTables(store, (tables) => withSaddle(tables, name)) || show(tablesIn(store.getState()));
  const saddles = chooser('Saddle', write);
  const fittingIn = memoByIdentity((tables: MountTables) =>
    saddlesOf(tables).filter(({ body }) => body === outfitOf(tables).saddle.body),
  );
  function show(tables: MountTables): void {
    saddles.show(
      fittingIn(tables).map(({ name, fault }) => [name, fault ? `${name} (disabled)` : name]),
      tables.saddle,
    );
    animal!.updateDisplay();
  }
  const reset = resetButton(store, {
    read: (state) => tablesIn(state).saddle,
    write,
    initialIn: (state) => fittingIn(tablesIn(state)).find(({ fault }) => !fault)?.name,
  });
  addChoice(panel, 'Saddle', saddles.root, reset);
  watch(store, tablesIn, show);
  showWhile(
    store,
    (state) => outfitOf(tablesIn(state)).saddle.isTargetUnknown,
    bindParams(panel, store, ['mount.body']),
  );
  const fault = addRow(panel, 'help danger');
  watch(
    store,
    (state) => outfitOf(tablesIn(state)).saddle.fault,
    (text) => Object.assign(fault, { hidden: !text, textContent: text ?? '' }),
  );
}

function addCombatFolder(panel: GUI, store: Store): void {
  const folder = panel.addFolder('Combat').close();
  const write = (name: string): void => orderRide(store, { kind: 'equip', weapon: name || null });
  const read = ({ sim }: State): string => sim.mount.ride.arms.weapon ?? '';
  const weapons = chooser('Weapon', write);
  addChoice(
    folder,
    'Weapon',
    weapons.root,
    resetButton(store, { read, write, initialIn: () => '' }, () => 'none'),
  );
  function showWeapons(): void {
    const tables = tablesIn(store.getState());
    const options = rowNamesOf(tables.weapons).map(
      (name) => [name, isMountedWeapon(tables, name) ? name : `${name} (on foot only)`] as const,
    );
    weapons.show([['', 'None'], ...options], read(store.getState()));
  }
  for (const select of [tablesIn, read, ({ sim }: State) => sim.mount.ride.refusal])
    watch<unknown>(store, select, showWeapons);
  addRow(
    folder,
    'calls',
    button({
      label: 'Attack',
      help: 'Also a click in the view, or Enter',
      run: () => orderRide(store, { kind: 'attack' }),
    }),
    button({ label: "Mount's attack", help: 'Also F', run: () => orderRide(store, { kind: 'mountAttack' }) }),
    button({
      label: 'Add dummies',
      help: 'Three dummies and a giant ahead. Place mode adds them one by one.',
      run: () => placeDummiesAhead(store),
    }),
  );
  bindParams(folder, store, ['ride.hitBoxes', ...SNOWPLOW_IDS, 'ride.damage']);
  const hit = (part: 'rider' | 'mount'): HTMLElement =>
    button({
      label: `Hit ${part}`,
      run: () => orderRide(store, { kind: 'hurt', part, damage: store.getState().ui.ride.damage }),
    });
  addRow(folder, 'calls', hit('rider'), hit('mount'));
}

export function addMountPanel(panel: GUI, store: Store, actions: PanelActions): void {
  addSaddleRows(panel, store);
  bindCells(
    panel,
    store,
    MOVING_MODES.map((mode) => `saddle.${mode}Speed`),
  );
  bindParams(panel, store, ['ride.circles']);
  for (const mode of MOVING_MODES)
    bindCells(
      panel.addFolder(`Rates in ${mode} mode`).open(mode === 'Run'),
      store,
      RATE_COLUMNS.map((column) => rateParamId(mode, column)),
    );
  bindCells(panel.addFolder('Endurance').close(), store, ENDURANCE_IDS);
  bindCells(
    panel.addFolder('Stick').close(),
    store,
    CONTROL_PARAMS.map(({ id }) => id),
  );
  addCombatFolder(panel, store);
  addHelp(panel, store, () => "◆ marks a default that is the game's. All other defaults are ours.");

  store.subscribe(
    ({ sim }) => sim.mount.ride.refusal,
    (refusal) => refusal && notify(store, 'info', refusal.text),
  );
  onFirstUse(
    store,
    'The tuning lab',
    ({ ui }) => ui.mode === 'ride',
    async () => (await import('./lab')).addLab(store, actions),
  );
}
