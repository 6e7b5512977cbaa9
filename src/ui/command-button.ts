// Buttons and keys, from the descriptions of commands.
import { canRun, isInModeOf, keysWork, runCommand, watch, type Command, type Context } from '../store';
import { button, element, setText } from './dom';
import { keyNamesOf, watchKeyCaps, withKeys } from './key-names';
import type { KeyBinding } from './key-resolution';
import type { Keyboard } from './keyboard';
import type { PageCommand, PageContext } from './page';
import { showForPurposes } from './panel';

export interface CommandButtonOptions {
  readonly isIconOnly?: boolean;
  /** Leaves out an icon that the command has. */
  readonly isTextOnly?: boolean;
  /** A shorter label, where the button's surroundings say the rest. */
  readonly label?: string;
  /** For its tooltip, where another command's keys do the same. */
  readonly keys?: readonly string[] | undefined;
}

export function commandNamed({ commands }: PageContext, id: string): PageCommand {
  const command = commands.get(id);
  if (!command) throw new Error(`There is no command "${id}".`);
  return command;
}

/** Its label, its tooltip, and whether it is lit or disabled all follow the store. */
export function commandButton(
  context: PageContext,
  commandOrId: PageCommand | string,
  { isIconOnly = false, isTextOnly = false, label, keys }: CommandButtonOptions = {},
): HTMLButtonElement {
  const { store } = context;
  const command = commandNamed(context, typeof commandOrId === 'string' ? commandOrId : commandOrId.id);
  const made = button({
    label: label ?? command.label,
    ...(command.icon && !isTextOnly && { icon: command.icon }),
    isIconOnly,
    run: () => runCommand(context, command),
  });
  made.dataset.command = command.id;
  showForPurposes(store, command, made);

  function showLabel(text: string): void {
    made.ariaLabel = text;
    const span = made.querySelector('span');
    if (span) setText(span, text);
  }
  function showTooltip(): void {
    const state = store.getState();
    made.title = withKeys(
      command.helpIn?.(state) ?? command.help,
      { keys: keys ?? command.keys ?? [] },
      state.ui.keyCaps,
    );
  }
  function showState(): void {
    const state = store.getState();
    if (command.when) made.disabled = !canRun(command, state);
    if (command.isOn) made.ariaPressed = String(command.isOn(state));
  }
  if (command.when) watch(store, (state) => canRun(command, state), showState);
  if (command.isOn) watch(store, (state) => command.isOn!(state), showState);
  if (command.helpIn) watch(store, (state) => command.helpIn!(state), showTooltip);
  if (command.labelIn && label === undefined) watch(store, (state) => command.labelIn!(state), showLabel);
  watchKeyCaps(store, showTooltip);
  return made;
}

/** A command's button, with its key at the right. */
export function menuItem(context: PageContext, command: PageCommand): HTMLElement {
  const item = commandButton(context, command);
  if (!command.keys?.length) return item;
  const cap = item.appendChild(element('kbd'));
  watchKeyCaps(context.store, (caps) => setText(cap, keyNamesOf(command, caps)[0]!));
  return item;
}

type WithCommands<Lent extends Context> = Lent & { readonly commands: ReadonlyMap<string, Command<Lent>> };

/** The keys of every command, and the held keys that keep commands from running. */
export function keyBindingsOf<Lent extends Context>(context: WithCommands<Lent>): KeyBinding[] {
  const { store, commands } = context;
  const ofCommands = [...commands.values()].flatMap((command): KeyBinding | [] => {
    const { keys = [], modes, repeats = false, priority = modes ? 1 : 0 } = command;
    if (keys.length === 0) return [];
    return {
      keys,
      repeats,
      priority,
      isReserved: !modes && keys.some((key) => key.startsWith('Mod+')),
      when: () => keysWork(command, store.getState()),
      run: () => runCommand<Lent>(context, command),
    };
  });
  const ofControls = store.getState().registry.controls.flatMap((control): KeyBinding | [] => {
    if (!control.heldKeys) return [];
    const when = (): boolean => isInModeOf(control, store.getState());
    return { keys: control.heldKeys, priority: Infinity, when, run: () => undefined };
  });
  return [...ofCommands, ...ofControls];
}

export function bindCommandKeys<Lent extends Context>(
  context: WithCommands<Lent> & { readonly keyboard: Keyboard },
): void {
  for (const binding of keyBindingsOf<Lent>(context)) context.keyboard.bind(binding);
}
