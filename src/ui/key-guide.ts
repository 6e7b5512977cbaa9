import { X } from 'lucide';
import { button, element } from './dom';
import { keyGuideOf, keyLineElement } from './key-hints';
import { watchKeyCaps } from './key-names';
import type { PageContext } from './page';

/** Returns what opens it. */
export function createKeyGuide({ store, commands }: PageContext): () => void {
  const sections = element('div', 'sections');
  watchKeyCaps(store, (caps) => {
    const guide = keyGuideOf(store.getState().registry, [...commands.values()], caps);
    sections.replaceChildren(
      ...[...guide].map(([heading, lines]) =>
        element('section', '', element('h3', '', heading), ...lines.map(keyLineElement)),
      ),
    );
  });
  const close = button({ label: 'Close', icon: X, isIconOnly: true, run: () => dialog.close() });
  const notices = Object.assign(element('a', '', 'Licences'), { href: 'third-party-notices.txt', target: '_blank' });
  const dialog = element(
    'dialog',
    'key-guide',
    element('header', '', element('h2', '', 'Mouse and keys'), notices, close),
    sections,
  );
  close.autofocus = true;
  dialog.ariaLabel = 'Mouse and keys';
  dialog.setAttribute('closedby', 'any');
  document.body.append(dialog);
  return () => dialog.showModal();
}
