import { distanceBetween } from '../../../common/maths';
import { GRAB_PIXELS, type Drag, type Pointer, type PointerTool } from '../../../render/pointer-tools';
import { onSurface } from '../../../render/sketch';
import type { Store } from '../../../store';
import { curveThrough, PATH_KINDS, type PathKind, type DraftPoint, type Terrain } from '../../core';
import { applyDraft, draftIn, showPath, terrainToolInHand } from '../../model';
import { pressureOf } from './pen';

const MIN_WEIGHT = 0.2;

const isPathKind = (tool: string | undefined): tool is PathKind => PATH_KINDS.some((kind) => kind === tool);

/** The place in the list for a new point: within the span under the pointer, or else at the end. */
function slotFor(pointer: Pointer, terrain: Terrain, points: readonly DraftPoint[]): number {
  const curve = curveThrough(points, 2 * terrain.cellMeters);
  const pixels = curve
    .slice(1)
    .map((to, index) => pointer.pixelsTo([curve[index]!, to].map((place) => onSurface(terrain, place))));
  const nearest = pixels.indexOf(Math.min(...pixels));
  if (!(pixels[nearest]! < GRAB_PIXELS)) return points.length;
  const passed = curve.slice(0, nearest + 1);
  return points.findLastIndex((point) => passed.some((step) => distanceBetween(step, point) === 0)) + 1;
}

function dragPoint(store: Store, kind: PathKind, press: Pointer): Drag | undefined {
  const draft = draftIn(store.getState());
  const ground = draft?.before ?? store.getState().level.terrain;
  const before = draft?.points ?? [];
  const grabbed = before.findIndex((point) => press.pixelsTo([onSurface(ground, point)]) < GRAB_PIXELS);
  if (grabbed >= 0 && press.isCommandHeld) {
    showPath(store, kind, before.toSpliced(grabbed, 1));
    return undefined;
  }
  const slot = grabbed >= 0 ? grabbed : slotFor(press, ground, before);
  let maxPressure = MIN_WEIGHT;
  let shown = before[grabbed];
  function update(pointer: Pointer): void {
    const hit = pointer.ground(ground);
    maxPressure = Math.max(maxPressure, pressureOf(store, pointer));
    const point = hit && { x: hit.x, z: hit.z, weight: before[grabbed]?.weight ?? maxPressure };
    if (!point || JSON.stringify(point) === JSON.stringify(shown)) return;
    shown = point;
    showPath(store, kind, before.toSpliced(slot, grabbed >= 0 ? 1 : 0, point));
  }
  if (grabbed < 0) update(press);
  return {
    ground,
    update,
    cancel: () => showPath(store, kind, before),
    end() {
      if (kind === 'ramp' && draftIn(store.getState())?.points.length === 2) applyDraft(store);
    },
  };
}

/** A ramp is applied at its second point. A road or river stays a draft until Enter, or another tool. */
export function createPathTool(store: Store): PointerTool {
  return {
    isInHand: (ui) => isPathKind(terrainToolInHand(ui)),
    press: (pointer) => dragPoint(store, store.getState().ui.tool as PathKind, pointer),
  };
}
