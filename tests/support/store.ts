import { MECHANICS } from '../../src/mechanics';
import {
  createRegistry,
  createSandtableStore,
  givenFile,
  inlineWorkers,
  jobRunner,
  openFiles,
  openingLevel,
} from '../../src/store';

export const REGISTRY = createRegistry(MECHANICS);

export const openStore = (level = openingLevel(REGISTRY)) => createSandtableStore(REGISTRY, level);

/** What the app lends to commands, importers and exporters, with jobs that run on the spot. */
export function contextOf(store) {
  const workers = inlineWorkers(store.getState().registry);
  return { store, workers, runJob: jobRunner(store, workers) };
}

/** A file as the page gets it. Its name may be a path in a folder. */
export const given = ({ name, bytes }) => givenFile(name, bytes.length, async () => new Blob([bytes]));

export const openInto = (store, ...files) => openFiles(contextOf(store), files.map(given));

export const noticesIn = (store) => store.getState().ui.notices.map(({ text }) => text);

export const kindOf = (id) => REGISTRY.things.find((kind) => kind.id === id);
