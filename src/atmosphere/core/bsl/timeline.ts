import { formatDecimal } from '../../../common/text';
import { LOOK_KEYS, type Look } from '../fog';
import { ONI_LOOK } from '../looks';
import type { Problem } from './code';
import { isRunning, MAX_AHEAD_FRAMES, replayRun, tickRun, type Run } from './run';
import type { Machine } from './state';

export interface Timeline {
  readonly firstFrame: number;
  readonly lastFrame: number;
  /** The first frame, and each in which a value changes. */
  readonly changes: readonly { readonly frame: number; readonly look: Look }[];
}

/** The last frame that a timeline may show. For a script that never ends, it jumps ahead each time it is reached. */
export function timelineLimitOf({ machine: { frame }, firstFrame }: Run): number {
  return firstFrame + MAX_AHEAD_FRAMES * (1 + Math.floor((frame - firstFrame) / MAX_AHEAD_FRAMES));
}

/** The latest stretch of a run, with what is still to come. */
export function timelineOf(run: Run, look: Look): Timeline {
  const changes: { frame: number; look: Look }[] = [];
  let last: Machine['overrides'] | undefined;
  const { machine } = replayRun(run, look, timelineLimitOf(run), ({ frame, overrides }) => {
    if (frame < run.firstFrame || overrides === last) return;
    last = overrides;
    changes.push({ frame, look: { ...look, ...overrides } });
  });
  return { firstFrame: Math.min(run.firstFrame, machine.frame), lastFrame: machine.frame, changes };
}

/** The errors and warnings of a run, past or to come. It starts from Oni's defaults, as the command line does. */
export function problemsOfRun(run: Run): Problem[] {
  const { messages } = replayRun(run, ONI_LOOK, timelineLimitOf(run)).machine;
  return messages.flatMap(({ tone, at, text }) =>
    at && (tone === 'error' || tone === 'warning') ? { severity: tone, at, message: text } : [],
  );
}

/** The machine after a run has been played again from the start, up to a frame or its first error. */
export function runUntilError(from: Run, look: Look, frames: number, onProgress: (share: number) => void): Machine {
  const run = replayRun(from, look, 0);
  const { machine } = run;
  while (machine.frame < frames && isRunning(run) && !machine.messages.some(({ tone }) => tone === 'error')) {
    tickRun(run, look);
    onProgress(machine.frame / frames);
  }
  return machine;
}

/** Plays a run on, and gives a line for each frame from 0. */
export function* lookCsv(run: Run, look: Look, frames: number): Generator<string> {
  let last: Machine['overrides'] | undefined;
  let cells = '';
  yield 'frame,fov,far,red,green,blue,start,end\n';
  for (let frame = 0; frame <= frames; frame++) {
    if (frame > 0) tickRun(run, look);
    const { overrides } = run.machine;
    if (overrides !== last) cells = LOOK_KEYS.map((key) => formatDecimal(overrides[key] ?? look[key], 10)).join();
    last = overrides;
    yield `${frame},${cells}\n`;
  }
}
