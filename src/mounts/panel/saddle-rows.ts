// The choice of animal and saddle, and what is wrong with the saddle in use.
import type GUI from 'lil-gui';
import { memoByIdentity } from '../../common/memo';
import { watch, type Store } from '../../store';
import { chooser } from '../../ui/dom';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import { resetButton } from '../../ui/reset';
import { addChoice } from '../../ui/rows';
import { activeSaddleOf, saddlesOf, withSaddle, type MountTables } from '../core';
import { editTables, tablesIn } from '../model';

const saddlesThatFit = memoByIdentity((tables: MountTables) =>
  saddlesOf(tables).filter(({ body }) => body === activeSaddleOf(tables).saddle.body),
);

export function addSaddleRows(panel: GUI, store: Store): void {
  const [animal] = bindParams(panel, store, ['mount.animal']);
  const saddles = chooser('Saddle', choose);

  function show(tables: MountTables): void {
    saddles.show(
      saddlesThatFit(tables).map(({ name, fault }) => [name, fault ? `${name} (disabled)` : name]),
      tables.saddle,
    );
    animal!.updateDisplay();
  }
  function choose(name: string): void {
    const isTaken = editTables(store, 'Change Saddle', (tables) => withSaddle(tables, name));
    // The list has moved to the saddle that was refused, and must go back.
    if (!isTaken) show(tablesIn(store.getState()));
  }

  const reset = resetButton(store, {
    read: (state) => tablesIn(state).saddle,
    write: choose,
    initialIn: (state) => saddlesThatFit(tablesIn(state)).find(({ fault }) => !fault)?.name,
  });
  addChoice(panel, 'Saddle', saddles.root, reset);
  watch(store, tablesIn, show);

  const bodyRows = bindParams(panel, store, ['mount.body']);
  showWhile(store, (state) => activeSaddleOf(tablesIn(state)).saddle.isTargetUnknown, bodyRows);
  const faultRow = addRow(panel, 'help danger');
  watch(
    store,
    (state) => activeSaddleOf(tablesIn(state)).saddle.fault,
    (fault) => Object.assign(faultRow, { hidden: !fault, textContent: fault ?? '' }),
  );
}
