import { X } from 'lucide';
import { dismissNotice, watch, type Notice, type Store } from '../store';
import { button, byId, element } from './dom';

/** Errors and running work stay until they are dismissed or done. */
const SHOWN_MS: Partial<Record<Notice['tone'], number>> = { info: 7000, warning: 14_000 };
const READING_MS_PER_LETTER = 80;

export function showNotices(store: Store): void {
  const cards = new Map<number, HTMLElement>();

  function addCard({ id, tone, text, action }: Notice): HTMLElement {
    const dismiss = (): void => dismissNotice(store, id);
    const card = element('div', `notice ${tone}`, element('p', '', text));
    card.role = tone === 'error' ? 'alert' : 'status';
    if (tone === 'busy') card.append(element('progress'));
    if (action) card.append(button(action));
    if (tone !== 'busy') card.append(button({ label: 'Dismiss', icon: X, isIconOnly: true, run: dismiss }));
    // Not from under the pointer of someone who is reading it.
    const expire = (): unknown => (card.matches(':hover') ? setTimeout(expire, 2000) : dismiss());
    if (SHOWN_MS[tone] && !action) setTimeout(expire, Math.max(SHOWN_MS[tone], READING_MS_PER_LETTER * text.length));
    cards.set(id, byId('notices').appendChild(card));
    return card;
  }

  function show(notices: readonly Notice[]): void {
    for (const [id, card] of cards) if (!notices.some((notice) => notice.id === id) && cards.delete(id)) card.remove();
    for (const notice of notices) {
      const bar = (cards.get(notice.id) ?? addCard(notice)).querySelector('progress');
      if (bar && notice.progress !== undefined) bar.value = notice.progress;
    }
  }
  watch(store, ({ ui }) => ui.notices, show);
}
