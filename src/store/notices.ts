import { InputError, messageOf } from '../common/errors';
import type { State } from './state';
import { updateUi, type Store } from './store';

export interface Notice {
  readonly id: number;
  readonly tone: 'info' | 'warning' | 'error' | 'busy';
  readonly text: string;
  /** From 0 to 1, for work that can tell. */
  readonly progress?: number;
  readonly action?: { readonly label: string; readonly run: () => void };
}

const MAX_NOTICES = 4;

/** Returns the notice's id. One with the same text is replaced, and one with a button is the last to make room. */
export function notify(store: Store, tone: Notice['tone'], text: string, action?: Notice['action']): number {
  const { notices, noticeCount } = store.getState().ui;
  const notice = { id: noticeCount + 1, tone, text, ...(action && { action }) };
  const others = notices.filter((other) => other.text !== text);
  const oldest = others.find((other) => !other.action) ?? others[0];
  const kept = others.length < MAX_NOTICES ? others : others.filter((other) => other !== oldest);
  updateUi(store, { notices: [...kept, notice], noticeCount: notice.id });
  return notice.id;
}

export function reportProgress(store: Store, id: number, progress: number): void {
  const { notices } = store.getState().ui;
  updateUi(store, { notices: notices.map((notice) => (notice.id === id ? { ...notice, progress } : notice)) });
}

export function dismissNotice(store: Store, id: number): void {
  updateUi(store, { notices: store.getState().ui.notices.filter((notice) => notice.id !== id) });
}

/** A notice with a button does not expire. This dismisses it once what it is about has changed. */
export function dismissOnChange(store: Store, id: number, subjectOf: (state: State) => unknown): void {
  const stop = store.subscribe(subjectOf, () => {
    stop();
    dismissNotice(store, id);
  });
}

/** Those with a button stay, since it may be the only way to cancel a job or to rescue a level. */
export function clearNotices(store: Store): void {
  updateUi(store, { notices: store.getState().ui.notices.filter(({ action }) => action) });
}

/** False if it was refused, which a notice then explains. */
export function orSayWhy(store: Store, act: () => void): boolean {
  try {
    act();
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notify(store, 'warning', error.message);
    return false;
  }
}

/** Being cancelled is no error. */
export function showFailure(store: Store, error: unknown): void {
  notify(store, error instanceof DOMException && error.name === 'AbortError' ? 'info' : 'error', messageOf(error));
}

/** For work that nothing waits on. */
export function reportFailure(store: Store, work: Promise<unknown>): void {
  work.catch((error: unknown) => showFailure(store, error));
}
