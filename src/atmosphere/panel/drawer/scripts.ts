// The editor for the level's scripts, with its bar. CodeMirror loads when it first shows.
import { Download } from 'lucide';
import { counted } from '../../../common/text';
import type { State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { chooser, element, menuButton, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { problemInWords, type Problem } from '../../core';
import {
  BEGIN_SCRIPT,
  EXPORT_ALL_SCRIPTS,
  EXPORT_SCRIPT,
  GO_TO_PROBLEM,
  hasScripts,
  isDrawerShown,
  OPEN_LEVEL_FOLDER,
  REMOVE_SCRIPT,
  scriptInEditor,
  scriptProblemsIn,
  updateAtmosphereUi,
  type AtmosphereUi,
} from '../../model';
import type { BslEditor } from './editor';
import type { Pane } from './pane';

function isEditorShown(state: State): boolean {
  return isDrawerShown(state) && state.ui.atmosphere.tab === 'scripts' && hasScripts(state);
}

function describeProblems(problems: readonly Problem[]): string {
  const [first] = problems;
  if (!first) return 'No problems';
  return problems.length > 1
    ? `${counted(problems.length, 'problem')}. ${problemInWords(first)}`
    : problemInWords(first);
}

export function createScriptsPane(context: PageContext): Pane {
  const { store, loader } = context;
  const holder = element('div', 'editor');
  let editor: BslEditor | undefined;
  let revealed: AtmosphereUi['revealRequest'] = null;

  function showEditor({ ui }: State): void {
    if (!editor) return;
    const { revealRequest } = ui.atmosphere;
    editor.show();
    if (revealRequest && revealRequest !== revealed) editor.reveal(revealRequest.at, revealRequest.takesFocus);
    revealed = revealRequest;
  }
  // An editor that is on the screen takes the focus at once, or the keys typed next would be taken as shortcuts.
  store.subscribe(
    ({ ui }) => ui.atmosphere.revealRequest,
    () => holder.offsetParent && showEditor(store.getState()),
  );
  loader.onFirstUse('The script editor', isEditorShown, async () => {
    const { createBslEditor } = await import('./editor');
    editor = createBslEditor(store, holder);
    // By the next frame the card is on the screen, so that the editor can scroll.
    requestAnimationFrame(() => showEditor(store.getState()));
  });

  const files = chooser('Script', (fileName) => updateAtmosphereUi(store, { fileName }));
  const status = commandButton(context, GO_TO_PROBLEM);
  const exports = menuButton(
    { label: 'Export scripts', help: EXPORT_ALL_SCRIPTS.help, icon: Download },
    commandButton(context, EXPORT_SCRIPT, { label: 'This script (.bsl)' }),
    commandButton(context, EXPORT_ALL_SCRIPTS, { label: 'All scripts (.zip)' }),
  );
  const remove = commandButton(context, REMOVE_SCRIPT, { isIconOnly: true });
  const bar = element('div', 'actions', files.root, status, exports, remove);
  const empty = element(
    'div',
    'empty',
    element('p', 'muted', "This level has no scripts yet. Drop an Oni level's folder anywhere, or begin one."),
    element('div', 'actions', commandButton(context, OPEN_LEVEL_FOLDER), commandButton(context, BEGIN_SCRIPT)),
  );

  function showProblems(problems: readonly Problem[]): void {
    const text = describeProblems(problems);
    setText(status.querySelector('span')!, text);
    status.className = `status ${problems[0]?.severity ?? ''}`;
    status.title = text;
  }

  return {
    root: element('div', 'pane scripts', bar, holder, empty),
    show(state) {
      const file = scriptInEditor(state);
      bar.hidden = !file;
      holder.hidden = !file;
      empty.hidden = file !== undefined;
      if (!file) return;
      const options = state.level.atmosphere.scripts.map(({ name }) => [name, name] as const);
      files.show(options, file.name);
      showProblems(scriptProblemsIn(state));
      showEditor(state);
    },
  };
}
