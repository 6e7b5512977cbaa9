import { afterEach, expect, it, vi } from 'vitest';
import { eraseProgress, showProgress } from '../../src/cli/progress';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

/** What standard error gets from work that reports a quarter at each of these times. */
function shown(stream, ...timesMs) {
  let written = '';
  vi.useFakeTimers({ toFake: ['performance'] });
  vi.stubGlobal('process', { ...process, env: {}, stderr: { ...stream, write: (text) => (written += text) } });
  const onProgress = showProgress('Reading a.asc');
  for (const ms of timesMs) {
    vi.advanceTimersByTime(ms - performance.now());
    onProgress(0.25);
  }
  eraseProgress();
  return written.split('\r\x1b[K').slice(1);
}

const BAR = '██████░░░░░░░░░░░░░░░░░░  25% Reading a.asc';

it('is drawn ten times a second once work is longer than a blink, and erased', () =>
  expect(shown({ isTTY: true }, 100, 300, 350, 400)).toEqual([BAR, BAR, '']));
it('never wraps', () => expect(shown({ isTTY: true, columns: 31 }, 300)).toEqual([BAR.slice(0, 30), '']));
it('is not shown for quick work', () => expect(shown({ isTTY: true }, 299)).toEqual(['']));
it('never reaches a pipe', () => expect(shown({}, 300, 400)).toEqual([]));
