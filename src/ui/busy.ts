import { dismissNotice, notify, reportProgress, type Store } from '../store';

/** Quicker work than this shows no progress. */
const BLINK_MS = 300;

export interface Busy {
  /** Ends the wait with an AbortError, as the Cancel button does. */
  readonly cancel: () => void;
  readonly fail: (error: Error) => void;
  readonly onProgress: (share: number) => void;
}

/** Shows the activity with progress and Cancel for as long as the work takes. */
export async function whileBusy<Result>(
  store: Store,
  activity: string,
  work: (busy: Busy) => Promise<Result>,
): Promise<Result> {
  let noticeId = 0;
  let timer = 0;
  try {
    return await new Promise<Result>((resolve, fail) => {
      const cancel = (): void => fail(new DOMException(`${activity} was cancelled.`, 'AbortError'));
      timer = window.setTimeout(
        () => (noticeId = notify(store, 'busy', `${activity}…`, { label: 'Cancel', run: cancel })),
        BLINK_MS,
      );
      function onProgress(share: number): void {
        if (noticeId) reportProgress(store, noticeId, share);
      }
      work({ cancel, fail, onProgress }).then(resolve, fail);
    });
  } finally {
    clearTimeout(timer);
    dismissNotice(store, noticeId);
  }
}
