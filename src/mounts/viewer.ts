import { ChessKnight, Eye, Flag, Gauge } from 'lucide';
import { enterMode, returnToEditing, type Store } from '../store';
import type { Tip, ViewerPage } from '../ui/viewer';
import { hasGhost, isRiding, raceGhost, RIDE_COMMANDS, RIDE_MODE_ID } from './model';
import { shown } from './shown';
import { createRideReadout } from './panel/reader/readout';
import './panel/reader/reader.css';
import { createSaddleList } from './panel/reader/saddles';

const START_BUTTON = 9;

function tipsFor(device: Tip['device'], hintCount: number, lines: readonly [keys: string[], text: string][]): Tip[] {
  return lines.map(([keys, text], index) => ({ mode: RIDE_MODE_ID, device, keys, text, isHint: index < hintCount }));
}

const TIPS = [
  ...tipsFor('keys', 4, [
    [['W'], 'run'],
    [['A', 'D'], 'turn'],
    [['Shift'], 'sprint'],
    [['S'], 'brake'],
    [['Drag'], 'look around'],
    [['E'], 'dismount or mount'],
    [['Q'], 'next weapon'],
    [['Enter'], 'attack'],
    [['Esc'], 'stop riding'],
  ]),
  ...tipsFor('touch', 2, [
    [['Push the ring'], 'ride'],
    [['Push past it'], 'sprint'],
    [['Drag'], 'look around'],
  ]),
  ...tipsFor('gamepad', 0, [
    [['Start'], 'ride, or stop'],
    [['Left stick'], 'steer'],
    [['A'], 'sprint'],
    [['Right stick'], 'look around'],
  ]),
];

/** Returns what lets a gamepad begin and end a ride, once a frame. */
function followStartButton(store: Store): () => void {
  let wasDown = false;
  return () => {
    const pads = 'getGamepads' in navigator ? navigator.getGamepads() : [];
    const isDown = pads.some((pad) => pad?.mapping === 'standard' && pad.buttons[START_BUTTON]?.pressed);
    if (isDown && !wasDown) {
      if (isRiding(store.getState())) returnToEditing(store);
      else enterMode(store, RIDE_MODE_ID);
    }
    wasDown = isDown;
  };
}

export const viewer: ViewerPage = {
  ...shown,
  offer({ store }) {
    const canRace = hasGhost(store.getState().level);
    return {
      dock: [
        {
          label: 'Ride',
          help: 'Ride through the level',
          icon: ChessKnight,
          order: 10,
          isPrimary: true,
          when: (state) => !isRiding(state),
          run: () => enterMode(store, RIDE_MODE_ID),
        },
        {
          label: 'Stop riding',
          help: 'Leave the saddle, and look around freely',
          icon: Eye,
          order: 10,
          when: isRiding,
          run: () => returnToEditing(store),
        },
        {
          label: 'Race',
          help: "Race the author's ghost from its start",
          icon: Flag,
          order: 20,
          when: () => canRace,
          run: () => raceGhost(store),
        },
        {
          label: 'Saddle',
          help: 'Try another saddle or animal',
          icon: Gauge,
          order: 25,
          sheet: createSaddleList(store),
        },
      ],
      readout: createRideReadout(store),
      commands: RIDE_COMMANDS,
      tips: TIPS,
      takeInput: followStartButton(store),
    };
  },
};
