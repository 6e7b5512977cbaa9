import type GUI from 'lil-gui';
import { watch, type Command, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { chooser } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams } from '../../ui/panel';
import { resetButton } from '../../ui/reset';
import { addChoice } from '../../ui/rows';
import { isMountedWeapon, rowNamesOf, SNOWPLOW_IDS } from '../core';
import { ADD_DUMMIES, ATTACK, MOUNT_ATTACK, orderRide, tablesIn, TEST_BLOWS } from '../model';

const NO_WEAPON = '';

function addWeaponRow(folder: GUI, store: Store): void {
  const read = ({ sim }: State): string => sim.mounts.ride.arms.weapon ?? NO_WEAPON;
  const write = (name: string): void => orderRide(store, { kind: 'equip', weapon: name === NO_WEAPON ? null : name });
  const weapons = chooser('Weapon', write);
  const reset = resetButton(store, { read, write, initialIn: () => NO_WEAPON }, () => 'none');
  addChoice(folder, 'Weapon', weapons.root, reset);

  function show(): void {
    const tables = tablesIn(store.getState());
    const options = rowNamesOf(tables.weapons).map(
      (name) => [name, isMountedWeapon(tables, name) ? name : `${name} (on foot only)`] as const,
    );
    weapons.show([[NO_WEAPON, 'None'], ...options], read(store.getState()));
  }
  watch(store, tablesIn, show);
  store.subscribe(read, show);
  // After a refusal, the list goes back to the weapon in hand.
  store.subscribe(({ sim }) => sim.mounts.ride.refusal, show);
}

export function addCombatFolder(panel: GUI, context: PageContext): void {
  const folder = panel.addFolder('Combat').close();
  function addButtons(commands: readonly Command[]): void {
    addRow(folder, 'calls', ...commands.map((command) => commandButton(context, command)));
  }
  addWeaponRow(folder, context.store);
  addButtons([ATTACK, MOUNT_ATTACK, ADD_DUMMIES]);
  bindParams(folder, context.store, ['ride.hitBoxes', ...SNOWPLOW_IDS, 'ride.damage']);
  addButtons(TEST_BLOWS);
}
