import { haveSameItems } from '../common/memo';
import type { Stage, View } from '../render/stage';
import { advanceClock, type State, type Store } from '../store';

/** So that a stall does not throw the camera across the level. */
const MAX_INPUT_SECONDS = 0.1;

/** Whether the user is moving the whole picture, when a quick frame is worth more than a sharp one. */
function isMovingSince(before: State, { level, ui, sim }: State): boolean {
  const { motion, rider } = sim.mount.ride;
  const isUnderWay = rider.phase === 'onFoot' ? rider.metersPerSecond > 0 : motion.speedCmPerSecond !== 0;
  const isRiding = ui.mode === 'ride' && !ui.isPaused && (isUnderWay || ui.ride.look !== before.ui.ride.look);
  const isFlying = ui.camera !== before.ui.camera || ui.globe.camera !== before.ui.globe.camera;
  const isMorphing = ui.mode === 'planet' && level.world.planet !== before.level.world.planet;
  return isRiding || isFlying || isMorphing || level.terrain !== before.level.terrain;
}

/** Notices are not in the picture, and a frame for each step of a progress bar would hold up the work. */
function looksLike(drawn: State, state: State): boolean {
  const shown = ({ level, simRevision, sim, ui }: State): unknown[] => [
    level,
    sim,
    simRevision,
    ...Object.values({ ...ui, notices: null }),
  ];
  return state === drawn || haveSameItems(shown(drawn), shown(state));
}

/** Input, then the clock, then the views. Returns what draws at once. */
export function startFrameLoop(
  store: Store,
  stage: Stage,
  views: readonly View[],
  takeInput: (nowMs: number, elapsedSeconds: number) => void,
): () => void {
  let drawn = store.getState();
  let needsRedraw = false;
  let wasMoving = false;
  let lastMs: number | undefined;

  function draw(isRough = false, isDemanded = false): void {
    drawn = store.getState();
    needsRedraw = !stage.draw(views, isRough, isDemanded) || isRough;
  }

  function onFrame(nowMs: number): void {
    requestAnimationFrame(onFrame);
    const elapsedSeconds = (nowMs - (lastMs ?? nowMs)) / 1000;
    lastMs = nowMs;
    takeInput(nowMs, Math.min(elapsedSeconds, MAX_INPUT_SECONDS));
    if (store.getState().ui.mode === 'planet') stage.standIn?.takeInput?.(Math.min(elapsedSeconds, MAX_INPUT_SECONDS));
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
