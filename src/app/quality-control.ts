// Feeds the frame loop's timings to the controller of automatic quality, and puts its choice in the store.
import { afterFrame, startController, type FrameTime } from '../render/automatic-quality';
import { updateUi, type Store } from '../store';

export interface QualityControl {
  /** Call for each of the display's frames in which the GPU was free. */
  record(nowMs: number, kind: FrameTime['kind']): void;
  /** Whether the next frames should be left undrawn, to time the display alone. */
  isPausing(): boolean;
}

/** For software WebGL. The step above Low costs it ten times as much, so trying that would only freeze the page. */
export const FIXED_QUALITY: QualityControl = { record: () => undefined, isPausing: () => false };

export function createQualityControl(store: Store): QualityControl {
  let screenPixelRatio = devicePixelRatio;
  let controller = startController(screenPixelRatio);
  let last: { nowMs: number; kind: FrameTime['kind'] } | undefined;
  const isAutomatic = (): boolean => store.getState().ui.quality === 'auto';
  document.addEventListener('visibilitychange', () => (last = undefined));

  return {
    isPausing: () => isAutomatic() && controller.pause !== null,
    record(nowMs, kind) {
      const before = last;
      last = isAutomatic() ? { nowMs, kind } : undefined;
      // Only two frames of a kind in a row give a frame time. Otherwise the GPU had a rest, or was catching up.
      if (!last || before?.kind !== kind) return;
      if (screenPixelRatio !== devicePixelRatio) {
        screenPixelRatio = devicePixelRatio;
        controller = startController(screenPixelRatio);
      }
      controller = afterFrame(controller, { kind, milliseconds: nowMs - before.nowMs });
      updateUi(store, { automaticStep: controller.steps[controller.index]! });
    },
  };
}
