import { proxy, wrap } from 'comlink';
import { extensionOf } from '../common/bytes';
import { JOBS, LEVEL_EXTENSION, type RunJob, type Store } from '../store';
import { whileBusy } from '../ui/busy';

type AnyJobs = Record<string, (...args: unknown[]) => Promise<never>>;

/** The worker did not load, or died. */
class WorkerError extends Error {}

/** Each job has a worker of its own, so that Cancel can simply end it. */
function workerRunner(store: Store): RunJob {
  return async (activity, name, args, signal) => {
    let worker: Worker | undefined;
    try {
      return await whileBusy(store, activity, ({ cancel, fail, onProgress }) => {
        signal?.addEventListener('abort', cancel);
        function die(event: Event): void {
          event.preventDefault();
          const cause =
            event instanceof ErrorEvent
              ? `its worker died (${event.message}).`
              : 'its worker did not load. Is Sandtable still being served?';
          fail(new WorkerError(`${activity} failed: ${cause} The level is as it was, and Save still works.`));
        }
        worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' });
        worker.addEventListener('error', die);
        return (wrap(worker) as unknown as AnyJobs)[name]!(proxy(onProgress), ...(args as unknown[]));
      });
    } catch (error) {
      // Running out of memory is a RangeError, whose own message names no file.
      throw error instanceof Error && error.name === 'RangeError'
        ? new Error(`${activity} failed: ${error.message}.`)
        : error;
    } finally {
      worker?.terminate();
    }
  };
}

/** Saving the level must work when workers do not, so then the page does that itself. */
export function createJobRunner(store: Store): RunJob {
  const runInWorker = workerRunner(store);
  return (activity, name, args, signal) =>
    runInWorker(activity, name, args, signal).catch((error: unknown) => {
      const values = args as unknown[];
      const isSave = name === 'write' && extensionOf(values[1] as string) === LEVEL_EXTENSION;
      if (error instanceof WorkerError && isSave)
        return (JOBS as unknown as AnyJobs)[name]!(() => undefined, ...values);
      throw error;
    });
}
