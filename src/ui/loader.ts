// Loads the heavy leaves of the app, such as editors, plots and the globe, once they are wanted.
import { messageOf } from '../common/errors';
import { dismissNotice, notify, requestRedraw, watch, type State, type Store } from '../store';

export interface Loader {
  /**
   * Loads at the first state for which `isWanted` holds, or when the returned function is first called. A failure
   * is shown, and tried again on request or when it is next wanted. `what` begins a sentence: "The globe".
   */
  onFirstUse(what: string, isWanted: (state: State) => boolean, load: () => Promise<unknown>): () => Promise<void>;
  /** Settles once all that is wanted by now has loaded or failed, with whatever that brings in turn. */
  whenLoaded(): Promise<void>;
}

export function createLoader(store: Store): Loader {
  const pending = new Set<Promise<void>>();

  const onFirstUse: Loader['onFirstUse'] = (what, isWanted, load) => {
    let loading: Promise<void> | undefined;
    let noticeId = 0;

    function onLoaded(): void {
      stopWatching();
      requestRedraw(store);
    }
    function onFailed(error: unknown): void {
      loading = undefined;
      const retry = { label: 'Try again', run: () => void start() };
      noticeId = notify(store, 'error', `${what} did not load. ${messageOf(error)}`, retry);
    }
    function start(): Promise<void> {
      if (loading) return loading;
      const attempt = load()
        .then(onLoaded, onFailed)
        .finally(() => pending.delete(attempt));
      loading = attempt;
      pending.add(attempt);
      if (noticeId) dismissNotice(store, noticeId);
      return attempt;
    }

    const stopWatching = watch(store, isWanted, (wanted) => wanted && void start());
    return start;
  };

  return {
    onFirstUse,
    async whenLoaded() {
      // A set's iterator also visits what is added meanwhile.
      for (const attempt of pending) await attempt;
    },
  };
}
