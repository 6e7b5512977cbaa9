// The drawer of cards along the bottom: their heights, and the room that they leave for the tools and the panels.
import { CARD_HEIGHT_RANGE, setCardHeight, watch, type Store } from '../store';
import { byId, element } from './dom';
import { followDrag } from './drag';

/** As shares of the window's height. */
const KEY_STEPS: Readonly<Record<string, number>> = { ArrowUp: 0.02, ArrowDown: -0.02, PageUp: 0.05, PageDown: -0.05 };

/** Makes a card's top edge a grip. The card's CSS takes its height from `--card-height`, which is unset until it is resized. */
export function makeResizable(store: Store, card: HTMLElement, cardId: string): void {
  const percent = (share: number): string => String(Math.round(100 * share));
  const grip = Object.assign(element('div', 'grip'), {
    role: 'separator',
    ariaLabel: `Height of the card: ${card.ariaLabel}`,
    ariaValueMin: percent(CARD_HEIGHT_RANGE.min),
    ariaValueMax: percent(CARD_HEIGHT_RANGE.max),
    title: 'Drag to resize, or use the arrows. A double click or Home resets it.',
    tabIndex: 0,
  });
  card.classList.add('resizable');
  card.append(grip);

  const shownShare = (): number => card.getBoundingClientRect().height / innerHeight;
  new ResizeObserver(() => (grip.ariaValueNow = percent(shownShare()))).observe(card);
  watch(
    store,
    ({ ui }) => ui.cardHeights[cardId],
    (share) => card.style.setProperty('--card-height', share === undefined ? null : `${100 * share}vh`),
  );

  grip.addEventListener('pointerdown', (press) => {
    const start = shownShare();
    followDrag(grip, press, ({ clientY }) =>
      setCardHeight(store, cardId, start + (press.clientY - clientY) / innerHeight),
    );
  });
  grip.addEventListener('dblclick', () => setCardHeight(store, cardId));
  grip.addEventListener('keydown', ({ key }) => {
    const step = KEY_STEPS[key];
    if (step) setCardHeight(store, cardId, shownShare() + step);
    if (key === 'Home') setCardHeight(store, cardId);
  });
}

/** A drawer that is tall enough to reach the tools stands beside them. In a narrow window, the panels end above it. */
export function keepDrawerClear(): void {
  const drawer = byId('drawer');
  const tools = byId('tools');
  function arrange(): void {
    const toolsBottom = tools.offsetTop + tools.offsetHeight;
    drawer.classList.toggle('beside-tools', tools.offsetHeight > 0 && drawer.offsetTop < toolsBottom);
    document.body.style.setProperty('--drawer-height', `${drawer.offsetHeight}px`);
  }
  // In the next frame, because an observer must not resize what it observes.
  const observer = new ResizeObserver(() => requestAnimationFrame(arrange));
  for (const part of [drawer, tools, byId('view')]) observer.observe(part);
}
