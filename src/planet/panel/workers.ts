// Runs the planet's work off the main thread: large jobs over all cores, and readouts on one worker that drops stale ones.
import { wrap, type Remote } from 'comlink';
import { messageOf } from '../../common/errors';
import { haveSameItems } from '../../common/memo';
import type { State, Store } from '../../store';
import { whileBusy } from '../../ui/busy';
import type { Planet } from '../core';
import type { Tasks } from './worker';

/** Readouts wait this long after a change, which leaves the cores to the globe's first picture. */
const SETTLE_MS = 400;
const MAX_WORKERS = 8;

export type Hand = Remote<Tasks>;

const startWorker = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

export interface Crew {
  readonly hire: () => Hand;
  /** Shares out numbered tasks on one planet, and gives their results in order. */
  readonly spread: <Result>(
    planet: Planet,
    count: number,
    task: (hand: Hand, index: number) => Promise<Result>,
  ) => Promise<Result[]>;
}

/** Shows the activity with progress and Cancel. Rejects with an AbortError if that is pressed, or with the signal's reason. */
export async function withCrew<Result>(
  store: Store,
  activity: string,
  work: (crew: Crew) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const workers: Worker[] = [];
  try {
    return await whileBusy(store, activity, ({ fail, onProgress }) => {
      signal?.addEventListener('abort', () => fail(signal.reason as Error));
      function hire(): Hand {
        const worker = startWorker();
        worker.addEventListener('error', () => fail(new Error(`${activity} failed. Is Sandtable still being served?`)));
        workers.push(worker);
        return wrap<Tasks>(worker);
      }
      const spread: Crew['spread'] = async (planet, count, task) => {
        const results = new Array<Awaited<ReturnType<typeof task>>>(count);
        let next = 0;
        let done = 0;
        const shifts = Array.from({ length: Math.min(navigator.hardwareConcurrency, MAX_WORKERS, count) }, async () => {
          const hand = hire();
          await hand.keep(planet);
          for (let index = next++; index < count; index = next++) {
            results[index] = await task(hand, index);
            onProgress(++done / count);
          }
        });
        await Promise.all(shifts);
        return results;
      };
      return work({ hire, spread });
    });
  } finally {
    for (const worker of workers) worker.terminate();
  }
}

let surveyor: { readonly hand: Hand; readonly death: Promise<never> } | undefined;

/** A worker that dies fails the questions that it has, and the next one gets a new worker. */
function askSurveyor<Answer>(ask: (hand: Hand) => Promise<Answer>): Promise<Answer> {
  if (!surveyor) {
    const worker = startWorker();
    const death = new Promise<never>((_, reject) =>
      worker.addEventListener('error', (event) => {
        event.preventDefault();
        worker.terminate();
        surveyor = undefined;
        reject(new Error('Its worker stopped. Is Sandtable still being served?'));
      }),
    );
    surveyor = { hand: wrap<Tasks>(worker), death };
  }
  return Promise.race([ask(surveyor.hand), surveyor.death]);
}

export interface Question<Answer> {
  /** It is asked again when any of these changes. Nothing is asked while there are none. */
  readonly dependsOn: (state: State) => readonly unknown[];
  readonly ask: (hand: Hand, state: State) => Promise<Answer>;
  readonly show: (answer: Answer) => void;
  readonly showFault: (message: string) => void;
}

/** Keeps an answer up to date. Changes that come while it is being worked out make one more question, not one each. */
export function keepAnswered<Answer>(store: Store, { dependsOn, ask, show, showFault }: Question<Answer>): void {
  let isBusy = false;
  let isStale = false;
  async function refresh(): Promise<void> {
    isStale = true;
    if (isBusy) return;
    for (isBusy = true; isStale;) {
      await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      isStale = false;
      if (dependsOn(store.getState()).length === 0) continue;
      await askSurveyor((hand) => ask(hand, store.getState())).then(show, (error: unknown) =>
        showFault(messageOf(error)),
      );
    }
    isBusy = false;
  }
  store.subscribe(dependsOn, () => void refresh(), {
    fireImmediately: true,
    equalityFn: haveSameItems,
  });
}
