import type { Store } from '../../../store';
import { element } from '../../../ui/dom';
import type { Flag, Run } from '../../core';
import { flyToFlag, updateRoadTest, type RoadReport } from '../../model';

/** A shorter stretch is given by its worst place alone. */
const LONG_STRETCH_METERS = 25;

function placeInWords({ fromMeters, toMeters, meters }: Flag): string {
  const isLong = toMeters - fromMeters >= LONG_STRETCH_METERS;
  return isLong ? `${Math.round(fromMeters)}–${Math.round(toMeters)} m` : `${Math.round(meters)} m`;
}

function rowOf(store: Store, run: Run, flag: Flag, index: number): HTMLElement {
  const number = element('b', 'flag-number', String(index + 1));
  const where = element('span', 'muted', placeInWords(flag));
  // A line must not break between a number and its unit.
  const why = element('span', 'why', flag.text.replace(/(\d) m\b/g, '$1\u00a0m'));
  const row = element('button', `flag-${flag.kind}`, number, why, where);
  Object.assign(row, { type: 'button', title: 'Fly there' });
  row.addEventListener('click', (event) => {
    if (event.detail > 0) row.blur();
    flyToFlag(store, run, flag);
  });
  row.addEventListener('pointerenter', () => updateRoadTest(store, { markedMeters: flag.meters }));
  return row;
}

/** Each flag in full. A click flies the camera there. */
export function createFlagList(store: Store): { readonly root: HTMLElement; show(report: RoadReport): void } {
  const root = Object.assign(element('div', 'flag-list'), { role: 'group', ariaLabel: 'Flags' });
  root.addEventListener('pointerleave', () => updateRoadTest(store, { markedMeters: null }));
  let shown: RoadReport | undefined;
  return {
    root,
    show(report) {
      if (report === shown) return;
      shown = report;
      const rows = report.flags.map((flag, index) => rowOf(store, report.run, flag, index));
      const allClear = element('p', 'muted', 'No flags: it can sprint the whole road, and sees far enough to stop.');
      root.replaceChildren(...(rows.length > 0 ? rows : [allClear]));
    },
  };
}
