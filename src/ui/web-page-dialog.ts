// Says what an exported web page will hand to its readers, and lets the author leave out what it does not need.
import { contentsOf, withoutContents, type FileOptions, type LevelContent, type State } from '../store';
import { button, confirmButton, element, isConfirmed } from './dom';

const LEAD =
  'One file that opens in a browser, at the view that you have now. Its readers can look round, ride, race and download the level, so they get all of this:';

interface Row {
  readonly root: HTMLElement;
  /** `keptIds` may lack more than was left out, since one content can take another with it. */
  show(leftOut: ReadonlySet<string>, keptIds: readonly string[]): void;
}

function rowOf({ id, label, names, optional }: LevelContent, choose: (id: string, isKept: boolean) => void): Row {
  const listed = element('p', 'names', names.join(', '));
  if (!optional) return { root: element('li', '', element('strong', '', label), listed), show: () => undefined };
  const box = Object.assign(element('input'), { type: 'checkbox', checked: true });
  const effect = Object.assign(element('p', 'effect', `Left out. ${optional.effect}`), { hidden: true });
  box.addEventListener('change', () => choose(id, box.checked));
  const choice = element('label', '', element('strong', '', label), box);
  choice.title = 'The page can do without this. Untick it to keep it to yourself.';
  return {
    root: element('li', '', choice, listed, effect),
    show(leftOut, keptIds) {
      box.checked = keptIds.includes(id) && !leftOut.has(id);
      box.disabled = !box.checked && !leftOut.has(id);
      effect.hidden = box.checked;
    },
  };
}

/** Undefined if it is cancelled. */
export async function askAboutWebPage({ registry, level }: State): Promise<FileOptions | undefined> {
  const title = 'Export a web page';
  const contents = contentsOf(registry, level);
  const leftOut = new Set<string>();
  function choose(chosenId: string, isKept: boolean): void {
    if (isKept) leftOut.delete(chosenId);
    else leftOut.add(chosenId);
    const keptIds = contentsOf(registry, withoutContents(registry, level, [...leftOut])).map(({ id }) => id);
    for (const row of rows) row.show(leftOut, keptIds);
  }
  const rows = contents.map((content) => rowOf(content, choose));
  const list = Object.assign(element('ul', '', ...rows.map(({ root }) => root)), { tabIndex: 0 });
  const note = contents.some(({ optional }) => optional) ? 'Untick what is to stay with you.' : '';
  const confirm = Object.assign(confirmButton('Download'), { autofocus: true });
  const cancel = button({ label: 'Cancel', run: () => dialog.close() });
  const footer = element('footer', '', element('p', 'muted', note), cancel, confirm);
  const form = element('form', '', element('h2', '', title), element('p', 'muted', LEAD), list, footer);
  form.method = 'dialog';
  const dialog = Object.assign(element('dialog', 'question web-page-dialog', form), { ariaLabel: title });
  return (await isConfirmed(dialog)) ? { leftOut: [...leftOut] } : undefined;
}
