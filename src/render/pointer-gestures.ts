// Two or more fingers on the view, and Safari's pinch on a trackpad.
import { Vector2 } from 'three';
import { RADIANS_PER_DEGREE, wrapAngle } from '../common/maths';
import type { ScreenPoint } from './pointer';

/** What the fingers have done since the last step. */
export interface GestureStep {
  /** Where their middle is now. */
  readonly centre: ScreenPoint;
  readonly rightPixels: number;
  readonly downPixels: number;
  /** Above 1 where they have moved apart. */
  readonly scale: number;
  readonly clockwiseDegrees: number;
  readonly fingerCount: number;
}

/** Called whenever a finger joins or leaves. Returns what takes the steps, unless the gesture is of no use now. */
export type BeginGesture = (centre: ScreenPoint) => ((step: GestureStep) => void) | undefined;

/** Safari's GestureEvent, whose scale counts from the start of the pinch. */
type PinchEvent = Event & ScreenPoint & { readonly scale: number };

/** A finger that lands while another is down. */
export const isFurtherFinger = (event: PointerEvent): boolean => event.pointerType === 'touch' && !event.isPrimary;

function centreOf(fingers: readonly Vector2[]): ScreenPoint {
  const { x, y } = fingers.reduce((sum, finger) => sum.add(finger), new Vector2()).divideScalar(fingers.length);
  return { clientX: x, clientY: y };
}

/** Only a pair pinches and twists. */
function stepBetween(before: readonly Vector2[], after: readonly Vector2[]): GestureStep {
  const from = centreOf(before);
  const centre = centreOf(after);
  const oldSpan = before[1]!.clone().sub(before[0]!);
  const span = after[1]!.clone().sub(after[0]!);
  const isPair = after.length === 2 && Math.min(oldSpan.length(), span.length()) > 0;
  return {
    centre,
    rightPixels: centre.clientX - from.clientX,
    downPixels: centre.clientY - from.clientY,
    scale: isPair ? span.length() / oldSpan.length() : 1,
    clockwiseDegrees: isPair ? wrapAngle((span.angle() - oldSpan.angle()) / RADIANS_PER_DEGREE, 360) : 0,
    fingerCount: after.length,
  };
}

export function followGestures(canvas: HTMLElement, begin: BeginGesture): void {
  const fingers = new Map<number, Vector2>();
  let stepped: Vector2[] = [];
  let takeStep: ReturnType<BeginGesture>;
  let pinchScale = 1;

  function step(): void {
    const before = stepped;
    stepped = [...fingers.values()];
    if (stepped.length > 1 && stepped.some((finger, index) => !finger.equals(before[index]!)))
      takeStep?.(stepBetween(before, stepped));
  }

  function regroup(change: () => void): void {
    step();
    change();
    stepped = [...fingers.values()];
    takeStep = stepped.length > 1 ? begin(centreOf(stepped)) : undefined;
  }

  canvas.addEventListener('pointerdown', ({ pointerType, pointerId, clientX, clientY }) => {
    if (pointerType === 'touch') regroup(() => fingers.set(pointerId, new Vector2(clientX, clientY)));
  });
  window.addEventListener('pointermove', ({ pointerId, clientX, clientY }) => {
    if (!fingers.has(pointerId)) return;
    fingers.set(pointerId, new Vector2(clientX, clientY));
    // Each finger's move comes alone, and would look like a pinch until the other's has come too.
    requestAnimationFrame(step);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    window.addEventListener(type, ({ pointerId }) => {
      if (fingers.has(pointerId)) regroup(() => fingers.delete(pointerId));
    });
  }

  canvas.addEventListener('gesturestart', (event) => {
    // Safari would zoom the page.
    event.preventDefault();
    pinchScale = 1;
  });
  canvas.addEventListener('gesturechange', (event) => {
    event.preventDefault();
    const { clientX, clientY, scale } = event as PinchEvent;
    // On a touch screen, Safari reports the same pinch as fingers too.
    if (fingers.size > 0 || !(scale > 0)) return;
    const centre = { clientX, clientY };
    const still = { rightPixels: 0, downPixels: 0, clockwiseDegrees: 0 };
    begin(centre)?.({ ...still, centre, scale: scale / pinchScale, fingerCount: 2 });
    pinchScale = scale;
  });
}
