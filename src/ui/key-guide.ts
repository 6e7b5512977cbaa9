import { X } from 'lucide';
import { purposeOf, suits } from '../store';
import { button, element } from './dom';
import { keyGuideOf, keyLineElement } from './key-hints';
import { watchKeyCaps } from './key-names';
import type { PageContext } from './page';

/** Returns what opens it. */
export function createKeyGuide({ store, commands }: PageContext): () => void {
  const sections = element('div', 'sections');
  function fill(): void {
    const { registry, level, ui } = store.getState();
    const controls = registry.controls.filter((control) => suits(control, level));
    const suited = [...commands.values()].filter((command) => suits(command, level));
    const guide = keyGuideOf({ ...registry, controls }, suited, ui.keyCaps);
    sections.replaceChildren(
      ...[...guide].map(([heading, lines]) =>
        element('section', '', element('h3', '', heading), ...lines.map(keyLineElement)),
      ),
    );
  }
  watchKeyCaps(store, fill);
  store.subscribe(({ level }) => purposeOf(level), fill);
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
