import { X } from 'lucide';
import { updateUi, watch, type Store } from '../store';
import { button, byId, element } from './dom';

const key = (name: string): HTMLElement => element('kbd', '', name);
const tip = (title: string, ...rest: (string | Node)[]): HTMLElement =>
  element('li', '', element('strong', '', title), element('span', '', ...rest));

/** For a first visit. It goes for good once something has been tried. */
export function showFirstHint(store: Store): void {
  if (!store.getState().ui.showsHint) return;
  const close = (): void => updateUi(store, { showsHint: false });
  const tips = element(
    'ol',
    '',
    tip('Sculpt.', 'Drag on the ground under a flyer, and watch it climb.'),
    tip('Ride.', 'Point at the ground and press ', key('R'), ', then hold ', key('W'), '.'),
    tip('Bring your own.', 'Drop a map, a unit, a script or a table anywhere.'),
  );
  const more = element('p', 'note', key('Ctrl K'), ' finds anything. ', key('?'), ' lists keys.');
  const header = element(
    'header',
    '',
    element('h2', '', 'Three things to try'),
    button({ label: 'Close the hint', icon: X, isIconOnly: true, run: close }),
  );
  const card = byId('drawer').appendChild(
    Object.assign(element('section', 'card first-hint', header, tips, more), { ariaLabel: 'Three things to try' }),
  );
  store.subscribe(
    ({ history, ui }) =>
      history.earlier.length > 0 ||
      ui.mode !== 'sculpt' ||
      ui.atmosphere.tab !== 'none' ||
      ui.showsProfile ||
      ui.node !== null,
    close,
  );
  watch(
    store,
    ({ ui }) => ui.showsHint,
    (isShown) => isShown || card.remove(),
  );
}
