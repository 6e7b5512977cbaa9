// Work that takes longer than a blink is a job. The page runs jobs on a pool of workers.
import type { OnProgress } from '../terrain/core';
import { dismissNotice, notify, reportProgress } from './notices';
import type { Registry } from './registry';
import type { Stop, Store } from './store';

/** Quicker work than this shows no progress. */
const BLINK_MS = 300;

export interface JobContext {
  readonly registry: Registry;
  readonly onProgress: OnProgress;
}

/** A mechanic lists its jobs, so that workers can find them by id. Arguments and results are copied both ways. */
export interface Job<Args extends unknown[], Result> {
  readonly id: string;
  run(context: JobContext, ...args: Args): Result | Promise<Result>;
  /** Whether a worker keeps its copy of the first argument, so that many runs share what is cached about it. */
  readonly keepsFirstArgument?: boolean;
  /** Buffers of the result that can be handed over instead of being copied. */
  transfers?(result: Result): ArrayBufferLike[];
}

export type AnyJob = Job<unknown[], unknown>;

export function defineJob<Args extends unknown[], Result>(job: Job<Args, Result>): Job<Args, Result> {
  return job;
}

export interface JobOptions {
  /** Aborting ends the worker, and rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: OnProgress;
}

/** A worker did not load, or died. The message ends a sentence such as "Eroding failed: …". */
export class WorkerError extends Error {}

export interface WorkerPool {
  /** How many jobs are worth running at once. Whoever has many keeps to this. */
  readonly size: number;
  /** Starts at once, on an idle worker or a new one, so that a long job never holds up another. It shows nothing. */
  run<Args extends unknown[], Result>(job: Job<Args, Result>, args: Args, options?: JobOptions): Promise<Result>;
  /** Keeps idle workers from being ended, while the next job must not wait for one to start. */
  keepIdleWorkers(): Stop;
}

/** Runs jobs on the calling thread: for the command line, for tests, and for saving when workers fail. */
export function inlineWorkers(registry: Registry): WorkerPool {
  return {
    size: 1,
    run: async (job, args, { onProgress = () => undefined } = {}) => await job.run({ registry, onProgress }, ...args),
    keepIdleWorkers: () => () => undefined,
  };
}

function explained(error: unknown, activity: string): unknown {
  if (error instanceof WorkerError)
    return new WorkerError(`${activity} failed: ${error.message} The level is as it was, and Save still works.`);
  // Running out of memory is a RangeError, whose own message names no file.
  if (error instanceof Error && error.name === 'RangeError') return new Error(`${activity} failed: ${error.message}.`);
  return error;
}

/**
 * Shows the activity with progress and Cancel for as long as the work takes. Rejects with an AbortError if that is
 * pressed, or with the reason of `outerSignal`. The signal that the work gets aborts then, and also when it fails.
 */
export async function whileBusy<Result>(
  store: Store,
  activity: string,
  work: (options: Required<JobOptions>) => Promise<Result>,
  outerSignal?: AbortSignal,
): Promise<Result> {
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = (): void => controller.abort(new DOMException(`${activity} was cancelled.`, 'AbortError'));
  let noticeId = 0;
  const timer = setTimeout(() => {
    noticeId = notify(store, 'busy', `${activity}…`, { label: 'Cancel', run: cancel });
  }, BLINK_MS);
  function onProgress(share: number): void {
    if (noticeId) reportProgress(store, noticeId, share);
  }
  outerSignal?.addEventListener('abort', () => controller.abort(outerSignal.reason), { signal });
  try {
    return await new Promise<Result>((resolve, reject) => {
      signal.addEventListener('abort', () => reject(signal.reason as Error));
      work({ signal, onProgress }).then(resolve, reject);
    });
  } catch (error) {
    throw explained(error, activity);
  } finally {
    cancel();
    clearTimeout(timer);
    dismissNotice(store, noticeId);
  }
}

/** Runs one job, and shows `activity` with progress and Cancel meanwhile. */
export type RunJob = <Args extends unknown[], Result>(
  activity: string,
  job: Job<Args, Result>,
  args: NoInfer<Args>,
  signal?: AbortSignal,
) => Promise<Result>;

export function jobRunner(store: Store, workers: WorkerPool): RunJob {
  return (activity, job, args, signal) =>
    whileBusy(store, activity, (options) => workers.run(job, args, options), signal);
}

/** Shares many runs of one job among the workers, and gives their results in order. */
export async function runSpread<Args extends unknown[], Result>(
  workers: WorkerPool,
  job: Job<Args, Result>,
  runs: readonly NoInfer<Args>[],
  { signal, onProgress }: Required<JobOptions>,
): Promise<Result[]> {
  const results = new Array<Result>(runs.length);
  const remaining = runs.entries();
  let doneCount = 0;
  async function takeRuns(): Promise<void> {
    for (const [index, args] of remaining) {
      results[index] = await workers.run(job, args, { signal });
      doneCount++;
      onProgress(doneCount / runs.length);
    }
  }
  await Promise.all(Array.from({ length: workers.size }, takeRuns));
  return results;
}
