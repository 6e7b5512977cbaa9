import { proxy, wrap } from 'comlink';
import { extensionOf } from '../common/bytes';
import { dismissNotice, JOBS, LEVEL_EXTENSION, notify, reportProgress, type RunJob, type Store } from '../store';

/** Quicker work than this shows no progress. */
const BLINK_MS = 300;

type AnyJobs = Record<string, (...args: unknown[]) => Promise<never>>;

/** The worker did not load, or died. */
class WorkerError extends Error {}

/** Each job has a worker of its own, so that Cancel can simply end it. */
function workerRunner(store: Store): RunJob {
  return async (activity, name, args, signal) => {
    let worker: Worker | undefined;
    let [noticeId, timer] = [0, 0];
    try {
      return await new Promise<never>((resolve, reject) => {
        const run = (): void => reject(new DOMException(`${activity} was cancelled.`, 'AbortError'));
        signal?.addEventListener('abort', run);
        timer = window.setTimeout(
          () => (noticeId = notify(store, 'busy', `${activity}…`, { label: 'Cancel', run })),
          BLINK_MS,
        );
        function die(event: Event): void {
          event.preventDefault();
          const cause =
            event instanceof ErrorEvent
              ? `its worker died (${event.message}).`
              : 'its worker did not load. Is Sandtable still being served?';
          reject(new WorkerError(`${activity} failed: ${cause} The level is as it was, and Save still works.`));
        }
        worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' });
        worker.addEventListener('error', die);
        const onProgress = proxy((share: number) => reportProgress(store, noticeId, share));
        (wrap(worker) as unknown as AnyJobs)[name]!(onProgress, ...(args as unknown[])).then(resolve, reject);
      });
    } catch (error) {
      // Running out of memory is a RangeError, whose own message names no file.
      throw error instanceof Error && error.name === 'RangeError'
        ? new Error(`${activity} failed: ${error.message}.`)
        : error;
    } finally {
      clearTimeout(timer);
      dismissNotice(store, noticeId);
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
