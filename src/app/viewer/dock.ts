// The bar of buttons at the bottom, and the one sheet of controls that is open above it.
import { modeOf, watch, type Command, type Store } from '../../store';
import { button, byId, element } from '../../ui/dom';
import type { DockItem } from '../../ui/viewer';

export interface Dock {
  readonly bar: HTMLElement;
  readonly sheets: readonly HTMLElement[];
  readonly closeCommand: Command;
}

export function createDock(store: Store, items: readonly DockItem[]): Dock {
  const sheetsByOpener = new Map<HTMLElement, HTMLElement>();

  function openOnly(chosen?: HTMLElement): void {
    for (const [opener, sheet] of sheetsByOpener) {
      sheet.hidden = opener !== chosen;
      opener.ariaExpanded = String(opener === chosen);
    }
  }

  function buttonOf(item: DockItem): HTMLElement {
    function run(): void {
      openOnly(made.ariaExpanded === 'false' ? made : undefined);
      if ('run' in item) item.run();
    }
    const made = button({ ...item, run });
    made.classList.toggle('primary', item.isPrimary === true);
    if (item.when) watch(store, item.when, (isOffered) => (made.hidden = !isOffered));
    if ('sheet' in item)
      sheetsByOpener.set(made, Object.assign(element('section', 'sheet', item.sheet), { ariaLabel: item.label }));
    return made;
  }

  const bar = element('nav', 'dock', ...items.toSorted((a, b) => a.order - b.order).map(buttonOf));
  bar.ariaLabel = 'What to do here';
  openOnly();
  byId('view').addEventListener('pointerdown', () => openOnly());
  for (const sheet of sheetsByOpener.values()) {
    // On an upright phone a list would hide what was chosen from it.
    sheet.addEventListener('click', ({ target }) => {
      if (sheet.offsetWidth > innerWidth / 2 && (target as Element).closest('.choices button')) openOnly();
    });
  }
  // A sheet would hide the mount that has just set off.
  store.subscribe(
    (state) => modeOf(state).isMoving?.(state, state),
    (isMoving) => isMoving && openOnly(),
  );
  const sheets = [...sheetsByOpener.values()];
  const closeCommand: Command = {
    id: 'viewer.closeSheet',
    label: 'Close',
    help: 'Close the open sheet',
    keys: ['Escape'],
    // Before it leaves the ride.
    priority: 2,
    when: () => sheets.some(({ hidden }) => !hidden),
    run: () => openOnly(),
  };
  return { bar, sheets, closeCommand };
}
