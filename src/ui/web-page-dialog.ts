// Says what an exported web page will hand to its readers, and lets the author leave out what it does not need.
import { contentsOf, type FileOptions, type LevelContent, type State } from '../store';
import { button, element } from './dom';

const LEAD =
  'One file that opens in a browser, at the view that you have now. Its readers can look round, ride, race and download the level, so they get all of this:';

function rowOf({ id, label, names, optional }: LevelContent, leftOut: Set<string>): HTMLElement {
  const listed = element('p', 'names', names.join(', '));
  if (!optional) return element('li', '', element('strong', '', label), listed);
  const box = Object.assign(element('input'), { type: 'checkbox', checked: true });
  const effect = Object.assign(element('p', 'effect', `Left out. ${optional.effect}`), { hidden: true });
  box.addEventListener('change', () => {
    effect.hidden = box.checked;
    if (box.checked) leftOut.delete(id);
    else leftOut.add(id);
  });
  const choice = element('label', '', element('strong', '', label), box);
  choice.title = 'The page can do without this. Untick it to keep it to yourself.';
  return element('li', '', choice, listed, effect);
}

/** Undefined if it is cancelled. */
export function askAboutWebPage({ registry, level }: State): Promise<FileOptions | undefined> {
  const title = 'Export a web page';
  const contents = contentsOf(registry, level);
  const leftOut = new Set<string>();
  const list = element('ul', '', ...contents.map((content) => rowOf(content, leftOut)));
  list.tabIndex = 0;
  const note = contents.some(({ optional }) => optional) ? 'Untick what is to stay with you.' : '';
  const confirm = Object.assign(element('button', 'primary', 'Download'), { value: 'confirm', autofocus: true });
  const cancel = button({ label: 'Cancel', run: () => dialog.close() });
  const footer = element('footer', '', element('p', 'muted', note), cancel, confirm);
  const form = element('form', '', element('h2', '', title), element('p', 'muted', LEAD), list, footer);
  form.method = 'dialog';
  const dialog = Object.assign(element('dialog', 'question web-page-dialog', form), { ariaLabel: title });
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'confirm' ? { leftOut: [...leftOut] } : undefined);
    });
  });
}
