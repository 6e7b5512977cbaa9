// Buttons and keys, from the descriptions of commands.
import { canRun, isInModeOf, keysWork, runCommand, watch, type State } from '../store';
import { button, setText } from './dom';
import { withKeys } from './key-names';
import type { PageCommand, PageContext } from './page';

export interface CommandButtonOptions {
  readonly isIconOnly?: boolean;
  /** Leaves out an icon that the command has. */
  readonly isTextOnly?: boolean;
  /** A shorter label, where the button's surroundings say the rest. */
  readonly label?: string;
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
  { isIconOnly = false, isTextOnly = false, label }: CommandButtonOptions = {},
): HTMLButtonElement {
  const { store } = context;
  const command = commandNamed(context, typeof commandOrId === 'string' ? commandOrId : commandOrId.id);
  const made = button({
    label: label ?? command.label,
    help: withKeys(command.help, command),
    ...(command.icon && !isTextOnly && { icon: command.icon }),
    isIconOnly,
    run: () => runCommand(context, command),
  });

  function showLabel(text: string): void {
    made.ariaLabel = text;
    const span = made.querySelector('span');
    if (span) setText(span, text);
  }
  function follow<Value>(select: (state: State) => Value, show: (value: Value) => unknown): void {
    watch(store, select, show);
  }
  if (command.when)
    follow(
      (state) => canRun(command, state),
      (isEnabled) => (made.disabled = !isEnabled),
    );
  if (command.isOn)
    follow(
      (state) => command.isOn!(state),
      (isOn) => (made.ariaPressed = String(isOn)),
    );
  if (command.helpIn)
    follow(
      (state) => command.helpIn!(state),
      (help) => (made.title = withKeys(help, command)),
    );
  if (command.labelIn && label === undefined) follow((state) => command.labelIn!(state), showLabel);
  return made;
}

export function bindCommandKeys(context: PageContext): void {
  const { store, keyboard, commands } = context;
  for (const command of commands.values()) {
    const { keys = [], modes, repeats = false, priority = modes ? 1 : 0 } = command;
    if (keys.length === 0) continue;
    keyboard.bind({
      keys,
      repeats,
      priority,
      isReserved: !modes && keys.some((key) => key.startsWith('Mod+')),
      when: () => keysWork(command, store.getState()),
      run: () => runCommand(context, command),
    });
  }
  for (const control of store.getState().registry.controls) {
    if (!control.heldKeys) continue;
    const when = (): boolean => isInModeOf(control, store.getState());
    keyboard.bind({ keys: control.heldKeys, priority: Infinity, when, run: () => undefined });
  }
}
