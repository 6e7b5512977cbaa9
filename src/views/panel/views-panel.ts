import { Pencil, RefreshCw, Trash2 } from 'lucide';
import { formatDecimal } from '../../common/text';
import { reportFailure, showsLevel, watch, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { button, element } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, showWhile } from '../../ui/panel';
import type { Bookmark } from '../core';
import { goToBookmark, removeBookmark, shownBookmarkIndex, updateBookmark, VIEWS_LABEL } from '../model';
import { ADD_BOOKMARK, askToRename } from './commands';

function bookmarkRow(store: Store, { name, fovDegrees }: Bookmark, index: number): HTMLElement {
  const goTo = button({ label: name, help: `Go to ${name}`, run: () => goToBookmark(store, index) });
  goTo.className = 'name';
  const actions = [
    { label: `Update ${name} to this view`, icon: RefreshCw, run: () => updateBookmark(store, index) },
    { label: `Rename ${name}`, icon: Pencil, run: () => reportFailure(store, askToRename(store, index)) },
    { label: `Remove ${name}`, icon: Trash2, run: () => removeBookmark(store, index) },
  ].map((action) => button({ ...action, isIconOnly: true }));
  const fov = Object.assign(element('span', 'fov', `${formatDecimal(fovDegrees, 0)}°`), { title: 'Vertical FOV' });
  return element('div', 'bookmark', goTo, fov, ...actions);
}

export function addViewsPanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({ title: VIEWS_LABEL, order: 75, isShown: showsLevel });
  const list = addRow(panel, 'bookmark-list');

  function markShown(): void {
    const shownIndex = shownBookmarkIndex(store.getState());
    [...list.children].forEach((row, index) => (row.ariaCurrent = String(index === shownIndex)));
  }
  function showRows(bookmarks: readonly Bookmark[]): void {
    const buttons = (): Element[] => [...list.querySelectorAll('button')];
    const focusedIndex = buttons().findIndex((candidate) => candidate === document.activeElement);
    list.replaceChildren(...bookmarks.map((bookmark, index) => bookmarkRow(store, bookmark, index)));
    (buttons()[focusedIndex] as HTMLElement | undefined)?.focus();
    markShown();
  }
  watch(store, ({ level }) => level.views.bookmarks, showRows);
  watch(store, shownBookmarkIndex, markShown);
  showWhile(store, ({ level }) => level.views.bookmarks.length > 0, [list]);
  addRow(
    panel,
    'calls',
    commandButton(context, ADD_BOOKMARK, { label: 'Bookmark…' }),
    commandButton(context, 'file.screenshotAtSize', { label: 'Screenshot…' }),
  );
}
