// The ranked list of the map's lurches, beside the mend that is proposed for the chosen area.
import { clamp } from '../../common/maths';
import type { NumberParam } from '../../common/params';
import { formatDecimal } from '../../common/text';
import { purposeOf, setParam, watch, type State, type Store } from '../../store';
import { positionInWords } from '../../terrain/model';
import { createCard } from '../../ui/card';
import { commandButton } from '../../ui/command-button';
import { element, setText } from '../../ui/dom';
import { numberField } from '../../ui/number-field';
import type { PageContext } from '../../ui/page';
import { canRankLurches, LURCH_CAUSES, LURCH_COLOURS, placeOfLurch, type ListedLurch, type LurchReport } from '../core';
import {
  APPLY_MEND,
  goToLurch,
  LURCH_CARD,
  LURCH_LIMIT,
  lurchLimitOf,
  mendInWords,
  mendToApply,
  percentOf,
  proposalIn,
  WIDEN_MEND,
} from '../model';
import './lurches.css';

function limitField(store: Store): HTMLElement {
  const param = LURCH_LIMIT as NumberParam<State>;
  const field = numberField(store, {
    quantity: param,
    read: param.read,
    write: (value) => setParam(store, param.id, value),
  });
  watch(store, param.read, () => field.show());
  field.input.ariaLabel = param.label;
  const label = Object.assign(element('label', 'limit', 'steeper than', field.input, param.unit), {
    title: param.help,
  });
  label.dataset.param = param.id;
  return label;
}

/** The overlay's colour nearest to this slope. */
function colourOf(slope: number, limit: number): string {
  const last = LURCH_COLOURS.length - 1;
  return LURCH_COLOURS[clamp(Math.round((slope / limit - 1) * last), 0, last)]!;
}

function rowOf(store: Store, lurch: ListedLurch, index: number): HTMLElement {
  const state = store.getState();
  const slope = element('b', '', percentOf(lurch.slope));
  slope.style.borderColor = colourOf(lurch.slope, lurchLimitOf(state));
  const where = positionInWords(state.level, placeOfLurch(state.level.terrain, lurch));
  const row = element(
    'button',
    '',
    element('span', 'muted', String(index + 1)),
    slope,
    element('span', '', LURCH_CAUSES[lurch.cause]),
    element('span', 'muted', where),
  );
  row.addEventListener('click', (event) => {
    // A click must not leave the focus here, where Space would press it again.
    if (event.detail > 0) row.blur();
    goToLurch(store, lurch);
    for (const other of row.parentElement!.children) other.ariaCurrent = String(other === row);
  });
  return Object.assign(row, { type: 'button', title: 'Go there, and look for a mend' });
}

function listOf(store: Store, report: LurchReport | null): HTMLElement[] {
  const remark = (text: string): HTMLElement => element('p', 'muted', text);
  if (!canRankLurches(store.getState().level.terrain))
    return [
      remark('The list is for levels of up to 1024 × 1024 cells. The colours on the ground still show each lurch.'),
    ];
  if (!report) return [remark('Looking…')];
  if (report.lurches.length === 0) return [remark('None. Flyers stay within the limit wherever they can go.')];
  const rows = report.lurches.map((lurch, index) => rowOf(store, lurch, index));
  return report.hasMore ? [...rows, remark(`These are the worst ${rows.length}.`)] : rows;
}

function adviceIn(state: State): HTMLElement[] {
  const proposal = proposalIn(state);
  if (!state.ui.mendArea) {
    const drag = purposeOf(state.level) === 'warcraft' ? ', or drag over an area with Mend lurches' : '';
    return [element('p', 'muted', `For a mend, click a lurch${drag}.`)];
  }
  if (typeof proposal !== 'object') return [element('p', 'muted', proposal ?? 'Looking for a mend…')];
  const { verdict, details } = mendInWords(proposal, lurchLimitOf(state));
  return [element('p', '', element('strong', '', verdict), ` ${details.join(' ')}`)];
}

export function addLurchCard(context: PageContext): void {
  const { store, panels } = context;
  panels.makeRoomWhile((state) => LURCH_CARD.isOpen(state));
  const list = Object.assign(element('div', 'lurch-list'), { role: 'group', ariaLabel: 'Lurches, worst first' });
  const advice = Object.assign(element('div', 'advice'), { role: 'status' });
  const key = element('span', 'key', element('span', 'raised', 'Raised'), element('span', 'lowered', 'Lowered'));
  const apply = commandButton(context, APPLY_MEND);
  apply.className = 'primary';
  const footer = element('footer', '', key, commandButton(context, WIDEN_MEND, { label: 'Widen' }), apply);
  let listed: unknown;

  function show(state: State): void {
    const { lurchReport, mendArea } = state.ui;
    const wanted = lurchReport ?? state.level.id;
    if (wanted !== listed) list.replaceChildren(...listOf(store, lurchReport));
    listed = wanted;
    if (!mendArea) for (const row of list.children) row.ariaCurrent = null;
    const percent = 100 * (lurchReport?.steepShare ?? 0);
    setText(card.note, percent > 0 ? `${percent < 0.1 ? 'Under 0.1' : formatDecimal(percent, 1)}% of the map` : '');
    advice.replaceChildren(...adviceIn(state));
    footer.hidden = !mendArea;
    key.hidden = !mendToApply(state);
  }

  const card = createCard(store, {
    className: 'lurches',
    label: 'Lurches',
    heightId: 'lurches',
    isOpen: (state) => LURCH_CARD.isOpen(state),
    dependsOn: ({ level, ui }) => [level.id, ui.lurchReport, ui.mendArea, ui.proposal],
    show,
    close: () => LURCH_CARD.close(store),
  });
  setText(card.title, 'Lurches');
  card.title.after(limitField(store));
  card.body.append(list, element('div', 'mend', advice, footer));
}
