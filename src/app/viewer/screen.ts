// The reader's screen: the level's name, the bar of things to do, and the page's help.
import { CircleHelp, Download, Maximize, X } from 'lucide';
import type { Command, Store } from '../../store';
import { button, byId, element } from '../../ui/dom';
import type { Tip, ViewerParts } from '../../ui/viewer';
import { createDock } from './dock';
import { createHint, tipColumns } from './tips';

const ABOUT =
  'This level was made in Sandtable, a level sandbox for the browser. All of it is in this one file, which sends nothing anywhere. What you try here is not kept. To work on the level, download it and open it in Sandtable.';

function showHelp(store: Store, tips: readonly Tip[]): void {
  const state = store.getState();
  const close = button({ label: 'Close', icon: X, isIconOnly: true, run: () => dialog.close() });
  const licences = Object.assign(element('pre', '', byId('licences').textContent), { tabIndex: 0 });
  const dialog = element(
    'dialog',
    '',
    element(
      'div',
      'help',
      element('header', '', element('h2', '', state.level.name), close),
      element('p', 'muted', ABOUT),
      element('div', 'columns', ...tipColumns(state, tips)),
      element('details', '', element('summary', '', 'Licences of the viewer'), licences),
    ),
  );
  dialog.ariaLabel = 'Help';
  dialog.addEventListener('click', ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener('close', () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}

function toggleFullScreen(): void {
  const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  // The browser may refuse, and the page is then as it was.
  change.catch(() => undefined);
}

/** Returns the commands of its keys. */
export function showScreen(store: Store, offers: readonly ViewerParts[], download: () => void): Command[] {
  const save = {
    label: 'Download level',
    help: 'Save the level as it was sent, to open in Sandtable',
    icon: Download,
    run: download,
  };
  const { name } = store.getState().level;
  const tips = offers.flatMap((offer) => offer.tips ?? []);
  const title = element(
    'div',
    'title',
    Object.assign(element('h1', '', name), { title: name }),
    element('p', '', 'A Sandtable level'),
  );
  const actions = element(
    'div',
    'actions',
    button(save),
    Object.assign(button({ label: 'Full screen', icon: Maximize, isIconOnly: true, run: toggleFullScreen }), {
      hidden: !document.fullscreenEnabled,
    }),
    button({ label: 'Help', icon: CircleHelp, isIconOnly: true, run: () => showHelp(store, tips) }),
  );
  const readouts = element('div', 'readouts', ...offers.flatMap(({ readout }) => readout ?? []), byId('notices'));
  const { bar, sheets, closeCommand } = createDock(
    store,
    offers.flatMap(({ dock = [] }) => dock),
  );
  byId('splash').before(
    element('div', 'top', title, readouts, actions),
    element('div', 'bottom', bar, ...sheets, createHint(store, tips)),
  );
  // The browser's own Save would store the page as it is now, which is without its level.
  return [closeCommand, { ...save, id: 'viewer.download', keys: ['Mod+KeyS'] }];
}
