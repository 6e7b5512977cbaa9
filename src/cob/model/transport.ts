// Moving through the take: seeking, stepping and looping.
import { clamp } from '../../common/maths';
import { stepClock, updateUi, type State, type Store } from '../../store';
import { FRAMES_PER_SECOND, lastFrameFor, seekTake, TICKS_PER_FRAME } from '../core';
import { updateBench } from './bench-ui';
import { changeTake, takeOf } from './take';

const DEFAULT_LOOP_FRAMES = 2 * FRAMES_PER_SECOND;

export function presentFrame(state: State): number {
  return takeOf(state)?.sim.frame ?? 0;
}

export function seekBench(store: Store, frame: number): void {
  updateUi(store, { isPaused: true });
  changeTake(store, (take, { level, ui }) =>
    seekTake(take, level.terrain, clamp(frame, 0, lastFrameFor(take.sim.rig)), ui.bench.breakpoints),
  );
}

/** To the next breakpoint of this frame, if there is one, and otherwise one frame on or at full speed. */
export function continueBench(store: Store, how: 'step' | 'play'): void {
  const hitCount = takeOf(store.getState())?.breaks.length ?? 0;
  if (hitCount > 1) changeTake(store, ({ breaks }) => breaks.shift());
  else if (how === 'step') stepClock(store, TICKS_PER_FRAME);
  else updateUi(store, { isPaused: false });
}

/** The other end gives way, so that the loop is never empty. */
export function setLoopEnd(store: Store, end: 'from' | 'to', wantedFrame: number): void {
  const take = takeOf(store.getState());
  if (!take) return;
  const lastFrame = lastFrameFor(take.sim.rig);
  const [from, to] = store.getState().ui.bench.loop ?? [0, 0];
  if (end === 'from') {
    const frame = clamp(wantedFrame, 0, lastFrame - 1);
    updateBench(store, { loop: [frame, to > frame ? to : Math.min(frame + DEFAULT_LOOP_FRAMES, lastFrame)] });
  } else {
    const frame = clamp(wantedFrame, 1, lastFrame);
    updateBench(store, { loop: [from < frame ? from : 0, frame] });
  }
}

/** A new loop covers the frames that have just been played. */
export function toggleLoop(store: Store): void {
  const state = store.getState();
  const to = Math.max(presentFrame(state), DEFAULT_LOOP_FRAMES);
  updateBench(store, { loop: state.ui.bench.loop ? null : [to - DEFAULT_LOOP_FRAMES, to] });
}
