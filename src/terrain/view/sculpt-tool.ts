import { clamp, type Point } from '../../common/maths';
import { rayThrough, wheelPixels, type ScreenPoint } from '../../render/pointer';
import { cancelGesture, edit, setParam, updateUi, type Gesture, type Store } from '../../store';
import { followDrag } from '../../ui/drag';
import type { Keyboard } from '../../ui/keyboard';
import {
  beginStroke,
  BRUSH_RADIUS,
  BRUSH_STRENGTH,
  BRUSH_TOOL,
  BRUSHES,
  extendStroke,
  groundAt,
  isSameGround,
  pickGround,
  type Brush,
  type Dab,
  type Stroke,
  type Terrain,
} from '../core';

const OPPOSITES: Partial<Record<Brush, Brush>> = { raise: 'lower', lower: 'raise' };

interface Drag {
  readonly gesture: Gesture;
  /** The pointer is picked against the ground as it was, or a rising hill would creep toward the camera. */
  readonly before: Terrain;
  /** Absent while the pointer is off the level. */
  stroke: Stroke | undefined;
  targetMeters: number | undefined;
  dabs: Dab[];
}

function addBrushKeys(canvas: HTMLCanvasElement, store: Store, keyboard: Keyboard): void {
  const when = (): boolean => store.getState().ui.mode === 'sculpt';
  function nudge(param: typeof BRUSH_RADIUS, change: (value: number) => number): void {
    const value = Number(change(param.read(store.getState().ui.brush)).toPrecision(3));
    setParam(store, param.id, clamp(value, param.min, param.max));
  }
  for (const [index, brush] of BRUSHES.entries()) {
    keyboard.bind({ keys: [`Digit${index + 1}`], when, run: () => setParam(store, BRUSH_TOOL.id, brush) });
  }
  keyboard.bind({
    keys: ['[', 'BracketLeft'],
    when,
    repeats: true,
    run: () => nudge(BRUSH_RADIUS, (meters) => meters / 1.2),
  });
  keyboard.bind({
    keys: [']', 'BracketRight'],
    when,
    repeats: true,
    run: () => nudge(BRUSH_RADIUS, (meters) => meters * 1.2),
  });
  keyboard.bind({ keys: ['-'], when, repeats: true, run: () => nudge(BRUSH_STRENGTH, (strength) => strength - 0.05) });
  keyboard.bind({
    keys: ['=', '+'],
    when,
    repeats: true,
    run: () => nudge(BRUSH_STRENGTH, (strength) => strength + 0.05),
  });
  function resize(event: WheelEvent): void {
    if (event.shiftKey && when()) nudge(BRUSH_RADIUS, (meters) => meters * Math.exp(-0.0015 * wheelPixels(event)));
  }
  canvas.addEventListener('wheel', resize, { passive: true });
}

/** Turns drags on the ground into strokes. Returns what keeps a held stroke building and the ring in place, once a frame. */
export function addSculptTool(canvas: HTMLCanvasElement, store: Store, keyboard: Keyboard): (nowMs: number) => void {
  let screen: ScreenPoint | undefined;
  let drag: Drag | undefined;

  function heldBrush(): Brush | null {
    if (keyboard.isShiftHeld()) return 'smooth';
    return (keyboard.isCommandHeld() && OPPOSITES[store.getState().ui.brush.tool]) || null;
  }

  function pick(): Point | undefined {
    const state = store.getState();
    return screen && pickGround(drag?.before ?? state.level.terrain, ...rayThrough(canvas, state, screen));
  }

  function sample(active: Drag, timeMs: number): void {
    const hit = pick();
    if (!hit) {
      active.stroke = undefined;
      return;
    }
    const { tool, radiusMeters, strength, falloff } = store.getState().ui.brush;
    const point = { x: hit.x, z: hit.z, seconds: timeMs / 1000 };
    const { stroke, marks } = active.stroke ? extendStroke(active.stroke, point, radiusMeters) : beginStroke(point);
    const shared = { brush: heldBrush() ?? tool, radiusMeters, falloff, targetMeters: (active.targetMeters ??= hit.y) };
    active.stroke = stroke;
    for (const { x, z, dabs } of marks) active.dabs.push({ ...shared, x, z, strength: strength * dabs });
  }

  function flush(active: Drag): void {
    if (active.dabs.length > 0) edit(store, { kind: 'sculpt', dabs: active.dabs.splice(0) }, active.gesture);
  }

  function showPointer(): void {
    const { level, ui } = store.getState();
    const hit = ui.mode === 'sculpt' ? pick() : undefined;
    const pointer = hit ? { x: hit.x, y: groundAt(level.terrain, hit), z: hit.z } : null;
    const hasMoved = (['x', 'y', 'z'] as const).some((axis) => pointer?.[axis] !== ui.pointer?.[axis]);
    updateUi(store, { heldBrush: heldBrush(), ...(hasMoved && { pointer }) });
  }

  canvas.addEventListener('pointermove', (event) => (screen = event));
  canvas.addEventListener('pointerleave', () => (screen = undefined));
  canvas.addEventListener('pointerdown', (press) => {
    const { level, ui } = store.getState();
    if (ui.mode !== 'sculpt' || press.button !== 0 || press.altKey || drag) return;
    const active: Drag = {
      gesture: Symbol(),
      before: level.terrain,
      stroke: undefined,
      targetMeters: undefined,
      dabs: [],
    };
    function moveTo(event: PointerEvent): void {
      if (drag !== active) return;
      screen = event;
      sample(active, event.timeStamp);
    }
    function follow(event: PointerEvent): void {
      // Browsers merge the moves of one frame. Taking them apart keeps a curve round at any frame rate.
      const moves = 'getCoalescedEvents' in event ? event.getCoalescedEvents() : [];
      for (const move of moves.length > 0 ? moves : [event]) moveTo(move);
    }
    drag = active;
    moveTo(press);
    followDrag(canvas, press, follow, (release) => {
      if (release.type === 'pointerup') moveTo(release);
      if (drag === active) flush(active);
      drag = undefined;
    });
  });

  addBrushKeys(canvas, store, keyboard);
  function cancel(): void {
    if (drag) cancelGesture(store, drag.gesture);
    drag = undefined;
  }
  keyboard.bind({ keys: ['Escape'], when: () => drag !== undefined, run: cancel });

  return (nowMs) => {
    const { level, ui } = store.getState();
    if (ui.mode !== 'sculpt' || (drag && !isSameGround(level.terrain, drag.before))) drag = undefined;
    if (drag) {
      sample(drag, nowMs);
      flush(drag);
    }
    showPointer();
  };
}
