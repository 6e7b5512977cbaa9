import { clamp } from '../../../common/maths';
import { ROUGH_TEXELS, type Planet, type Wish } from '../../core';
import type { Answer, Order } from './worker';

export interface Pool {
  hasRoom(): boolean;
  /** Never rejects: a failure is an answer too. */
  build(planet: Planet, wish: Wish): Promise<Answer>;
}

interface Job {
  readonly planet: Planet;
  readonly wish: Wish;
  readonly answer: (answer: Answer) => void;
  tries: number;
}

/** Rough tiles are quick, so one more job waits behind them. Behind a fine tile it might be stale when its turn came. */
const loadOf = (jobs: readonly Job[]): number =>
  jobs.reduce((sum, { wish }) => sum + (wish.texels <= ROUGH_TEXELS ? 0.5 : 1), 0);

const MAX_TRIES = 3;
/** A worker that is killed sends no event, so its silence has to tell. */
const SILENCE_MS = 30_000;

const startWorker = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

/** A worker with its queue. It starts with its first job, and a new one takes over the jobs if it dies. */
function createBuilder(start: () => Worker): { jobs: readonly Job[]; take(job: Job): void } {
  const jobs: Job[] = [];
  let worker: Worker | undefined;
  let known: Planet | undefined;
  let watchdog: ReturnType<typeof setTimeout> | undefined;

  function watch(): void {
    clearTimeout(watchdog);
    if (jobs.length > 0) watchdog = setTimeout(replace, SILENCE_MS);
  }

  function replace(): void {
    worker?.terminate();
    worker = known = undefined;
    for (const job of jobs.splice(0)) {
      if (job.tries < MAX_TRIES) take(job);
      else job.answer({ fault: 'its workers keep stopping. Is Sandtable still being served?' });
    }
    watch();
  }

  function take(job: Job): void {
    if (!worker) {
      const own = (worker = start());
      own.onerror = (event) => {
        event.preventDefault();
        if (own === worker) replace();
      };
      own.onmessage = ({ data }: MessageEvent<Answer>) => {
        if (own === worker) jobs.shift()?.answer(data);
        watch();
      };
    }
    const { planet, wish } = job;
    worker.postMessage({
      planet: planet === known ? undefined : planet,
      addresses: wish.addresses,
      texels: wish.texels,
    } satisfies Order);
    known = planet;
    job.tries++;
    if (jobs.push(job) === 1) watch();
  }

  return { jobs, take };
}

export function createPool(cores: number, start = startWorker): Pool {
  // One core is left to the page, where there are more than two.
  const builders = Array.from({ length: clamp(cores - 1, 2, 8) }, () => createBuilder(start));
  const idlest = (): (typeof builders)[number] => builders.reduce((a, b) => (loadOf(b.jobs) < loadOf(a.jobs) ? b : a));
  return {
    hasRoom: () => loadOf(idlest().jobs) < 1,
    build: (planet, wish) => new Promise((answer) => idlest().take({ planet, wish, answer, tries: 0 })),
  };
}
