// The commands of the page as a whole: files, examples and help.
import { Bookmark, Camera, CircleHelp, FileUp, FolderUp, History, ImageUpscale, ListOrdered, Search } from 'lucide';
import { MAX_NAME_LENGTH } from '../common/schema';
import {
  byUniqueId,
  notify,
  qualityInEffect,
  showExample,
  showsLevel,
  type Command,
  type Example,
  type Registry,
} from '../store';
import { exportCommands } from '../ui/export-menu';
import { showHistoryList } from '../ui/history-list';
import { ask } from '../ui/question';
import type { Page, PageCommand } from '../ui/page';
import { SAVE_COMMANDS, type SaveContext } from './save-commands';
import type { Screenshots } from './screenshot';
import { askForScreenshot } from './screenshot-dialog';

/** What only the app's own commands need. */
export interface AppContext extends SaveContext {
  readonly showRecent: () => Promise<void>;
  readonly screenshots: () => Screenshots;
  readonly showPalette: () => void;
  readonly showKeyGuide: () => void;
}

const IN_FILE_MENU = { menu: 'File', place: 'File' } as const;

async function keepCheckpointByHand({ store, keepCheckpoint }: AppContext): Promise<void> {
  const typed = await ask({
    title: 'Keep a checkpoint',
    text: 'The level as it is now stays under File, Recent levels, whatever you do to it next.',
    confirm: 'Keep',
    field: { label: 'Name', value: store.getState().level.name, maxLength: MAX_NAME_LENGTH },
  });
  if (typed === undefined) return;
  const { level } = store.getState();
  const name = typed || level.name;
  await keepCheckpoint?.({ name, level, isDisposable: false });
  notify(store, 'info', `Kept the checkpoint "${name}".`);
}

const APP_COMMANDS: readonly Command<AppContext>[] = [
  {
    id: 'file.open',
    label: 'Open…',
    help: 'Open a level, a terrain, or any other file that a mechanic reads',
    keywords: 'import load heightmap',
    icon: FileUp,
    keys: ['Mod+KeyO'],
    row: 'files',
    ...IN_FILE_MENU,
    run: ({ chooseFiles }) => chooseFiles(),
  },
  {
    id: 'file.openFolder',
    label: 'Open folder…',
    help: 'Open the folder of a game, a unit or a level',
    keywords: 'import load directory',
    icon: FolderUp,
    ...IN_FILE_MENU,
    run: ({ chooseFolder }) => chooseFolder(),
  },
  {
    id: 'file.recent',
    label: 'Recent levels…',
    keywords: 'autosave restore recover',
    help: 'The levels and checkpoints that this browser keeps',
    icon: History,
    ...IN_FILE_MENU,
    run: ({ showRecent }) => showRecent(),
  },
  ...SAVE_COMMANDS,
  {
    id: 'file.checkpoint',
    label: 'Keep a checkpoint…',
    keywords: 'snapshot backup version',
    help: 'Keep the level as it is now under a name, to go back to on any later day',
    icon: Bookmark,
    ...IN_FILE_MENU,
    run: keepCheckpointByHand,
  },
  {
    id: 'history.list',
    label: 'History',
    help: 'List the undo steps, and go to any of them',
    icon: ListOrdered,
    place: 'History',
    run: showHistoryList,
  },
  {
    id: 'file.screenshot',
    label: 'Save a screenshot',
    help: 'The 3D view as a PNG, without panels, labels or lines',
    keywords: 'capture render image picture',
    icon: Camera,
    ...IN_FILE_MENU,
    run: ({ screenshots }) => screenshots().save(),
  },
  {
    id: 'file.screenshotAtSize',
    label: 'Save a screenshot at a size…',
    help: 'The level as a PNG of any shape, up to 8K',
    keywords: 'render resolution 4k wallpaper',
    icon: ImageUpscale,
    ...IN_FILE_MENU,
    when: showsLevel,
    run: ({ screenshots, store, deviceQuality }) =>
      askForScreenshot(screenshots(), deviceQuality === 'low' ? qualityInEffect(store.getState().ui, 'low') : 'high'),
  },
  {
    id: 'help.find',
    label: 'Find',
    help: 'Find a command or a parameter',
    keywords: 'search',
    icon: Search,
    place: 'Help',
    keys: ['Mod+KeyK'],
    run: ({ showPalette }) => showPalette(),
  },
  {
    id: 'help.keys',
    label: 'Help',
    help: 'Mouse and keys',
    keywords: 'shortcuts hotkeys keyboard controls',
    icon: CircleHelp,
    place: 'Help',
    keys: ['?'],
    hint: { text: 'keys', order: 100 },
    run: ({ showKeyGuide }) => showKeyGuide(),
  },
];

function exampleCommand(example: Example): PageCommand {
  return {
    id: `example.${example.id}`,
    label: example.label,
    help: 'Your own level stays under Recent levels, and Undo brings it back',
    menu: 'Examples',
    place: 'Examples',
    run({ store, panels }) {
      panels.reset();
      return showExample(store, example);
    },
  };
}

export function allCommands(registry: Registry, pages: readonly Page[]): ReadonlyMap<string, PageCommand> {
  return byUniqueId<PageCommand>('commands', [
    ...registry.commands,
    ...pages.flatMap(({ commands = [] }) => commands),
    ...APP_COMMANDS,
    ...exportCommands(registry),
    ...registry.examples.map(exampleCommand),
  ]);
}
