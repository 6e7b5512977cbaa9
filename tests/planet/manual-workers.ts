/** A pool whose runs end when the test says so. `runs` holds those that are under way, oldest first. */
export function manualWorkers(size) {
  const workers = {
    size,
    runs: [],
    mostAtOnce: 0,
    abortedCount: 0,
    run: (job, args, { signal } = {}) =>
      new Promise((resolve, reject) => {
        const ending = (settle) => (outcome) => {
          workers.runs = workers.runs.filter((other) => other !== run);
          settle(outcome);
        };
        const run = { job, args, finish: ending(resolve), fail: ending(reject) };
        workers.runs.push(run);
        workers.mostAtOnce = Math.max(workers.mostAtOnce, workers.runs.length);
        signal?.addEventListener('abort', () => {
          if (!workers.runs.includes(run)) return;
          workers.abortedCount++;
          run.fail(signal.reason);
        });
      }),
  };
  return workers;
}
