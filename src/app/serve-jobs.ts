// The worker's side of the pool.
import { expose, transfer, type Endpoint } from 'comlink';
import { createRegistry, type Mechanic } from '../store';
import type { OnProgress } from '../terrain/core';

export interface JobRequest {
  readonly jobId: string;
  readonly args: readonly unknown[];
  /** Whether `args` leaves out the first argument, because this worker has kept it. */
  readonly omitsFirst: boolean;
}

/** The result is wrapped, since only an object can be marked as having buffers to hand over. */
export type RunRequest = (request: JobRequest, onProgress?: OnProgress) => Promise<{ result: unknown }>;

/** Without an `endpoint`, it listens to the worker that it runs in. */
export function serveJobs(mechanics: readonly Mechanic[], endpoint?: Endpoint): void {
  const registry = createRegistry(mechanics);
  let keptArgument: unknown;

  const run: RunRequest = async ({ jobId, args: given, omitsFirst }, onProgress = () => undefined) => {
    const job = registry.jobs.get(jobId);
    if (!job) throw new Error(`No mechanic lists the job "${jobId}".`);
    const args = omitsFirst ? [keptArgument, ...given] : given;
    if (job.keepsFirstArgument) keptArgument = args[0];
    const result = await job.run({ registry, onProgress }, ...args);
    return transfer({ result }, (job.transfers?.(result) ?? []) as Transferable[]);
  };
  expose(run, endpoint);
}
