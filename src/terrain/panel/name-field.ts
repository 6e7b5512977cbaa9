import { MAX_NAME_LENGTH } from '../../common/schema';
import { element } from '../../ui/dom';

/** Enter or a click elsewhere renames, and Escape does not. A blank name leaves the old one. */
export function createNameField(
  ariaLabel: string,
  nameNow: () => string,
  rename: (name: string) => void,
): HTMLInputElement {
  const input = Object.assign(element('input'), {
    type: 'text',
    value: nameNow(),
    maxLength: MAX_NAME_LENGTH,
    spellcheck: false,
    ariaLabel,
  });
  input.addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') input.value = nameNow();
    if (key === 'Escape' || key === 'Enter') input.blur();
  });
  input.addEventListener('blur', () => {
    const name = input.value.trim();
    if (name) rename(name);
    input.value = nameNow();
  });
  return input;
}
