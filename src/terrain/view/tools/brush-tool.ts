import type { Point } from '../../../common/maths';
import type { Drag, Pointer, PointerTool } from '../../../render/pointer-tools';
import { editPart, notify, setParam, updateUi, type Gesture, type Store } from '../../../store';
import type { Keyboard } from '../../../ui/keyboard';
import {
  applyDabs,
  beginStroke,
  BRUSHES,
  cliffAt,
  extendStroke,
  joinedMarks,
  lengthInWords,
  lengthUnitOf,
  TOOLS,
  type Brush,
  type Dab,
  type Stroke,
  type StrokeMark,
  type Terrain,
  type ToolSettings,
} from '../../core';
import { terrainToolInHand, withLayerForTool } from '../../model';
import { pressureOf } from './pen';

const OPPOSITES: Partial<Record<string, Brush>> = { raise: 'lower', lower: 'raise' };
/** Past these radii, in cells, a dab takes longer than the time between two marks. */
const SLOW_CELLS: Partial<Record<Brush, number>> = { raise: 256, lower: 256, hydraulic: 0, thermal: 0 };
const USUAL_SLOW_CELLS = 64;
const LIGHTEST_PRESSURE = 0.01;

/** The water brush is for programs alone. The Water tool fills whole hollows instead. */
const isBrush = (tool: string | undefined): tool is Brush =>
  tool !== 'water' && BRUSHES.some((brush) => brush === tool);

function heldBrush(tool: string, isShiftHeld: boolean, isCommandHeld: boolean): Brush | null {
  if (isShiftHeld && isBrush(tool)) return 'smooth';
  return (isCommandHeld && OPPOSITES[tool]) || null;
}

function targetOf(terrain: Terrain, { typed, height }: ToolSettings, start: Point): number {
  return (typed ? height : start.y) - cliffAt(terrain, start);
}

function beginDrag(store: Store, press: Pointer, gesture: Gesture, nextSeed: () => number): Drag {
  // The pointer is picked against the ground as it was, or a rising hill would creep toward the camera.
  const ground = store.getState().level.terrain;
  let stroke: Stroke | undefined;
  let targetMeters: number | undefined;
  let pressure = LIGHTEST_PRESSURE;
  let pending: { marks: StrokeMark[]; shared: Omit<Dab, 'x' | 'z'> } | undefined;

  function flush(): void {
    if (!pending) return;
    const { marks, shared } = pending;
    const isSlow = shared.radiusMeters / ground.cellMeters > (SLOW_CELLS[shared.brush] ?? USUAL_SLOW_CELLS);
    const dabs = (isSlow ? joinedMarks(marks, shared.radiusMeters / 4) : marks).map(({ x, z, dabs: count }) => ({
      ...shared,
      x,
      z,
      strength: shared.strength * count,
      // Noise keeps one pattern, which builds up. Rain falls anew each time.
      seed: shared.brush === 'noise' ? 1 : nextSeed(),
    }));
    pending = undefined;
    const { toolbox } = store.getState().ui;
    const sculpted = (terrain: Terrain): Terrain => applyDabs(withLayerForTool(terrain, toolbox, shared.brush), dabs);
    editPart(store, TOOLS[shared.brush].label, 'terrain', sculpted, gesture);
  }

  function sample(pointer: Pointer): void {
    const hit = pointer.ground(ground);
    const { tool, toolbox, symmetry, pen } = store.getState().ui;
    if (!hit || !isBrush(tool)) {
      stroke = undefined;
      return;
    }
    // A pen reports no pressure as it lifts.
    const reported = pressureOf(store, pointer);
    if (reported > 0) pressure = reported;
    const settings = toolbox[tool];
    const pressureSetsRadius = pen === 'radius';
    const radiusMeters = settings.radius * (pressureSetsRadius ? Math.max(pressure, 0.1) : 1);
    const point = { x: hit.x, z: hit.z, seconds: pointer.timeMs / 1000 };
    const next = stroke ? extendStroke(stroke, point, radiusMeters) : beginStroke(point);
    stroke = next.stroke;
    const brush = heldBrush(tool, pointer.isShiftHeld, pointer.isCommandHeld) ?? tool;
    targetMeters ??= targetOf(ground, settings, hit);
    if (pending && (pending.shared.brush !== brush || pending.shared.radiusMeters !== radiusMeters)) flush();
    const { strength, falloff, size: sizeMeters, talus: talusDegrees, material } = settings;
    const shared = {
      brush,
      radiusMeters,
      strength,
      falloff,
      symmetry,
      targetMeters,
      sizeMeters,
      talusDegrees,
      material,
      isInverted: pointer.isCommandHeld,
    };
    pending ??= { marks: [], shared };
    pending.marks.push(
      ...next.marks.map((mark) => ({ ...mark, dabs: mark.dabs * (pressureSetsRadius ? 1 : pressure) })),
    );
  }

  sample(press);
  return {
    ground,
    sample,
    update(pointer) {
      sample(pointer);
      flush();
    },
  };
}

/** Turns drags on the ground into strokes. */
export function createBrushTool(store: Store, keyboard: Keyboard): PointerTool {
  let seed = 0;
  function nextSeed(): number {
    seed++;
    return seed;
  }
  const showHeld = (): void =>
    updateUi(store, {
      heldBrush: heldBrush(store.getState().ui.tool, keyboard.isShiftHeld(), keyboard.isCommandHeld()),
    });
  keyboard.onHeldChange(showHeld);
  store.subscribe(({ ui }) => ui.tool, showHeld);
  return {
    isInHand: (ui) => isBrush(terrainToolInHand(ui)),
    press(pointer, gesture) {
      const picked = pointer.isCommandHeld && store.getState().ui.tool === 'flatten' && pointer.ground();
      if (!picked) return beginDrag(store, pointer, gesture, nextSeed);
      const { perMeter } = lengthUnitOf(store.getState().level);
      setParam(store, 'tool.flatten.height', Number((picked.y * perMeter).toFixed(2)) / perMeter);
      notify(store, 'info', `Flatten now levels to ${lengthInWords(store.getState().level, picked.y, 2)}.`);
      return undefined;
    },
  };
}
