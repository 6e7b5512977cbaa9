import { clamp, length, wrapAngle } from '../../common/maths';
import { cameraOf, edit, isEditing, orderRide, setParam, updateRide, updateUi, type Store } from '../../store';
import { followDrag } from '../../ui/drag';
import type { Keyboard } from '../../ui/keyboard';
import { LOOK_AHEAD, MAX_LOOK_PITCH_DEGREES, type Stick } from '../core';
import { createPadReader } from './gamepad';

const WALK_PUSH = 0.5;
const LOOK_DEGREES_PER_PIXEL = 0.25;
const LOOK_DEGREES_PER_SECOND = 160;
const ORDER_KEYS = { KeyE: 'seat', KeyQ: 'nextWeapon', KeyF: 'mountAttack', Enter: 'attack' } as const;

function stickOfKeys(keyboard: Keyboard): Stick {
  const x = Math.sign(keyboard.axis('KeyD', 'KeyA') + keyboard.axis('ArrowRight', 'ArrowLeft'));
  const y = Math.sign(keyboard.axis('KeyW', 'KeyS') + keyboard.axis('ArrowUp', 'ArrowDown'));
  const push = keyboard.axis('KeyC', '') ? WALK_PUSH / (length(x, y) || 1) : 1;
  return { x: x * push, y: y * push, sprint: keyboard.isShiftHeld() };
}

const isPushed = ({ x, y }: Stick): boolean => x !== 0 || y !== 0;

/** Keys and mouse. Returns what reads the gamepad, once a frame. */
export function addRideControls(canvas: HTMLElement, store: Store, keyboard: Keyboard): (seconds: number) => void {
  const isRiding = (): boolean => store.getState().ui.mode === 'ride';
  const readPad = createPadReader();

  function hold(stick: Stick, isGamepad: boolean): void {
    const { stick: was, ride } = store.getState().ui;
    if (stick.x !== was.x || stick.y !== was.y || stick.sprint !== was.sprint) updateUi(store, { stick });
    if (isGamepad !== ride.isGamepad) updateRide(store, { isGamepad });
  }
  keyboard.onHeldChange(() => hold(stickOfKeys(keyboard), false));

  function turnLook(rightDegrees: number, upDegrees: number): void {
    const { lookYawDegrees, lookPitchDegrees } = store.getState().ui.ride.look;
    const tenths = (degrees: number): number => Math.round(10 * degrees) / 10 + 0;
    const look = {
      lookYawDegrees: tenths(wrapAngle(lookYawDegrees + rightDegrees, 360)),
      lookPitchDegrees: tenths(clamp(lookPitchDegrees + upDegrees, -MAX_LOOK_PITCH_DEGREES, MAX_LOOK_PITCH_DEGREES)),
    };
    updateRide(store, { look });
  }
  const lookAhead = (): void => updateRide(store, { look: LOOK_AHEAD });

  canvas.addEventListener('pointerdown', (press) => {
    if (!isRiding() || (press.button === 0 && store.getState().ui.atmosphere.placing)) return;
    (document.activeElement as HTMLElement | null)?.blur();
    const isArmed = store.getState().sim.mount.ride.arms.weapon !== null;
    if (press.button === 0 && isArmed && !press.altKey) {
      orderRide(store, { kind: 'attack' });
      return;
    }
    let last = press;
    followDrag(canvas, press, (event) => {
      // A second button comes as a move, which lets one aim with the right and strike with the left.
      if (event.button === 0 && event.buttons & 1 && isArmed) orderRide(store, { kind: 'attack' });
      turnLook(
        (event.clientX - last.clientX) * LOOK_DEGREES_PER_PIXEL,
        (last.clientY - event.clientY) * LOOK_DEGREES_PER_PIXEL,
      );
      last = event;
    });
  });

  store.subscribe(isRiding, (rides) => {
    // A W that is still down from the gallop must not carry the editor's camera off.
    if (!rides) keyboard.releaseAll();
    lookAhead();
  });

  function rideFromPointer(): void {
    const state = store.getState();
    const headingDegrees = wrapAngle(cameraOf(state).yawDegrees, 360);
    const { pointer } = state.ui;
    if (pointer) edit(store, { kind: 'placeMount', start: { x: pointer.x, z: pointer.z, headingDegrees } });
    setParam(store, 'mode', 'ride');
  }
  keyboard.bind({ keys: ['KeyR'], when: () => isEditing(store.getState().ui), run: rideFromPointer });
  keyboard.bind({ keys: ['Escape'], when: isRiding, run: () => setParam(store, 'mode', store.getState().ui.editMode) });
  keyboard.bind({ keys: ['KeyX'], when: isRiding, run: lookAhead });
  // These are only held, but must not reach an overlay with the same key, or choose from a list that has the focus.
  keyboard.bind({
    keys: ['KeyW', 'KeyA', 'KeyS', 'KeyD', 'KeyC'],
    repeats: true,
    when: isRiding,
    run: () => undefined,
  });
  for (const [key, kind] of Object.entries(ORDER_KEYS))
    keyboard.bind({ keys: [key], when: isRiding, run: () => orderRide(store, { kind }) });

  return (seconds) => {
    const pad = readPad();
    const keys = stickOfKeys(keyboard);
    if (!isRiding()) return;
    if (!pad || isPushed(keys)) {
      if (store.getState().ui.ride.isGamepad) hold(keys, false);
    } else if (isPushed(pad.stick) || store.getState().ui.ride.isGamepad) hold(pad.stick, true);
    if (!pad) return;
    const degrees = LOOK_DEGREES_PER_SECOND * seconds;
    if (pad.look.x !== 0 || pad.look.y !== 0) turnLook(pad.look.x * degrees, pad.look.y * degrees * 0.6);
    for (const kind of pad.presses) {
      if (kind === 'lookAhead') lookAhead();
      else orderRide(store, { kind });
    }
  };
}
