// The commands that put lines of BSL on the clipboard.
import { ClipboardCopy } from 'lucide';
import { notify, type Store } from '../../store';
import type { PageCommand } from '../../ui/page';
import { lookAsBsl } from '../core';
import { DRAWER_LABEL, hasTransition, lookOf, showAtmosphereTab, transitionLinesOf } from '../model';

/** A page that is not served securely has no clipboard, so the lines are shown as well. */
async function copyLines(store: Store, lines: readonly string[]): Promise<void> {
  showAtmosphereTab(store, 'copy');
  try {
    await navigator.clipboard.writeText(`${lines.join('\n')}\n`);
    notify(store, 'info', `Copied ${lines.length} lines of BSL.`);
  } catch {
    notify(store, 'warning', 'The browser keeps its clipboard closed. Select the lines below and copy them.');
  }
}

export const COPY_LOOK: PageCommand = {
  id: 'atmosphere.copyLook',
  label: 'Copy this look as BSL',
  help: 'Copy the lines that give the present look',
  icon: ClipboardCopy,
  place: DRAWER_LABEL,
  run: ({ store }) => copyLines(store, lookAsBsl(lookOf(store.getState()))),
};

export const COPY_TRANSITION: PageCommand = {
  id: 'atmosphere.copyTransition',
  label: 'Copy transition',
  help: 'Copy the lines that lead from the kept look to the present one',
  icon: ClipboardCopy,
  place: DRAWER_LABEL,
  when: hasTransition,
  run: ({ store }) => copyLines(store, transitionLinesOf(store.getState())),
};
