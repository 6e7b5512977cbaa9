// The named undo steps, as a list in which a click goes back or forward to any of them.
import { X } from 'lucide';
import { goToStep, watch, type History } from '../store';
import { commandButton } from './command-button';
import { button, element } from './dom';
import type { PageContext } from './page';

/** It stays open, and does not dim the level, so that steps can be compared. */
export function showHistoryList(context: PageContext): void {
  const { store } = context;
  const list = element('ol');
  const close = button({ label: 'Close', icon: X, isIconOnly: true, run: () => dialog.close() });
  const checkpoint = commandButton(context, 'file.checkpoint');
  checkpoint.addEventListener('click', () => dialog.close(), { capture: true });
  const header = element('header', '', element('h2', '', 'History'), close);
  const dialog = element('dialog', 'history-list', header, list, element('footer', '', checkpoint));
  dialog.ariaLabel = 'History';
  dialog.setAttribute('closedby', 'any');

  function show({ earlier, later }: History): void {
    const names = ['The start', ...[...earlier, ...later.toReversed()].map(({ name }) => name)];
    const steps = names.map((label, stepCount) => {
      const help = stepCount === 0 ? 'Go back to before all of these steps' : 'Go to just after this step';
      const step = button({ label, help, run: () => goToStep(store, stepCount) });
      step.classList.toggle('undone', stepCount > earlier.length);
      if (stepCount === earlier.length) step.ariaCurrent = 'step';
      return step;
    });
    list.replaceChildren(...steps.toReversed().map((step) => element('li', '', step)));
    steps[earlier.length]!.focus();
  }

  list.addEventListener('keydown', (event) => {
    const direction = Number(event.key === 'ArrowUp') - Number(event.key === 'ArrowDown');
    if (direction === 0) return;
    event.preventDefault();
    goToStep(store, store.getState().history.earlier.length + direction);
  });
  document.body.appendChild(dialog).showModal();
  const stop = watch(store, ({ history }) => history, show);
  dialog.addEventListener('close', () => {
    stop();
    dialog.remove();
  });
}
