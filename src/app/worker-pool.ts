// The one pool of workers. A job is cancelled by ending its worker, so each runs one job at a time.
import { proxy, wrap, type Remote } from 'comlink';
import { clamp } from '../common/maths';
import { WorkerError, type Job, type JobOptions, type Stop, type WorkerPool } from '../store';
import type { RunRequest } from './serve-jobs';

/** An idle worker is ended after this long, which gives back the memory of its last job. */
const IDLE_MS = 10_000;

interface PooledWorker {
  readonly worker: Worker;
  readonly run: Remote<RunRequest>;
  /** The first argument of the last job that keeps it. */
  keptArgument?: unknown;
  idleTimer?: ReturnType<typeof setTimeout>;
  /** Fails the job that it is running. */
  fail?: (error: unknown) => void;
}

function causeOf(event: Event): string {
  const { message } = event as Partial<ErrorEvent>;
  return message === undefined
    ? 'its worker did not load. Is Sandtable still being served?'
    : `its worker died (${message}).`;
}

export function createWorkerPool(startWorker: () => Worker, coreCount: number): WorkerPool {
  const idle = new Set<PooledWorker>();
  let keeperCount = 0;

  function end(pooled: PooledWorker): void {
    clearTimeout(pooled.idleTimer);
    idle.delete(pooled);
    pooled.worker.terminate();
  }

  function start(): PooledWorker {
    const worker = startWorker();
    const pooled: PooledWorker = { worker, run: wrap<RunRequest>(worker) };
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      end(pooled);
      pooled.fail?.(new WorkerError(causeOf(event)));
    });
    return pooled;
  }

  /** If it can, one that has kept this argument already. */
  function take(firstArgument: unknown): PooledWorker {
    const candidates = [...idle];
    const pooled = candidates.find(({ keptArgument }) => keptArgument === firstArgument) ?? candidates[0] ?? start();
    clearTimeout(pooled.idleTimer);
    idle.delete(pooled);
    return pooled;
  }

  function rest(pooled: PooledWorker): void {
    // The job's promise holds its result, which an idle worker must not keep alive.
    delete pooled.fail;
    idle.add(pooled);
    pooled.idleTimer = setTimeout(() => (keeperCount > 0 ? rest(pooled) : end(pooled)), IDLE_MS);
  }

  function keepIdleWorkers(): Stop {
    keeperCount++;
    return () => {
      keeperCount--;
    };
  }

  async function run<Args extends unknown[], Result>(
    job: Job<Args, Result>,
    args: Args,
    { signal, onProgress }: JobOptions = {},
  ): Promise<Result> {
    signal?.throwIfAborted();
    const pooled = take(args[0]);
    const omitsFirst = job.keepsFirstArgument === true && pooled.keptArgument === args[0];
    if (job.keepsFirstArgument) pooled.keptArgument = args[0];
    const request = { jobId: job.id, args: omitsFirst ? args.slice(1) : args, omitsFirst };
    const abort = (): void => pooled.fail?.(signal?.reason);
    signal?.addEventListener('abort', abort);
    try {
      const { result } = await new Promise<{ result: unknown }>((resolve, reject) => {
        pooled.fail = reject;
        pooled.run(request, onProgress && proxy(onProgress)).then(resolve, reject);
      });
      rest(pooled);
      return result as Result;
    } catch (error) {
      // It may be stuck in the job, or have run out of memory.
      end(pooled);
      throw error;
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  // One core is left to the page, where there are more than two.
  return { size: clamp(coreCount - 1, 2, 8), run, keepIdleWorkers };
}
