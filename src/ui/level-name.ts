import { MAX_NAME_LENGTH } from '../common/schema';
import { editPart, watch, type Store } from '../store';
import { element, setText } from './dom';

const AUTOSAVE_WORDS = { saved: 'Autosaved', saving: 'Saving…', failed: 'Not autosaved' };

/** The level's name, which can be typed over, whether the level is autosaved, and the file that Save writes to. */
export function createLevelName(store: Store): HTMLElement {
  const name = Object.assign(element('input'), {
    type: 'text',
    maxLength: MAX_NAME_LENGTH,
    spellcheck: false,
    ariaLabel: 'Level name',
    title: 'The name of the level and of its files. Type over it to rename it.',
  });
  const autosave = element('span');
  const file = element('small');

  function show(): void {
    name.value = store.getState().level.name;
    name.size = Math.max(name.value.length, 1);
    document.title = `${name.value} · Sandtable`;
  }
  name.addEventListener('change', () => {
    const typed = name.value.trim();
    if (typed) editPart(store, 'Rename the level', 'name', () => typed);
    show();
  });
  name.addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') show();
    if (key === 'Escape' || key === 'Enter') name.blur();
  });
  watch(store, ({ level }) => level.name, show);
  watch(
    store,
    ({ ui }) => ui.autosave,
    (state) => {
      setText(autosave, AUTOSAVE_WORDS[state]);
      autosave.className = state;
    },
  );
  watch(
    store,
    ({ ui }) => ui.levelFileName,
    (fileName) => {
      setText(file, fileName ? ` · ${fileName}` : '');
      file.title = fileName ? `Save writes to ${fileName}` : '';
    },
  );
  return element('div', 'level-name', name, element('div', 'whereabouts', autosave, file));
}
