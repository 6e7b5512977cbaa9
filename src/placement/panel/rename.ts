import { MAX_NAME_LENGTH } from '../../common/schema';
import { nameOfThing, selectedOfKind, type Store } from '../../store';
import type { PageCommand } from '../../ui/page';
import { ask } from '../../ui/question';
import { hasThingTool, PLACE_MODE, PROP, renameProp } from '../model';

/** For the one prop that is selected. */
export async function askForName(store: Store): Promise<void> {
  const selected = selectedOfKind(store.getState(), PROP);
  if (!selected) return;
  const value = nameOfThing(store.getState().level, selected);
  const name = await ask({
    title: 'Rename the prop',
    text: 'The list and exports show this name.',
    confirm: 'Rename',
    field: { label: 'Name', value, maxLength: MAX_NAME_LENGTH },
  });
  // A job may have changed the level while the dialog was open.
  const stillSelected = selectedOfKind(store.getState(), PROP);
  if (name !== undefined && name !== value && stillSelected) renameProp(store, stillSelected, name);
}

export const RENAME: PageCommand = {
  id: 'selection.rename',
  label: 'Rename',
  help: 'Give the selected prop a name',
  place: PLACE_MODE.label,
  modes: [PLACE_MODE.id],
  keys: ['F2'],
  row: 'flags',
  when: (state) => hasThingTool(state.ui) && selectedOfKind(state, PROP) !== undefined,
  run: ({ store }) => askForName(store),
};
