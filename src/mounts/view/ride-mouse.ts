// The mouse and fingers in a ride: a click or a tap attacks with the weapon in hand, and any other drag looks around.
import { Vector2 } from 'three';
import { followGestures } from '../../render/pointer-gestures';
import { TAP_PIXELS, type Drag, type PointerTool } from '../../render/pointer-tools';
import { returnToEditing, type Store } from '../../store';
import { followDrag } from '../../ui/drag';
import { isRiding, orderRide, turnLook } from '../model';

const LOOK_DEGREES_PER_PIXEL = 0.25;

const isArmed = (store: Store): boolean => store.getState().sim.mounts.ride.arms.weapon !== null;

/** Returns what takes each later place of the pointer on the screen. */
function beginLooking(store: Store, from: Vector2): (to: Vector2) => void {
  let last = from;
  return (to) => {
    if (to.equals(last)) return;
    turnLook(store, (to.x - last.x) * LOOK_DEGREES_PER_PIXEL, (last.y - to.y) * LOOK_DEGREES_PER_PIXEL);
    last = to;
  };
}

/** A finger has no other button to look around with, so it attacks only once it has lifted without a drag. */
function followFinger(store: Store, from: Vector2): Drag {
  const lookTo = beginLooking(store, from);
  let isTap = true;
  return {
    update({ screen }) {
      isTap &&= screen.distanceTo(from) <= TAP_PIXELS;
      if (!isTap) lookTo(screen);
    },
    end() {
      if (isTap && isArmed(store)) orderRide(store, { kind: 'attack' });
    },
  };
}

/** The left button, or one finger. */
export function createRideTool(store: Store): PointerTool {
  return {
    isInHand: (ui) => isRiding({ ui }),
    press(pointer) {
      if (pointer.isFinger) return followFinger(store, pointer.screen);
      if (isArmed(store)) {
        orderRide(store, { kind: 'attack' });
        return undefined;
      }
      const lookTo = beginLooking(store, pointer.screen);
      // There is no edit to take back, so Esc leaves the ride as it does at any other time.
      return { update: ({ screen }) => lookTo(screen), cancel: () => returnToEditing(store) };
    },
  };
}

/** The other buttons, the left one with Alt, and two fingers, which no tool gets. */
export function addLookDrag(canvas: HTMLElement, store: Store): void {
  const screenOf = ({ clientX, clientY }: PointerEvent): Vector2 => new Vector2(clientX, clientY);
  followGestures(canvas, () => {
    if (!isRiding(store.getState())) return undefined;
    return ({ rightPixels, downPixels }) =>
      turnLook(store, rightPixels * LOOK_DEGREES_PER_PIXEL, -downPixels * LOOK_DEGREES_PER_PIXEL);
  });
  canvas.addEventListener('pointerdown', (press) => {
    if (!isRiding(store.getState()) || (press.button === 0 && !press.altKey)) return;
    (document.activeElement as HTMLElement | null)?.blur();
    const lookTo = beginLooking(store, screenOf(press));
    followDrag(canvas, press, (event) => {
      // A second button comes as a move, which lets one aim with the right and strike with the left.
      const isLeftPress = event.button === 0 && (event.buttons & 1) !== 0;
      if (isLeftPress && isArmed(store)) orderRide(store, { kind: 'attack' });
      lookTo(screenOf(event));
    });
  });
}
