// The commands of riding and fighting. The lab's are in lab-commands.ts.
import { isEditing, returnToEditing, selectedOfKind, type Command } from '../../store';
import { lookAhead, orderRide, rideFromPointer } from './riding';
import { RIDE_MODE } from './modes';
import { isOnFoot, isRiding } from './state';
import { placeDummiesAhead, RIDE_FROM_HERE_ID, rideFromSelected, START } from './things';

const IN_RIDE_MODE = { modes: [RIDE_MODE.id] };
/** For a command whose keys belong to the ride, but which must not enter the mode when it is run from elsewhere. */
const KEYS_WHILE_RIDING = { group: RIDE_MODE.label, keysWhen: isRiding, priority: 1 };

export const ATTACK: Command = {
  ...KEYS_WHILE_RIDING,
  id: 'ride.attack',
  label: 'Attack',
  help: 'Strike with the weapon in hand, as a click in the view does',
  keys: ['Enter'],
  row: 'attack',
  run: ({ store }) => orderRide(store, { kind: 'attack' }),
};

export const MOUNT_ATTACK: Command = {
  ...KEYS_WHILE_RIDING,
  id: 'ride.mountAttack',
  label: "Mount's attack",
  help: 'Have the animal strike',
  keys: ['KeyF'],
  row: 'fight',
  run: ({ store }) => orderRide(store, { kind: 'mountAttack' }),
};

export const ADD_DUMMIES: Command = {
  id: 'ride.addDummies',
  label: 'Add dummies',
  help: 'Three dummies and a giant ahead. Place mode adds them one by one.',
  run: ({ store }) => placeDummiesAhead(store),
};

export const TEST_BLOWS = (['rider', 'mount'] as const).map((part): Command => ({
  id: `ride.hit.${part}`,
  label: `Hit ${part}`,
  help: `Deal the test blow to the ${part}`,
  run: ({ store }) => orderRide(store, { kind: 'hurt', part, damage: store.getState().ui.ride.damage }),
}));

export const RIDE_COMMANDS: readonly Command[] = [
  {
    id: 'ride.fromPointer',
    label: 'Ride from the pointer',
    keywords: 'mount at play from here',
    help: 'Move the start to the ground under the pointer, and ride from there',
    group: RIDE_MODE.label,
    keys: ['KeyR'],
    when: isEditing,
    hint: { text: 'ride here', order: 130 },
    run: ({ store }) => rideFromPointer(store),
  },
  {
    id: RIDE_FROM_HERE_ID,
    label: 'Ride from here',
    help: 'Bring the horse to the selected start, and ride',
    when: (state) => selectedOfKind(state, START) !== undefined,
    run: ({ store }) => rideFromSelected(store),
  },
  {
    ...IN_RIDE_MODE,
    id: 'ride.seat',
    label: 'Dismount, mount, whistle',
    help: 'Get off the mount or on to it, or call it from afar',
    keys: ['KeyE'],
    hint: { text: 'dismount', order: 5, when: (state) => !isOnFoot(state) },
    run: ({ store }) => orderRide(store, { kind: 'seat' }),
  },
  {
    ...IN_RIDE_MODE,
    id: 'ride.nextWeapon',
    label: 'Next weapon',
    help: 'Draw the next weapon that can be used from the saddle',
    keys: ['KeyQ'],
    row: 'fight',
    run: ({ store }) => orderRide(store, { kind: 'nextWeapon' }),
  },
  MOUNT_ATTACK,
  ATTACK,
  {
    ...KEYS_WHILE_RIDING,
    id: 'ride.leave',
    label: 'Leave the ride',
    help: 'Go back to editing',
    keys: ['Escape'],
    when: isRiding,
    hint: { text: 'leave', order: 6 },
    run: ({ store }) => returnToEditing(store),
  },
  {
    ...IN_RIDE_MODE,
    id: 'ride.lookAhead',
    label: 'Look ahead',
    help: 'Put the camera back behind the rider',
    keys: ['KeyX'],
    row: 'look',
    run: ({ store }) => lookAhead(store),
  },
  ADD_DUMMIES,
  ...TEST_BLOWS,
];
