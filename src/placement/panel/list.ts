// The list of what is placed. It has elements only for the rows that are in view.
import { ChevronRight, Eye, EyeOff, Lock, LockOpen, type IconNode } from 'lucide';
import { memoByIdentity } from '../../common/memo';
import { membershipOf, selectAll, watch, type PlacedThing, type Selection, type Store } from '../../store';
import { button, element, icon, setText } from '../../ui/dom';
import {
  asProp,
  flagProps,
  flagVerb,
  frameSelection,
  groupIdOf,
  hasPlaceTool,
  listRowsIn,
  toggleInSelection,
  type ListRow,
  type PropFlag,
} from '../model';
import { askForName } from './rename';

/** As in place.css. */
const ROW_PIXELS = 24;
const ROWS_IN_VIEW = 8;

const FLAG_ICONS: Readonly<Record<PropFlag, readonly [off: IconNode, on: IconNode]>> = {
  isHidden: [Eye, EyeOff],
  isLocked: [LockOpen, Lock],
};

const marksOf = memoByIdentity((selection: Selection) => ({
  isSelected: membershipOf(selection),
  groupIds: new Set(selection.map(groupIdOf)),
}));

const thingsOf = ({ group, thing }: ListRow): PlacedThing[] => (thing ? [thing] : group.things());

/** As `aria-pressed` has it. A group of which only some have the flag is mixed. */
function flagStateOf({ group, thing }: ListRow, flag: PropFlag): 'true' | 'false' | 'mixed' {
  const count = thing ? Number(asProp(thing)?.[flag] ?? false) : (group.flagged?.[flag] ?? 0);
  if (count === 0) return 'false';
  return thing || count === group.count ? 'true' : 'mixed';
}

interface RowView {
  readonly root: HTMLElement;
  show(row: ListRow | undefined, isOpen: boolean): void;
}

function createRowView(store: Store, toggleGroup: (id: string) => void): RowView {
  let shown: ListRow;
  const opener = button({
    label: 'List each',
    icon: ChevronRight,
    isIconOnly: true,
    run: () => toggleGroup(shown.group.id),
  });
  opener.className = 'opener';
  const name = element('span');
  const count = element('small');
  const chooser = Object.assign(element('button', 'name', name, count), { type: 'button', title: 'Select it' });
  chooser.addEventListener('click', (event) => {
    // After a mouse click, Space should pause the clock rather than press the button again.
    if (event.detail > 0) chooser.blur();
    if (event.shiftKey || store.getState().ui.place.addsToSelection) {
      toggleInSelection(store, thingsOf(shown));
      return;
    }
    selectAll(store, thingsOf(shown));
    frameSelection(store);
  });
  chooser.addEventListener('dblclick', () => shown.thing && asProp(shown.thing) && void askForName(store));
  const flags = (['isHidden', 'isLocked'] as const).map((flag) => {
    const run = (): void => flagProps(store, thingsOf(shown), flag, flagStateOf(shown, flag) !== 'true');
    const made = button({ label: flagVerb(flag, true), isIconOnly: true, run });
    made.className = 'flag';
    made.append(...FLAG_ICONS[flag].map(icon));
    return { flag, made };
  });
  const root = element('div', 'placed-row', opener, chooser, ...flags.map(({ made }) => made));

  function show(row: ListRow | undefined, isOpen: boolean): void {
    root.hidden = !row;
    if (!row) return;
    shown = row;
    const { group, thing } = row;
    const { isSelected, groupIds } = marksOf(store.getState().ui.selection);
    root.classList.toggle('member', thing !== undefined);
    root.classList.toggle('selected', thing ? isSelected(thing) : groupIds.has(group.id));
    root.classList.toggle('unseen', flagStateOf(row, 'isHidden') === 'true');
    opener.ariaExpanded = String(isOpen);
    setText(name, row.name);
    setText(count, thing ? '' : group.count.toLocaleString('en'));
    chooser.title = `Select and frame ${row.name}.${thing && asProp(thing) ? ' Double-click to rename it.' : ''}`;
    for (const { flag, made } of flags) {
      made.style.visibility = group.flagged ? '' : 'hidden';
      made.ariaPressed = flagStateOf(row, flag);
      made.ariaLabel = `${flagVerb(flag, true)} ${row.name}`;
      made.title = `${flagVerb(flag, made.ariaPressed !== 'true')} ${thing ? row.name : 'all of this kind'}`;
    }
  }
  return { root, show };
}

export function createPlacedList(store: Store): HTMLElement {
  const openIds = new Set<string>();
  const views = Array.from({ length: ROWS_IN_VIEW }, () => createRowView(store, toggleGroup));
  const inView = element('div', '', ...views.map(({ root }) => root));
  const whole = element('div', '', inView);
  const root = Object.assign(element('div', 'placed-list', whole), { role: 'group', ariaLabel: 'What is placed' });

  function refresh(): void {
    const state = store.getState();
    if (!hasPlaceTool(state.ui, 'select')) return;
    // The height comes first, since a shorter list scrolls back.
    whole.style.height = `${listRowsIn(state, openIds, 0, 0).total * ROW_PIXELS}px`;
    const first = Math.floor(root.scrollTop / ROW_PIXELS);
    const { rows } = listRowsIn(state, openIds, first, ROWS_IN_VIEW);
    inView.style.translate = `0 ${first * ROW_PIXELS}px`;
    views.forEach((view, index) => view.show(rows[index], openIds.has(rows[index]?.group.id ?? '')));
  }

  function toggleGroup(id: string): void {
    if (!openIds.delete(id)) openIds.add(id);
    refresh();
  }

  root.addEventListener('scroll', refresh);
  store.subscribe(({ level }) => level, refresh);
  store.subscribe(({ ui }) => ui.selection, refresh);
  watch(store, ({ ui }) => hasPlaceTool(ui, 'select'), refresh);
  return root;
}
