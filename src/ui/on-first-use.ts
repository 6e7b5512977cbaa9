// Parts of the app that are loaded only once they are wanted.
import { messageOf } from '../common/errors';
import { announceChange, notify, type State, type Store } from '../store';

const loads: Promise<void>[] = [];

/** Settles once all that is wanted by now has loaded, with whatever that brings in turn. */
export async function whenPartsLoaded(): Promise<void> {
  for (const load of loads) await load;
}

/** Loads at the first state for which `isWanted` holds, or when what it returns is first called. */
export function onFirstUse(
  store: Store,
  what: string,
  isWanted: (state: State) => boolean,
  load: () => Promise<unknown>,
): () => Promise<void> {
  let loading: Promise<void> | undefined;
  function start(): Promise<void> {
    if (loading) return loading;
    stop();
    loading = load().then(
      () => announceChange(store),
      (error: unknown) => void notify(store, 'error', `${what} did not load. Reload the page. ${messageOf(error)}`),
    );
    loads.push(loading);
    return loading;
  }
  const stop = store.subscribe(isWanted, () => void start());
  if (isWanted(store.getState())) void start();
  return start;
}
