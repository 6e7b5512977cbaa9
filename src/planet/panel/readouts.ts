// Keeps what the panels show of the planet up to date, by jobs that run one at a time.
import { messageOf } from '../../common/errors';
import { haveSameItems } from '../../common/memo';
import { WorkerError, type Context, type Job, type State } from '../../store';

/** Readouts wait this long after a change, which leaves the cores to the globe's first picture. */
const SETTLE_MS = 400;

export interface Readout<Args extends unknown[], Result> {
  readonly job: Job<Args, Result>;
  /** The job runs again when any of them changes. Undefined while the readout is not on the screen. */
  readonly argumentsIn: (state: State) => [...NoInfer<Args>] | undefined;
  readonly show: (result: Result, args: Args) => void;
  readonly showFault: (message: string) => void;
}

export interface Readouts {
  /** Changes that come while its job is running make one more run, not one each. */
  add<Args extends unknown[], Result>(readout: Readout<Args, Result>): void;
}

function faultInWords(error: unknown): string {
  return error instanceof WorkerError ? 'Its worker stopped. Is Sandtable still being served?' : messageOf(error);
}

export function createReadouts({ store, workers }: Pick<Context, 'store' | 'workers'>): Readouts {
  let queue = Promise.resolve();

  function add<Args extends unknown[], Result>({ job, argumentsIn, show, showFault }: Readout<Args, Result>): void {
    let isRefreshing = false;
    let isStale = false;

    async function runOnce(): Promise<void> {
      isStale = false;
      const args = argumentsIn(store.getState());
      if (!args) return;
      try {
        show(await workers.run(job, args), args);
      } catch (error) {
        showFault(faultInWords(error));
      }
    }

    async function refresh(): Promise<void> {
      isStale = true;
      if (isRefreshing) return;
      isRefreshing = true;
      while (isStale as boolean) {
        await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
        queue = queue.then(runOnce);
        await queue;
      }
      isRefreshing = false;
    }

    store.subscribe(
      (state): readonly unknown[] => argumentsIn(state) ?? [],
      () => void refresh(),
      { fireImmediately: true, equalityFn: haveSameItems },
    );
  }
  return { add };
}
