// What the panel and the drawer both have.
import { hasScriptedLook, keepLook, notify, showAtmosphereTab, stopScripts, watch, type Store } from '../../store';
import { button } from '../../ui/dom';
import type { Look } from '../core';

export function hexOf({ red, green, blue }: Look): string {
  return `#${[red, green, blue]
    .map((share) =>
      Math.round(255 * share)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
}

export function keepAndStopButtons(store: Store): HTMLButtonElement[] {
  const buttons = [
    button({
      label: 'Keep',
      help: "Stop the scripts, and make the values in effect the level's",
      run: () => keepLook(store),
    }),
    button({
      label: 'Stop',
      help: "Stop the scripts, and bring back the level's values",
      run: () => stopScripts(store),
    }),
  ];
  watch(store, hasScriptedLook, (has) => buttons.forEach((own) => (own.disabled = !has)));
  return buttons;
}

/** A page that is not served securely has no clipboard, so the lines are shown as well. */
export function copyLines(store: Store, lines: readonly string[]): void {
  showAtmosphereTab(store, 'copy');
  void Promise.resolve()
    .then(() => navigator.clipboard.writeText(`${lines.join('\n')}\n`))
    .then(
      () => notify(store, 'info', `Copied ${lines.length} lines of BSL.`),
      () => notify(store, 'warning', 'The browser keeps its clipboard closed. Select the lines below and copy them.'),
    );
}
