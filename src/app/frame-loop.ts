import { haveSameItems } from '../common/memo';
import type { Picture, Stage } from '../render/stage';
import { advanceClock, modeOf, type State, type Store } from '../store';

/** So that a stall does not throw the camera across the level. */
const MAX_INPUT_SECONDS = 0.1;

/** Whether the user is moving the whole picture, when a quick frame is worth more than a sharp one. */
function isMovingSince(before: State, state: State): boolean {
  const isMovedByMode = modeOf(state).isMoving?.(before, state) ?? false;
  return isMovedByMode || state.ui.camera !== before.ui.camera || state.level.terrain !== before.level.terrain;
}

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
  takeInput: (nowMs: number, elapsedSeconds: number) => void,
): () => void {
  let drawn = store.getState();
  let needsRedraw = false;
  let wasMoving = false;
  let lastMs: number | undefined;

  function draw(isRough = false, isDemanded = false): void {
    drawn = store.getState();
    needsRedraw = !stage.draw(picture, isRough, isDemanded) || isRough;
  }

  function onFrame(nowMs: number): void {
    requestAnimationFrame(onFrame);
    const elapsedSeconds = (nowMs - (lastMs ?? nowMs)) / 1000;
    lastMs = nowMs;
    takeInput(nowMs, Math.min(elapsedSeconds, MAX_INPUT_SECONDS));
    advanceClock(store, elapsedSeconds);
    if ((looksLike(drawn, store.getState()) && !needsRedraw) || stage.isBusy()) return;
    // A single jump, such as an undo, is drawn sharp at once.
    const isMoving = isMovingSince(drawn, store.getState());
    draw(isMoving && wasMoving);
    wasMoving = isMoving;
  }

  const invalidate = (): boolean => (needsRedraw = true);
  window.addEventListener('resize', invalidate);
  stage.canvas.addEventListener('webglcontextrestored', invalidate);
  draw();
  requestAnimationFrame(onFrame);
  return () => draw(false, true);
}
