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
import { button, chooser, element } from '../../ui/dom';
import { onFirstUse } from '../../ui/on-first-use';
import { addHelp, addRow, bindParams, showWhile, type PanelActions } from '../../ui/panel';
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

function addChoice(folder: GUI, label: string, list: HTMLElement): void {
  addRow(folder, 'readout choice', element('span', '', label), list);
}

function addSaddleRows(panel: GUI, store: Store): void {
  const [animal] = bindParams(panel, store, ['mount.animal']);
  const saddles = chooser(
    'Saddle',
    (name) => editTables(store, (tables) => withSaddle(tables, name)) || show(tablesIn(store.getState())),
  );
  function show(tables: ReturnType<typeof tablesIn>): void {
    const { body } = outfitOf(tables).saddle;
    const fitting = saddlesOf(tables).filter((saddle) => saddle.body === body);
    saddles.show(
      fitting.map(({ name, fault }) => [name, fault ? `${name} (disabled)` : name]),
      tables.saddle,
    );
    animal!.updateDisplay();
  }
  addChoice(panel, 'Saddle', saddles.root);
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
  const weapons = chooser('Weapon', (name) => orderRide(store, { kind: 'equip', weapon: name || null }));
  addChoice(folder, 'Weapon', weapons.root);
  function showWeapons(): void {
    const {
      level: {
        mounts: { tables },
      },
      sim: { mount },
    } = store.getState();
    const options = rowNamesOf(tables.weapons).map(
      (name) => [name, isMountedWeapon(tables, name) ? name : `${name} (on foot only)`] as const,
    );
    weapons.show([['', 'None'], ...options], mount.ride.arms.weapon ?? '');
  }
  for (const select of [
    tablesIn,
    ({ sim }: State) => sim.mount.ride.arms.weapon,
    ({ sim }: State) => sim.mount.ride.refusal,
  ])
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
