// Named camera bookmarks, which are saved with the level.
import { SkipForward } from 'lucide';
import { showsLevel, type Command, type GroundChange, type Mechanic, type State } from '../../store';
import { NO_VIEWS, VIEWS_SECTION, viewsOf, type Views } from '../core';
import { goToBookmark, goToNextBookmark, removeBookmark, updateBookmark } from './bookmarks';
import { VIEWS_SCENE } from './scene';

export * from './bookmarks';

export const VIEWS_LABEL = 'Views';

const NEXT_BOOKMARK: Command = {
  id: 'views.next',
  label: 'Next bookmark',
  help: 'Go to the next camera bookmark',
  keywords: 'camera view tour',
  icon: SkipForward,
  when: ({ level }) => level.views.bookmarks.length > 0,
  run: ({ store }) => goToNextBookmark(store),
};

/** Ctrl+K lists each of these for each bookmark. */
const ACTIONS = [
  { id: 'goTo', verb: 'Go to', help: "Take this bookmark's camera and FOV", act: goToBookmark },
  { id: 'update', verb: 'Update the bookmark', help: 'Give it the present camera and FOV', act: updateBookmark },
  { id: 'remove', verb: 'Remove the bookmark', help: 'Undo brings it back', act: removeBookmark },
];

function commandsIn({ level }: State): Command[] {
  return ACTIONS.flatMap(({ id, verb, help, act }) =>
    level.views.bookmarks.map(({ name }, index) => ({
      id: `views.${id}.${index}`,
      label: `${verb} ${name}`,
      help,
      keywords: 'bookmark camera view',
      place: VIEWS_LABEL,
      when: (state) => act !== updateBookmark || showsLevel(state),
      run: ({ store }) => act(store, index),
    })),
  );
}

/** One that a crop leaves outside the level stays, since it may well look in. */
function onNewGround({ bookmarks }: Views, change: GroundChange): Views {
  if (change.kind !== 'moved') return NO_VIEWS;
  return viewsOf(
    bookmarks.map((bookmark) => ({ ...bookmark, camera: { ...bookmark.camera, ...change.mapPlace(bookmark.camera) } })),
  );
}

export const mechanic: Mechanic<Views> = {
  key: 'views',
  label: VIEWS_LABEL,
  section: VIEWS_SECTION,
  initial: () => NO_VIEWS,
  onNewGround,
  contents: ({ views }) => [{ id: 'bookmarks', label: 'Bookmarks', names: views.bookmarks.map(({ name }) => name) }],
  commands: [NEXT_BOOKMARK],
  commandsIn,
  scene: VIEWS_SCENE,
};
