// The editor for the level's scripts, with its bar. CodeMirror loads when it first shows.
import { Download, FilePlus2, FolderOpen, Trash2 } from 'lucide';
import { counted } from '../../../common/text';
import {
  editAtmosphere,
  lookAsScript,
  scriptInEditor,
  updateAtmosphereUi,
  type State,
  type Store,
} from '../../../store';
import { button, chooser, element, menuButton, setText } from '../../../ui/dom';
import { reportFailure } from '../../../ui/notices';
import type { PanelActions } from '../../../ui/panel';
import { errorsIn, problemInWords, programOf, type Problem, type Span } from '../../core';
import type { BslEditor } from './editor';
import type { Pane } from './pane';

function problemsIn({ level }: State): Problem[] {
  const program = programOf(level.atmosphere.scripts);
  return [...new Set([...errorsIn(program), ...program.problems])];
}

export function createScriptsPane(
  store: Store,
  { chooseFolder, download }: PanelActions,
): Pane & { readonly reveal: (at: Span) => void } {
  const holder = element('div', 'editor');
  let loading: Promise<BslEditor> | undefined;
  function withEditor(use: (editor: BslEditor) => void): void {
    loading ??= import('./editor').then(({ createBslEditor }) => createBslEditor(store, holder));
    reportFailure(store, loading.then(use));
  }
  function reveal(at: Span): void {
    updateAtmosphereUi(store, { tab: 'scripts', fileName: at.file });
    withEditor((editor) => requestAnimationFrame(() => editor.reveal(at)));
  }
  function remove(): void {
    const file = scriptInEditor(store.getState());
    const { scripts } = store.getState().level.atmosphere;
    editAtmosphere(store, { scripts: scripts.filter((other) => other !== file) });
  }
  function showProblem(): void {
    const [first] = problemsIn(store.getState());
    if (first) reveal(first.at);
  }

  const files = chooser('Script', (fileName) => updateAtmosphereUi(store, { fileName }));
  const status = button({ label: 'Go to the first problem', run: showProblem });
  const exports = menuButton(
    { label: 'Export scripts', help: 'Untouched lines keep their bytes', icon: Download },
    button({ label: 'This script (.bsl)', run: () => download('bsl') }),
    button({ label: 'All scripts (.zip)', run: () => download('bsl.zip') }),
  );
  const bar = element(
    'div',
    'actions',
    files.root,
    status,
    exports,
    button({ label: 'Remove this script', icon: Trash2, isIconOnly: true, run: remove }),
  );
  const empty = element(
    'div',
    'empty',
    element('p', 'muted', "This level has no scripts yet. Drop an Oni level's folder anywhere, or begin one."),
    element(
      'div',
      'actions',
      button({
        label: "Open a level's folder…",
        help: 'Such as GameDataFolder/IGMD/lab',
        icon: FolderOpen,
        run: chooseFolder,
      }),
      button({
        label: 'Begin a script',
        help: 'A main that sets the present look',
        icon: FilePlus2,
        run: () => editAtmosphere(store, { scripts: [lookAsScript(store.getState())] }),
      }),
    ),
  );

  return {
    root: element('div', 'pane scripts', bar, holder, empty),
    reveal,
    show(state) {
      const file = scriptInEditor(state);
      const problems = problemsIn(state);
      [bar.hidden, holder.hidden, empty.hidden] = [!file, !file, file !== undefined];
      if (!file) return;
      files.show(
        state.level.atmosphere.scripts.map(({ name }) => [name, name]),
        file.name,
      );
      const [first] = problems;
      const text = first
        ? `${problems.length > 1 ? `${counted(problems.length, 'problem')}. ` : ''}${problemInWords(first)}`
        : 'No problems';
      setText(status.querySelector('span')!, text);
      Object.assign(status, { className: `status ${first?.severity ?? ''}`, title: text, disabled: !first });
      withEditor((editor) => editor.show());
    },
  };
}
