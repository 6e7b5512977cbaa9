// A progress bar on standard error, for a person at a terminal. Pipes and files never see it.

/** Quicker work than this shows no progress. */
const BLINK_MS = 300;
const REDRAW_MS = 100;
const BAR_CELLS = 24;
const ERASE_LINE = '\r\x1b[K';

const isTerminal = (): boolean => process.stderr.isTTY && process.env.TERM !== 'dumb';

/** Returns a function to call, as often as is handy, with the share done from 0 to 1. */
export function showProgress(activity: string): (share: number) => void {
  if (!isTerminal()) return () => undefined;
  let dueMs = performance.now() + BLINK_MS;
  return (share) => {
    if (performance.now() < dueMs) return;
    dueMs = performance.now() + REDRAW_MS;
    const bar = '█'.repeat(Math.floor(share * BAR_CELLS)).padEnd(BAR_CELLS, '░');
    const line = `${bar} ${String(Math.floor(share * 100)).padStart(3)}% ${activity}`;
    // A line that wrapped could not be erased.
    process.stderr.write(ERASE_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
  };
}

/** `print`, `warn` and the end of a command do this. */
export function eraseProgress(): void {
  if (isTerminal()) process.stderr.write(ERASE_LINE);
}

/** For work that prints as it goes. Results that scroll through the terminal show progress themselves. */
export function showPrintingProgress(activity: string): (share: number) => void {
  return process.stdout.isTTY ? () => undefined : showProgress(activity);
}
