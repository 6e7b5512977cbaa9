import { proxy, wrap } from 'comlink';
import { dismissNotice, notify, reportProgress, type RunJob, type Store } from '../store';

/** Quicker work than this shows no progress. */
const BLINK_MS = 300;

type RemoteJobs = Record<string, (...args: unknown[]) => Promise<never>>;

/** Each job has a worker of its own, so that Cancel can simply end it. */
export function createJobRunner(store: Store): RunJob {
  return async (activity, name, args, signal) => {
    const worker = new Worker(new URL('./job-worker.ts', import.meta.url), { type: 'module' });
    let [noticeId, timer] = [0, 0];
    try {
      return await new Promise<never>((resolve, reject) => {
        const run = (): void => reject(new DOMException(`${activity} was cancelled.`, 'AbortError'));
        signal?.addEventListener('abort', run);
        timer = window.setTimeout(
          () => (noticeId = notify(store, 'busy', `${activity}…`, { label: 'Cancel', run })),
          BLINK_MS,
        );
        worker.addEventListener('error', () =>
          reject(new Error(`${activity} failed. Is Sandtable still being served?`)),
        );
        const onProgress = proxy((share: number) => reportProgress(store, noticeId, share));
        (wrap(worker) as unknown as RemoteJobs)[name]!(onProgress, ...(args as unknown[])).then(resolve, reject);
      });
    } catch (error) {
      // Running out of memory is a RangeError, whose own message names no file.
      throw error instanceof Error && error.name === 'RangeError'
        ? new Error(`${activity} failed: ${error.message}.`)
        : error;
    } finally {
      clearTimeout(timer);
      dismissNotice(store, noticeId);
      worker.terminate();
    }
  };
}
