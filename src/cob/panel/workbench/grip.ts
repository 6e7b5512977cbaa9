import { clamp } from '../../../common/maths';
import { watch, type Store } from '../../../store';
import { element } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import { updateBench } from '../../model';

/** Of the window's height. */
const SHARE_RANGE = { min: 0.25, max: 0.85 };
const SHARE_PER_KEY = 0.05;

/** The workbench's top edge, which resizes it by a drag or by Page Up and Page Down. */
export function createGrip(store: Store): HTMLElement {
  const grip = Object.assign(element('div', 'grip'), {
    role: 'separator',
    ariaLabel: "The workbench's height",
    tabIndex: 0,
  });
  const share = (): number => store.getState().ui.bench.drawerShare;
  const resize = (to: number): void => updateBench(store, { drawerShare: clamp(to, SHARE_RANGE.min, SHARE_RANGE.max) });
  watch(store, share, (now) => {
    grip.ariaValueNow = String(Math.round(100 * now));
  });
  grip.addEventListener('pointerdown', (press) => {
    const start = share();
    followDrag(grip, press, ({ clientY }) => resize(start + (press.clientY - clientY) / innerHeight));
  });
  grip.addEventListener('keydown', ({ key }) => {
    if (key === 'PageUp') resize(share() + SHARE_PER_KEY);
    if (key === 'PageDown') resize(share() - SHARE_PER_KEY);
  });
  return grip;
}
