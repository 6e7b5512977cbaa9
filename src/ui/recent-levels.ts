// The levels that this browser keeps, as a list and as a dialog.
import { Download, Trash2, X } from 'lucide';
import { messageOf } from '../common/errors';
import { counted, formatDecimal } from '../common/text';
import { button, element, setText } from './dom';

export interface LevelFacts {
  readonly id: string;
  readonly name: string;
  readonly columns: number;
  readonly rows: number;
  readonly byteCount: number;
  readonly changedMs: number;
  /** False while it is just as it was opened or generated. */
  readonly isEdited: boolean;
}

export interface RecentLevel extends LevelFacts {
  readonly picture: ImageData | undefined;
}

type Action = (level: RecentLevel) => Promise<void>;

interface RowActions {
  readonly currentId?: string;
  readonly open?: Action;
  readonly download: Action;
  readonly remove?: Action;
}

function mebibytes(byteCount: number): string {
  return `${formatDecimal(Math.max(byteCount / 2 ** 20, 0.1), byteCount < 10 * 2 ** 20 ? 1 : 0)} MiB`;
}

function timeInWords(timeMs: number): string {
  const then = new Date(timeMs);
  const midnight = (date: Date): number => new Date(date).setHours(0, 0, 0, 0);
  const daysAgo = Math.round((midnight(new Date()) - midnight(then)) / 86_400_000);
  const day = ['Today', 'Yesterday'][daysAgo] ?? then.toLocaleDateString(undefined, { dateStyle: 'medium' });
  return `${day}, ${then.toLocaleTimeString(undefined, { timeStyle: 'short' })}`;
}

function summaryOf(
  { name, columns, rows, byteCount, changedMs, isEdited, picture }: RecentLevel,
  tag?: string,
): Node[] {
  const canvas = Object.assign(element('canvas'), { width: picture?.width ?? 1, height: picture?.height ?? 1 });
  if (picture) canvas.getContext('2d')?.putImageData(picture, 0, 0);
  const tags = [tag, !isEdited && 'Not edited'].flatMap((text) => (text ? [element('small', '', text)] : []));
  const size = `${columns > 0 ? `${columns} × ${rows} vertices, ` : ''}${mebibytes(byteCount)}`;
  return [
    canvas,
    element('span', 'name', element('strong', '', name), ...tags),
    element('span', 'when', timeInWords(changedMs)),
    element('span', 'size', size),
  ];
}

/** It asks first, in the place of the row's buttons. */
function addDeleteButton(tools: HTMLElement, name: string, isOpen: boolean, run: () => void): void {
  const help = isOpen ? 'Open another level first' : `Delete ${name}`;
  const show = (shown: readonly Element[], focused: HTMLElement) => (): void => {
    tools.replaceChildren(...shown);
    focused.focus();
  };
  const bin = button({ label: `Delete ${name}`, help, icon: Trash2, isIconOnly: true, run: () => ask() });
  const keep = button({ label: 'Keep', run: show([...tools.children, bin], bin) });
  const ask = show([Object.assign(button({ label: 'Delete for good', run }), { className: 'danger' }), keep], keep);
  tools.append(Object.assign(bin, { disabled: isOpen }));
}

function rowOf(level: RecentLevel, actions: RowActions, fail: (error: unknown) => void): HTMLElement {
  const { open, download, remove } = actions;
  const { name } = level;
  const isCurrent = level.id === actions.currentId;
  let isBusy = false;
  // A double click must not open it twice.
  const run = (action: Action) => (): void => {
    if (isBusy) return;
    isBusy = true;
    void action(level)
      .catch(fail)
      .finally(() => (isBusy = false));
  };
  const summary =
    open && !isCurrent ? button({ label: `Open ${name}`, isIconOnly: true, run: run(open) }) : element('div');
  summary.className = 'summary';
  summary.append(...summaryOf(level, isCurrent ? 'Open now' : undefined));
  const tools = element(
    'div',
    'tools',
    button({ label: `Download ${name}`, icon: Download, isIconOnly: true, run: run(download) }),
  );
  if (remove) addDeleteButton(tools, name, isCurrent, run(remove));
  return element('li', isCurrent ? 'current' : '', summary, tools);
}

export function recentList(
  levels: readonly RecentLevel[],
  actions: RowActions,
  fail: (error: unknown) => void,
): HTMLElement {
  return element('ul', 'recent-levels', ...levels.map((level) => rowOf(level, actions, fail)));
}

interface Source extends Required<Omit<RowActions, 'currentId'>>, Pick<RowActions, 'currentId'> {
  readonly list: () => Promise<RecentLevel[]>;
}

export async function showRecentDialog(capInWords: string, ofLevels: Source, ofCheckpoints: Source): Promise<void> {
  const body = element('div', 'body');
  const total = element('p');
  const problem = Object.assign(element('p', 'error'), { role: 'alert' });
  const close = button({ label: 'Close', icon: X, isIconOnly: true, run: () => dialog.close() });
  const rule = `They are kept in this browser only. Past ${capInWords}, the oldest that was never edited makes room. One that you edited stays until you delete it, and so does a checkpoint that holds edits.`;
  const dialog = Object.assign(
    element(
      'dialog',
      'recent-dialog',
      element('header', '', element('h2', '', 'Recent levels'), total, close),
      body,
      problem,
      element('footer', '', rule),
    ),
    { ariaLabel: 'Recent levels' },
  );

  function listOf(source: Source, rows: readonly RecentLevel[]): HTMLElement {
    const actions: RowActions = {
      ...source,
      open: (level) => source.open(level).then(() => dialog.close()),
      remove: (level) => source.remove(level).then(fill),
    };
    return recentList(rows, actions, (error) => setText(problem, messageOf(error)));
  }

  async function fill(): Promise<void> {
    const levels = await ofLevels.list();
    const byteCount = levels.reduce((sum, level) => sum + level.byteCount, 0);
    setText(total, levels.length > 0 ? `${counted(levels.length, 'level')}, ${mebibytes(byteCount)}` : '');
    setText(problem, '');
    // The levels must still be listed if the checkpoints cannot be.
    const checkpoints = await ofCheckpoints.list().catch((error: unknown) => {
      setText(problem, `The checkpoints cannot be read. ${messageOf(error)}`);
      return [];
    });
    body.replaceChildren(
      levels.length > 0
        ? listOf(ofLevels, levels)
        : element('p', 'empty', 'None yet. Every level that you open, begin or edit is kept here.'),
      ...(checkpoints.length > 0 ? [element('h3', '', 'Checkpoints'), listOf(ofCheckpoints, checkpoints)] : []),
    );
    if (!dialog.open) document.body.appendChild(dialog).showModal();
    (body.querySelector<HTMLElement>('button.summary') ?? close).focus();
  }
  dialog.addEventListener('close', () => dialog.remove());
  await fill();
}
