import { haveSameItems } from '../common/memo';
import { outlookOf } from '../render/outlook';
import type { Picture, Stage } from '../render/stage';
import { advanceClock, modeOf, type State, type Store } from '../store';
import type { QualityControl } from './quality-control';

/** So that a stall does not throw the camera across the level. */
const MAX_INPUT_SECONDS = 0.1;

/** A sharp frame can take long, so it waits until a drag has really stopped. */
const REST_MS = 200;

/** Notices are not in the picture, and a frame for each step of a progress bar would hold up the work. */
function looksLike(drawn: State, state: State): boolean {
  const shown = ({ level, simRevision, sim, ui }: State): unknown[] => [
    level,
    sim,
    simRevision,
    ...Object.values({ ...ui, notices: null, noticeCount: null }),
  ];
  return state === drawn || haveSameItems(shown(drawn), shown(state));
}

/** Input, then the clock, then the views. Returns what draws at once. */
export function startFrameLoop(
  store: Store,
  stage: Stage,
  picture: Picture,
  quality: QualityControl,
  takeInput: (nowMs: number, elapsedSeconds: number) => void,
): () => void {
  let drawn = store.getState();
  let needsRedraw = false;
  let drawnOutlook = outlookOf(drawn);
  /** When the picture last moved, or the wheel began to move it. */
  let movedMs = -Infinity;
  let wasMoving = false;
  /** Whether a button or a key is down, so that a movement is likely to go on. */
  let isHeld = false;
  let isShownRough = false;
  let seenRevision = drawn.simRevision;
  let lastMs: number | undefined;

  function draw(isRough = false, isDemanded = false): void {
    drawn = store.getState();
    drawnOutlook = outlookOf(drawn);
    isShownRough = isRough;
    needsRedraw = !stage.draw(picture, isRough, isDemanded);
  }

  /** False if there was nothing new to draw. */
  function drawIfChanged(nowMs: number): boolean {
    const state = store.getState();
    const isResting = nowMs - movedMs > REST_MS;
    if (looksLike(drawn, state) && !needsRedraw && !(isShownRough && isResting)) return false;
    const isMoving =
      (modeOf(state).isMoving?.(drawn, state) ?? false) || !haveSameItems(drawnOutlook, outlookOf(state));
    // While the picture moves, a quick frame is worth more than a sharp one. A single jump, such as an undo, is drawn
    // sharp at once.
    draw(isMoving ? wasMoving || isHeld || !isResting : isShownRough && !isResting);
    wasMoving = isMoving;
    if (isMoving) movedMs = nowMs;
    return true;
  }

  function onFrame(nowMs: number): void {
    requestAnimationFrame(onFrame);
    const elapsedSeconds = (nowMs - (lastMs ?? nowMs)) / 1000;
    lastMs = nowMs;
    // Between frames, a rise of the revision may mean that something has loaded.
    if (store.getState().simRevision !== seenRevision) stage.forgetScenery();
    takeInput(nowMs, Math.min(elapsedSeconds, MAX_INPUT_SECONDS));
    advanceClock(store, elapsedSeconds);
    seenRevision = store.getState().simRevision;
    if (stage.isBusy()) return;
    if (quality.isPausing() || !drawIfChanged(nowMs)) quality.record(nowMs, 'idle');
    else quality.record(nowMs, stage.wasTypical() ? 'drawn' : 'disturbed');
  }

  const invalidate = (): boolean => (needsRedraw = true);
  window.addEventListener('resize', invalidate);
  stage.canvas.addEventListener('webglcontextrestored', invalidate);
  for (const type of ['pointerdown', 'pointerup', 'pointercancel', 'keyup'] as const)
    window.addEventListener(type, () => (isHeld = type === 'pointerdown'), { capture: true });
  window.addEventListener('keydown', ({ ctrlKey, metaKey }) => (isHeld = !ctrlKey && !metaKey), { capture: true });
  stage.canvas.addEventListener('wheel', ({ timeStamp }) => (movedMs = timeStamp), { passive: true });
  draw();
  requestAnimationFrame(onFrame);
  return () => draw(false, true);
}
