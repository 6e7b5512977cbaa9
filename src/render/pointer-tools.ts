// Hands the left button, a pen or one finger to whichever tool is in hand, and keeps the ground under the pointer in the store.
import { Line3, Vector2, Vector3 } from 'three';
import { metersPerPixelAt } from '../common/camera';
import type { Point } from '../common/maths';
import {
  cancelGesture,
  depthOf,
  isEditing,
  orSayWhy,
  updateUi,
  viewpointOf,
  type Gesture,
  type Store,
  type UiState,
} from '../store';
import { groundAt, pickGround, type Terrain } from '../terrain/core';
import { followDrag } from '../ui/drag';
import type { Keyboard } from '../ui/keyboard';
import { OFF_SCREEN_PIXELS, projectorOf, rayThrough } from './pointer';
import { isFurtherFinger } from './pointer-gestures';

/** A handle or line this near the pointer is under it. */
export const GRAB_PIXELS = 11;
/** Two fingers never land at once. The first is the tool's only once it has stayed so long, moved so far, or lifted. */
const SECOND_FINGER_MS = 150;
export const TAP_PIXELS = 10;

export interface Pointer {
  readonly screen: Vector2;
  readonly timeMs: number;
  /** From 0 to 1 for a pen, and otherwise 1. */
  readonly pressure: number;
  readonly isFinger: boolean;
  readonly isCommandHeld: boolean;
  readonly isShiftHeld: boolean;
  ray(): [origin: Point, direction: Point];
  ground(terrain?: Terrain): Point | undefined;
  /** Under another place on the screen. */
  groundAt(screen: Vector2): Point | undefined;
  screenOf(point: Point): Vector2;
  /** To the nearest part of a line through these points, which may be just one. */
  pixelsTo(points: readonly Point[]): number;
  metersPerPixelAt(point: Point): number;
}

export interface Drag {
  /** The ground that the ring follows, where it is not the level's. */
  readonly ground?: Terrain;
  /** For every movement, however many come in one frame. */
  sample?(pointer: Pointer): void;
  /** Once a frame, and at the release. */
  update(pointer: Pointer): void;
  end?(pointer: Pointer): void;
  /** On Esc or a second finger, in place of taking back the gesture. */
  cancel?(): void;
}

export interface PointerTool {
  /** Of the tools that are in hand at once, the highest gets the button. It is 0 unless given. */
  readonly priority?: number;
  isInHand(ui: UiState): boolean;
  /** For a tool that is only a handle in the view. A press anywhere else goes to the next tool. */
  isHandleAt?(pointer: Pointer): boolean;
  /** Edits that pass this gesture are one undo step. */
  press(pointer: Pointer, gesture: Gesture): Drag | undefined;
}

function pointerOf(
  canvas: HTMLCanvasElement,
  store: Store,
  keyboard: Keyboard,
  event: PointerEvent,
  timeMs = event.timeStamp,
): Pointer {
  const screen = new Vector2(event.clientX, event.clientY);
  const ray = (): [origin: Point, direction: Point] => rayThrough(canvas, store.getState(), event);
  return {
    screen,
    timeMs,
    pressure: event.pointerType === 'pen' ? event.pressure : 1,
    isFinger: event.pointerType === 'touch',
    isCommandHeld: keyboard.isCommandHeld(),
    isShiftHeld: keyboard.isShiftHeld(),
    ray,
    ground: (terrain = store.getState().level.terrain) => pickGround(terrain, ...ray()),
    groundAt: ({ x, y }) =>
      pickGround(store.getState().level.terrain, ...rayThrough(canvas, store.getState(), { clientX: x, clientY: y })),
    screenOf: (point) => projectorOf(canvas, store.getState())(point),
    pixelsTo(points) {
      const flat = ({ x, y }: Vector2): Vector3 => new Vector3(x, y, 0);
      const here = flat(screen);
      const corners = points.map(projectorOf(canvas, store.getState())).map(flat);
      return corners.reduce((least, to, index) => {
        const from = corners[index - 1] ?? to;
        const isLine = !from.equals(to) && Math.max(from.x, to.x) < OFF_SCREEN_PIXELS;
        return Math.min(
          least,
          here.distanceTo(isLine ? new Line3(from, to).closestPointToPoint(here, true, new Vector3()) : to),
        );
      }, Infinity);
    },
    metersPerPixelAt(point) {
      const { pose, fovDegrees } = viewpointOf(store.getState());
      return metersPerPixelAt(depthOf(pose, point), fovDegrees, canvas.clientHeight);
    },
  };
}

/** Returns what keeps a held drag going and the pointer's place current, once a frame. */
export function addPointerTools(
  canvas: HTMLCanvasElement,
  store: Store,
  keyboard: Keyboard,
  tools: readonly PointerTool[],
): (nowMs: number) => void {
  const byPriority = tools.toSorted((a, b) => (b.priority ?? 0) - (a.priority ?? 0));
  let latest: PointerEvent | undefined;
  let active: { tool: PointerTool; drag: Drag; gesture: Gesture; levelId: string } | undefined;
  /** The one finger on the view. It has a `gesture` once the tool has got it. */
  let finger: { press: PointerEvent; selection: UiState['selection']; gesture?: Gesture } | undefined;
  const pointerAt = (event: PointerEvent, timeMs?: number): Pointer =>
    pointerOf(canvas, store, keyboard, event, timeMs);

  function current(): Drag | undefined {
    const { level, ui } = store.getState();
    if (active && !(active.tool.isInHand(ui) && level.id === active.levelId)) active = undefined;
    return active?.drag;
  }

  /** An edit that is refused ends the drag, and a notice says why. */
  function advance(step: (drag: Drag) => void): void {
    const drag = current();
    if (drag && !orSayWhy(store, () => step(drag))) active = undefined;
  }

  function follow(event: PointerEvent): void {
    // Browsers merge the moves of one frame. Taking them apart keeps a curve round at any frame rate.
    const moves = 'getCoalescedEvents' in event ? event.getCoalescedEvents() : [];
    for (const move of moves.length > 0 ? moves : [event]) advance((drag) => drag.sample?.(pointerAt(move)));
    latest = event;
  }

  function release(event: PointerEvent): void {
    const drag = current();
    const pointer = pointerAt(event.type === 'pointerup' ? event : (latest ?? event));
    active = undefined;
    orSayWhy(store, () => {
      drag?.update(pointer);
      drag?.end?.(pointer);
    });
  }

  function toolAt(event: PointerEvent): PointerTool | undefined {
    const { ui } = store.getState();
    return byPriority.find((tool) => tool.isInHand(ui) && (tool.isHandleAt?.(pointerAt(event)) ?? true));
  }

  /** Returns whether a drag has begun. */
  function pressTool(press: PointerEvent, gesture: Gesture): boolean {
    const { level } = store.getState();
    const tool = toolAt(press);
    if (!tool) return false;
    // A field that is being typed in must finish first, and for what it was about.
    (document.activeElement as HTMLElement | null)?.blur();
    latest = press;
    const drag = tool.press(pointerAt(press), gesture);
    if (drag) active = { tool, drag, gesture, levelId: level.id };
    return drag !== undefined;
  }

  function giveFingerToTool(): void {
    if (!finger || finger.gesture) return;
    finger.gesture = Symbol();
    pressTool(finger.press, finger.gesture);
  }

  function followFinger(press: PointerEvent): void {
    finger = { press, selection: store.getState().ui.selection };
    function onMove(event: PointerEvent): void {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > TAP_PIXELS) giveFingerToTool();
      if (finger?.gesture) follow(event);
    }
    followDrag(canvas, press, onMove, (event) => {
      if (event.type === 'pointerup') giveFingerToTool();
      if (finger) release(event);
      finger = undefined;
    });
  }

  function takeBackFinger(): void {
    if (finger?.gesture) {
      // A tool may have made its edit at the press, with no drag to follow.
      if (active) cancel();
      else cancelGesture(store, finger.gesture);
      updateUi(store, { selection: finger.selection });
      latest = undefined;
    }
    finger = undefined;
  }

  canvas.addEventListener('pointermove', (event) => {
    if (event.pointerType !== 'touch') latest = event;
  });
  canvas.addEventListener('pointerleave', () => (latest = undefined));
  canvas.addEventListener('pointerdown', (press) => {
    if (isFurtherFinger(press)) takeBackFinger();
    else if (press.button !== 0 || press.altKey || active) return;
    else if (press.pointerType === 'touch') followFinger(press);
    else {
      // A hand that rests on the screen must not end a pen's stroke.
      finger = undefined;
      if (pressTool(press, Symbol())) followDrag(canvas, press, follow, release);
    }
  });

  function cancel(): void {
    if (active?.drag.cancel) active.drag.cancel();
    else if (active) cancelGesture(store, active.gesture);
    active = undefined;
  }
  // Esc ends a drag before it does anything else.
  keyboard.bind({ keys: ['Escape'], priority: Infinity, when: () => active !== undefined, run: cancel });

  return (nowMs) => {
    if (finger && nowMs - finger.press.timeStamp > SECOND_FINGER_MS) giveFingerToTool();
    const event = latest;
    if (event) advance((drag) => drag.update(pointerAt(event, nowMs)));
    canvas.classList.toggle('on-handle', (active?.tool ?? (event && toolAt(event)))?.isHandleAt !== undefined);
    const { level, ui } = store.getState();
    const hit = isEditing(store.getState()) && latest ? pointerAt(latest).ground(active?.drag.ground) : undefined;
    const pointer = hit ? { x: hit.x, y: groundAt(level.terrain, hit), z: hit.z } : null;
    if ((['x', 'y', 'z'] as const).some((axis) => pointer?.[axis] !== ui.pointer?.[axis])) updateUi(store, { pointer });
  };
}
