// Saving the level, and repeating an export.
import { FileOutput, Repeat, Save, SaveAll } from 'lucide';
import { findExporter, type Command, type Exporter, type State } from '../store';
import type { PageContext } from '../ui/page';
import { canWriteInPlace } from './file-handles';
import type { Files } from './files';

export type SaveContext = PageContext & Pick<Files, 'save' | 'exportAgain'>;

const ONLY_DOWNLOADS = 'This browser lets the page only download files';

/** A name or a number that is being typed belongs in the file. */
function finishTyping(): void {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
}

function repeatedExporter(state: State): Exporter | undefined {
  const { registry, ui } = state;
  const exporter = ui.lastExport ? findExporter(registry, ui.lastExport.exporterId) : undefined;
  return exporter?.isOffered?.(state) === false ? undefined : exporter;
}

function repeatLabel(state: State): string {
  const exporter = repeatedExporter(state);
  if (!exporter) return 'Export again';
  const { fileName } = state.ui.lastExport!;
  return fileName ? `Export again to ${fileName}` : `Export again: ${exporter.label}`;
}

function repeatHelp(state: State): string {
  const exporter = repeatedExporter(state);
  if (!exporter) return 'Repeats the last export of this level, once there is one';
  return `${exporter.label}, with the same settings, to ${state.ui.lastExport!.fileName ?? 'a download'}`;
}

const SAVE_AS_HELP = 'Save the level to a file that you choose. Save then writes to that file';
const EXPORT_TO_FILE_HELP = 'Repeat the last export to a file that you choose. Export again then writes to that file';

export const SAVE_COMMANDS: readonly Command<SaveContext>[] = [
  {
    id: 'file.save',
    label: 'Save',
    help: 'Save the whole level',
    helpIn: ({ ui }) => (ui.levelFileName ? `Save the whole level to ${ui.levelFileName}` : 'Save the whole level'),
    keywords: 'download',
    icon: Save,
    place: 'File',
    keys: ['Mod+KeyS'],
    row: 'files',
    run({ save }) {
      finishTyping();
      return save('usual');
    },
  },
  {
    id: 'file.saveAs',
    label: 'Save as…',
    help: SAVE_AS_HELP,
    helpIn: () => (canWriteInPlace() ? SAVE_AS_HELP : ONLY_DOWNLOADS),
    keywords: 'copy disk in place',
    icon: SaveAll,
    menu: 'File',
    place: 'File',
    keys: ['Mod+Shift+KeyS'],
    row: 'writing',
    when: canWriteInPlace,
    run({ save }) {
      finishTyping();
      return save('picked');
    },
  },
  {
    id: 'file.exportAgain',
    label: 'Export again',
    labelIn: repeatLabel,
    help: 'Repeat the last export, with the same settings and to the same file',
    helpIn: repeatHelp,
    keywords: 'repeat last overwrite',
    icon: Repeat,
    place: 'Export',
    keys: ['Mod+KeyE'],
    row: 'writing',
    when: (state) => repeatedExporter(state) !== undefined,
    run({ exportAgain }) {
      finishTyping();
      return exportAgain('usual');
    },
  },
  {
    id: 'file.exportToFile',
    label: 'Export again to a file…',
    help: EXPORT_TO_FILE_HELP,
    helpIn: () => (canWriteInPlace() ? EXPORT_TO_FILE_HELP : ONLY_DOWNLOADS),
    keywords: 'repeat disk in place',
    icon: FileOutput,
    place: 'Export',
    when: (state) => canWriteInPlace() && repeatedExporter(state) !== undefined,
    run: ({ exportAgain }) => exportAgain('picked'),
  },
];
