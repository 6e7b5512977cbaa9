// Takes the move classes from a game as it is opened, or from their file alone.
import { counted } from '../../common/text';
import { notify, showFailure, updateUi, type Importer, type State, type Store } from '../../store';
import { isMoveClassFile, moveClassFileOf, readMoveClasses, type MoveClass } from '../core';
import { openedGameFilesIn } from '../ties';
import { isForSpring, SPRING_MAP_LABEL } from './state';

function offerClasses(store: Store, path: string, classes: readonly MoveClass[]): void {
  updateUi(store, { gameMoveClasses: { source: path.replace(/\/.*/, ''), classes } });
}

export const MOVE_CLASS_IMPORTER: Importer = {
  id: 'moveClasses',
  label: "A Spring game's movedefs.lua or moveinfo.tdf, alone",
  order: 49,
  fileTypes: ['lua', 'tdf'].map((extension) => ({ extension, role: 'part', isText: true })),
  // Among a game's other files it stays with them, and is read from there.
  claim: ({ path }, among) => (among.length === 1 && isMoveClassFile(path) ? 9 : 0),
  async read([file]) {
    const classes = await readMoveClasses(file!);
    return {
      apply: (level) => level,
      show(store) {
        offerClasses(store, file!.path, classes);
        const isShown = isForSpring(store.getState().level);
        if (isShown) updateUi(store, { moveClass: classes[0]!, showsMoves: true });
        const where = isShown ? `Choose one in the ${SPRING_MAP_LABEL} panel.` : 'They show on a level for Spring.';
        notify(store, 'info', `${file!.path} has ${counted(classes.length, 'move class', 'move classes')}. ${where}`);
      },
    };
  },
};

/** A game's definitions are run only once they are wanted, since that loads Lua and may fail. */
export function followOpenedGame(store: Store): void {
  type GameFiles = ReturnType<typeof openedGameFilesIn>;
  let readFiles: GameFiles;

  async function readGame(files: NonNullable<GameFiles>): Promise<void> {
    const file = moveClassFileOf(files);
    if (!file) return;
    const classes = await readMoveClasses(file, files);
    if (files === readFiles) offerClasses(store, file.path, classes);
  }
  const wantedIn = (state: State): GameFiles =>
    isForSpring(state.level) && (state.ui.showsMoves || state.ui.showsFairness) ? openedGameFilesIn(state) : undefined;
  store.subscribe(wantedIn, (files) => {
    if (!files || files === readFiles) return;
    readFiles = files;
    readGame(files).catch((error: unknown) => showFailure(store, error));
  });
}
