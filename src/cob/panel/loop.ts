import { clamp } from '../../common/maths';
import { updateBench, type Store } from '../../store';
import { lastFrameFor } from '../core';

const USUAL_LOOP_FRAMES = 60;

/** The other end gives way, so that the loop is never empty. */
export function setLoopEnd(store: Store, end: 'from' | 'to', wanted: number): void {
  const {
    sim: { take },
    ui,
  } = store.getState();
  if (!take) return;
  const last = lastFrameFor(take.sim.rig);
  const [from, to] = ui.bench.loop ?? [0, 0];
  const frame = clamp(wanted, Number(end === 'to'), last - Number(end === 'from'));
  updateBench(store, {
    loop:
      end === 'from'
        ? [frame, to > frame ? to : Math.min(frame + USUAL_LOOP_FRAMES, last)]
        : [from < frame ? from : 0, frame],
  });
}
