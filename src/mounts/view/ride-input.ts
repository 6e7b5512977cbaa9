// Turns the held keys, the stick on the screen and the gamepad into the stick that the ride reads.
import { length } from '../../common/maths';
import { updateUi, type Store } from '../../store';
import type { Keyboard } from '../../ui/keyboard';
import type { Stick } from '../core';
import { isRiding, lookAhead, orderRide, turnLook, updateRide } from '../model';
import { createPadReader, type PadState } from './gamepad';
import { addTouchStick } from './touch-stick';

const WALK_PUSH = 0.5;
const LOOK_DEGREES_PER_SECOND = 160;
/** Looking up and down is slower than looking around. */
const PITCH_SHARE = 0.6;

function stickOfKeys(keyboard: Keyboard): Stick {
  const x = Math.sign(keyboard.axis('KeyD', 'KeyA') + keyboard.axis('ArrowRight', 'ArrowLeft'));
  const y = Math.sign(keyboard.axis('KeyW', 'KeyS') + keyboard.axis('ArrowUp', 'ArrowDown'));
  const push = keyboard.axis('KeyC', '') ? WALK_PUSH / (length(x, y) || 1) : 1;
  return { x: x * push, y: y * push, sprint: keyboard.isShiftHeld() };
}

const isPushed = ({ x, y }: Stick): boolean => x !== 0 || y !== 0;

function holdStick(store: Store, stick: Stick, isGamepad: boolean): void {
  const { stick: before, ride } = store.getState().ui;
  if (stick.x !== before.x || stick.y !== before.y || stick.sprint !== before.sprint) updateUi(store, { stick });
  if (isGamepad !== ride.isGamepad) updateRide(store, { isGamepad });
}

/** Pushed keys win. Otherwise the gamepad has the stick from its first push on. */
function chooseStick(store: Store, keys: Stick, pad: PadState | undefined): void {
  const wasGamepad = store.getState().ui.ride.isGamepad;
  if (!pad || isPushed(keys)) {
    if (wasGamepad) holdStick(store, keys, false);
  } else if (wasGamepad || isPushed(pad.stick)) holdStick(store, pad.stick, true);
}

function takeLookAndPresses(store: Store, { look, presses }: PadState, elapsedSeconds: number): void {
  const degrees = LOOK_DEGREES_PER_SECOND * elapsedSeconds;
  if (look.x !== 0 || look.y !== 0) turnLook(store, look.x * degrees, look.y * degrees * PITCH_SHARE);
  for (const kind of presses) {
    if (kind === 'lookAhead') lookAhead(store);
    else orderRide(store, { kind });
  }
}

/** Follows the keys from now on. Returns what reads the gamepad, once a frame. */
export function addRideInput(store: Store, keyboard: Keyboard): (elapsedSeconds: number) => void {
  const readPad = createPadReader();
  const readTouchStick = addTouchStick(store, followHand);
  function stickOfHand(): Stick {
    const touched = readTouchStick();
    return isPushed(touched) ? touched : stickOfKeys(keyboard);
  }
  function followHand(): void {
    holdStick(store, stickOfHand(), false);
  }
  keyboard.onHeldChange(followHand);
  store.subscribe(isRiding, (isNowRiding) => {
    // A W that is still down from the gallop must not carry the editor's camera off.
    if (!isNowRiding) keyboard.releaseAll();
  });

  return (elapsedSeconds) => {
    // It is read in every mode, so that a button that is already down does not count as a press when a ride begins.
    const pad = readPad('getGamepads' in navigator ? navigator.getGamepads() : []);
    if (!isRiding(store.getState())) return;
    chooseStick(store, stickOfHand(), pad);
    if (pad) takeLookAndPresses(store, pad, elapsedSeconds);
  };
}
