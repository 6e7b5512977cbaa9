// The first frame does without the rest of the app. That loads at the first sign of a user, and these wait for it.
import type { RunJob, State } from '../store';
import { onFirstUse } from '../ui/on-first-use';
import { reportFailure } from '../ui/notices';
import { acceptDrops } from './drops';
import type { Files } from './files';
import type { Opening, Rest } from './rest';

const SIGNS_OF_A_USER = ['pointermove', 'pointerdown', 'keydown', 'focusin', 'dragenter'];

export function loadRestOnUse(opening: Opening): Rest {
  const { store } = opening;
  let loaded: Rest | undefined;
  const { mode, atmosphere } = store.getState().ui;
  // A program may be the user, and it only changes the store.
  const isWanted = ({ history, ui }: State): boolean =>
    history.earlier.length > 0 || ui.mode !== mode || ui.atmosphere !== atmosphere || ui.showsProfile;
  const load = onFirstUse(
    store,
    'The rest of Sandtable',
    isWanted,
    async () => (loaded = (await import('./rest')).addRest(opening)),
  );
  for (const type of SIGNS_OF_A_USER) window.addEventListener(type, () => void load(), { capture: true, once: true });

  async function rest(): Promise<Rest> {
    await load();
    if (!loaded) throw new Error('That needs the part of Sandtable that did not load.');
    return loaded;
  }
  /** At once where it can be, so that the keys typed next reach what it opens. */
  const act = (use: (own: Rest) => void): void => (loaded ? use(loaded) : reportFailure(store, rest().then(use)));
  const runJob: RunJob = (...values) => rest().then((own) => own.runJob(...values));
  const files: Files = {
    open: async (given) => (await rest()).files.open(given),
    openGiven: async (given) => (await rest()).files.openGiven(given),
    drop: (dropped) => act((own) => own.files.drop(dropped)),
    export: async (format) => (await rest()).files.export(format),
    choose: () => act((own) => own.files.choose()),
    chooseFolder: () => act((own) => own.files.chooseFolder()),
    download: (format) => act((own) => own.files.download(format)),
  };
  acceptDrops(files.drop);
  return {
    runJob,
    files,
    showPalette: () => act((own) => own.showPalette()),
    showKeys: () => act((own) => own.showKeys()),
  };
}
