// The saddles side by side, on the same road.
import { formatFixed } from '../../../common/text';
import type { State, Store } from '../../../store';
import { button, element } from '../../../ui/dom';
import { inSeconds, saddlesOf, withSaddle, type Flag } from '../../core';
import { editTables, MAX_COMPARED_SADDLES, type SaddleResult } from '../../model';

function flagsInWords(flags: readonly Flag[]): string {
  const counts = new Map<string, number>();
  for (const { title } of flags) counts.set(title, (counts.get(title) ?? 0) + 1);
  return [...counts].map(([title, count]) => (count > 1 ? `${title} ×${count}` : title)).join(', ') || 'None';
}

function rowOf(store: Store, result: SaddleResult, bestSeconds: number | null): HTMLElement {
  const { saddle, seconds, topMetersPerSecond, flags } = result;
  const use = button({
    label: saddle,
    help: `Use ${saddle}`,
    run: () => void editTables(store, 'Change Saddle', (tables) => withSaddle(tables, saddle)),
  });
  use.ariaPressed = String(saddle === store.getState().level.mounts.tables.saddle);
  const behind = seconds !== null && bestSeconds !== null && seconds > bestSeconds ? seconds - bestSeconds : null;
  const words = flagsInWords(flags);
  return element(
    'tr',
    '',
    element('td', '', use),
    element('td', 'figure', seconds === null ? 'No finish' : inSeconds(seconds)),
    element('td', 'figure muted', behind === null ? '' : `+${formatFixed(behind, 2)}`),
    element('td', 'figure', `${formatFixed(topMetersPerSecond, 1)} m/s`),
    Object.assign(element('td', 'flags', words), { title: words }),
  );
}

function tableOf(store: Store, { level, ui }: State): HTMLElement {
  const ranked = ui.roadTest.saddleResults.toSorted(
    (one, other) => (one.seconds ?? Infinity) - (other.seconds ?? Infinity) || 0,
  );
  const usable = saddlesOf(level.mounts.tables).filter(({ fault }) => !fault).length;
  const first = usable > MAX_COMPARED_SADDLES ? `${MAX_COMPARED_SADDLES} of ${usable} saddles` : 'Saddle';
  const headings = [
    element('th', '', first),
    element('th', 'figure', 'Time'),
    element('th', 'figure', 'Behind'),
    element('th', 'figure', 'Top speed'),
    element('th', 'flags', 'Flags'),
  ];
  const rows = ranked.map((result) => rowOf(store, result, ranked[0]!.seconds));
  return element('table', '', element('tr', 'muted', ...headings), ...rows);
}

export function createSaddleTable(store: Store): { readonly root: HTMLElement; show(state: State): void } {
  const root = element('div', 'saddle-table');
  let shown: readonly SaddleResult[] | undefined;
  return {
    root,
    show(state) {
      const { saddleResults } = state.ui.roadTest;
      if (saddleResults === shown) return;
      shown = saddleResults;
      root.replaceChildren(saddleResults.length > 0 ? tableOf(store, state) : element('p', 'muted', 'Riding…'));
    },
  };
}
