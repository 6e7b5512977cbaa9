// One description of a command gives its key, its button, its tooltip, its entry in Ctrl+K, its line in the key guide
// and its hint in the status line.
import type { IconNode } from 'lucide';
import type { Param } from '../common/params';
import type { ForPurposes } from '../common/purpose';
import { suits } from '../terrain/core';
import type { CheckpointRequest } from './checkpoints';
import type { ViewerBundle } from './files/web-page-file';
import type { RunJob, WorkerPool } from './jobs';
import { enterMode, withMode } from './modes';
import { orSayWhy, reportFailure } from './notices';
import { toggleParam } from './params';
import type { State } from './state';
import type { Store } from './store';

/** What the app lends to commands, importers and exporters. */
export interface Context {
  readonly store: Store;
  readonly workers: WorkerPool;
  readonly runJob: RunJob;
  /** Asks for the settings of the exporter with this id, if it has any, and saves its file. */
  readonly download: (exporterId: string) => void;
  readonly chooseFiles: () => void;
  readonly chooseFolder: () => void;
  /** Asks whether `source` may replace the user's edits to `edits`. It is absent where nobody is there to ask. */
  readonly askToReplace?: (source: string, edits: string) => Promise<boolean>;
  readonly keepCheckpoint?: (request: CheckpointRequest) => Promise<void>;
  /** Loads the program that an exported web page runs. */
  readonly loadViewer?: () => Promise<ViewerBundle>;
}

/** A few words in the status line, after the keys. Hints with the same text are shown as one. */
export interface Hint {
  readonly text: string;
  /** Lower ones come first. It is 0 unless given; those that hold everywhere have 100 or more. */
  readonly order?: number;
  /** Where fewer keys than all of them are to be shown, as written on screen. */
  readonly keys?: readonly string[];
  /** It shows only while its keys work. This narrows that further. */
  when?(state: State): boolean;
}

/** What the key guide and the status line need to know of a command or a control. */
export interface Guided extends ForPurposes {
  readonly label: string;
  /** The modes that it belongs to. Without any, it belongs to all. */
  readonly modes?: readonly string[];
  /** Its heading in the key guide, where that is not the label of its first mode, or else "Anywhere". */
  readonly group?: string;
  /** Those of a group that name the same row share a line in the key guide, to keep that on one screen. */
  readonly row?: string;
  readonly hint?: Hint;
}

export interface Command<Lent extends Context = Context> extends Guided {
  /** Such as `flight.copyJass`. */
  readonly id: string;
  /** The tooltip, without the keys, which are added to it. */
  readonly help: string;
  readonly icon?: IconNode;
  /** Where Ctrl+K says that it lives. It is its mechanic's label unless given. */
  readonly place?: string;
  /** Other words by which Ctrl+K finds it, with spaces between. */
  readonly keywords?: string;
  /** The toolbar's menu that lists it. */
  readonly menu?: 'File' | 'Examples';
  /**
   * As on QWERTY: a letter or digit such as KeyF or Digit1, or a `key` such as ? or Enter. `Mod+` asks for Ctrl or Cmd,
   * and then `Shift+` counts too. `resolveKey` finds them on other layouts.
   */
  readonly keys?: readonly string[];
  /** Whether a held key runs it again and again. */
  readonly repeats?: boolean;
  /** Of the commands for a key, the highest wins. It is 1 for a command with modes and otherwise 0, unless given. */
  readonly priority?: number;
  /** The switch that it flips. That parameter's tooltip then names these keys. */
  readonly paramId?: string;
  /** Whether it can run, once in its mode. If not, its button and its entry in Ctrl+K are disabled. */
  when?(state: State): boolean;
  /** Narrows when its keys work, but not its button or its entry in Ctrl+K. */
  keysWhen?(state: State): boolean;
  /** Whether its button is lit. */
  isOn?(state: State): boolean;
  /** Its label now, where that changes. */
  labelIn?(state: State): string;
  /** Its tooltip now, where that changes. */
  helpIn?(state: State): string;
  /** An InputError that it throws, and any rejection, becomes a notice. */
  run(context: Lent): unknown;
}

/** A drag, a click or a held key. A view handles it; this tells the key guide and the status line. */
export interface Control extends Guided {
  /** As written on screen for QWERTY on a PC, such as "Shift drag" or "Shift W". */
  readonly keys: readonly string[];
  /** For one that only repeats, as a hint, what another line of the key guide says. */
  readonly isHintOnly?: boolean;
  /** The codes of the keys that its view reads while they are held. In its modes they run no command. */
  readonly heldKeys?: readonly string[];
}

/** Whether it belongs to the present mode, on a level such as this one. */
export function isInModeOf(guided: Guided, { ui, level }: State): boolean {
  return suits(guided, level) && (guided.modes?.includes(ui.mode) ?? true);
}

/** Whether its button or its entry in Ctrl+K can run it now, by entering its mode first if need be. */
export function canRun<Lent extends Context>(command: Command<Lent>, state: State): boolean {
  if (!suits(command, state.level)) return false;
  const ready = isInModeOf(command, state) ? state : { ...state, ui: withMode(state, command.modes![0]!) };
  return command.when?.(ready) ?? true;
}

export function keysWork<Lent extends Context>(command: Command<Lent>, state: State): boolean {
  return isInModeOf(command, state) && (command.when?.(state) ?? true) && (command.keysWhen?.(state) ?? true);
}

/** Enters the command's mode if another is in use, runs it, and shows a failure as a notice. */
export function runCommand<Lent extends Context>(context: Lent, command: Command<Lent>): void {
  const { store } = context;
  if (!canRun(command, store.getState())) return;
  if (!isInModeOf(command, store.getState())) enterMode(store, command.modes![0]!);
  orSayWhy(store, () => {
    const outcome = command.run(context);
    if (outcome instanceof Promise) reportFailure(store, outcome);
  });
}

/** A command that flips a switch, with the parameter's own label and help. */
export function switchCommand(param: Param<State>, details: Partial<Command>): Command {
  return {
    id: param.id,
    label: param.label,
    help: param.help,
    paramId: param.id,
    purposes: param.purposes,
    isOn: (state) => param.read(state) === true,
    run: ({ store }) => toggleParam(store, param.id),
    ...details,
  };
}
