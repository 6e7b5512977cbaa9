// The commands that ask for a name.
import { BookmarkPlus } from 'lucide';
import { MAX_NAME_LENGTH } from '../../common/schema';
import { showsLevel, type State, type Store } from '../../store';
import type { PageCommand } from '../../ui/page';
import { ask } from '../../ui/question';
import { freshBookmarkName } from '../core';
import { addBookmark, renameBookmark, shownBookmarkIndex, VIEWS_LABEL } from '../model';

function askForName(title: string, text: string, confirm: string, value: string): Promise<string | undefined> {
  return ask({ title, text, confirm, field: { label: 'Name', value, maxLength: MAX_NAME_LENGTH } });
}

export async function askToRename(store: Store, index: number): Promise<void> {
  const bookmark = store.getState().level.views.bookmarks[index];
  if (!bookmark) return;
  const name = await askForName('Rename the bookmark', 'Find goes to it by this name.', 'Rename', bookmark.name);
  // A file may have replaced the level while the dialog was open.
  if (name !== undefined) renameBookmark(store, store.getState().level.views.bookmarks.indexOf(bookmark), name);
}

export const ADD_BOOKMARK: PageCommand = {
  id: 'views.add',
  label: 'Add a bookmark…',
  help: 'Keep this camera and its FOV in the level, under a name',
  keywords: 'camera view viewpoint save',
  icon: BookmarkPlus,
  place: VIEWS_LABEL,
  when: showsLevel,
  async run({ store }) {
    const proposed = freshBookmarkName(store.getState().level.views);
    const name = await askForName('Add a bookmark', 'The level keeps this camera and its FOV.', 'Add', proposed);
    if (name !== undefined) addBookmark(store, name);
  },
};

export const RENAME_BOOKMARK: PageCommand = {
  id: 'views.rename',
  label: 'Rename the bookmark…',
  help: 'Rename the bookmark that the view is at',
  keywords: 'camera view',
  place: VIEWS_LABEL,
  when: (state: State) => shownBookmarkIndex(state) >= 0,
  run: ({ store }) => askToRename(store, shownBookmarkIndex(store.getState())),
};
