import { sceneryAt } from '../../src/atmosphere/model';
import { editPart, focusOf } from '../../src/store';

/** Puts scenery where the camera looks, without the page's loaders. `size` is in the file's units. */
export function addScenery(store, files, size) {
  const scenery = sceneryAt(store.getState().level.terrain, focusOf(store.getState()), files, size);
  editPart(store, 'Add scenery', 'atmosphere', (atmosphere) => ({ ...atmosphere, scenery }));
}
