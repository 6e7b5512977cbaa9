import { createElement, type IconNode } from 'lucide';

/** Strings become text nodes, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** A part of index.html. */
export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}.`);
  return found;
}

/** Leaves the page alone where the text is the same, as it is in most frames. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { 'aria-hidden': 'true' });
}

export interface ButtonSpec {
  readonly label: string;
  readonly help?: string;
  readonly icon?: IconNode;
  readonly isIconOnly?: boolean;
  readonly run: () => void;
}

export function button({ label, help, icon: shape, isIconOnly, run }: ButtonSpec): HTMLButtonElement {
  const made = element(
    'button',
    '',
    ...(shape ? [icon(shape)] : []),
    ...(isIconOnly ? [] : [element('span', '', label)]),
  );
  made.type = 'button';
  made.title = help ?? label;
  made.ariaLabel = label;
  made.addEventListener('click', (event) => {
    // After a mouse click, Space should pause the clock rather than press the button again.
    if (event.detail > 0) made.blur();
    run();
  });
  return made;
}

/** The button that confirms a dialog's form, for `isConfirmed`. */
export function confirmButton(label: string): HTMLButtonElement {
  return Object.assign(element('button', 'primary', label), { value: 'confirm' });
}

/** Shows a dialog, and takes it off the page once it closes. */
export function isConfirmed(dialog: HTMLDialogElement): Promise<boolean> {
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      dialog.remove();
      resolve(dialog.returnValue === 'confirm');
    });
  });
}

export function offerDownload(blob: Blob, name: string): void {
  const link = Object.assign(element('a'), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function showPicker(
  settings: { multiple?: boolean; accept?: string; webkitdirectory?: boolean },
  take: (files: File[]) => void,
): void {
  const picker = document.body.appendChild(
    Object.assign(element('input'), { type: 'file', hidden: true, ...settings }),
  );
  picker.addEventListener('change', () => take([...(picker.files ?? [])]));
  for (const type of ['change', 'cancel']) picker.addEventListener(type, () => picker.remove());
  picker.click();
}

export function chooseFiles(extensions: readonly string[], multiple: boolean, take: (files: File[]) => void): void {
  showPicker({ multiple, accept: extensions.map((extension) => `.${extension}`).join() }, take);
}

export function chooseFolder(take: (files: File[]) => void): void {
  showPicker({ webkitdirectory: true }, take);
}

/** A button that opens a list of buttons below it, or above. */
export function menuButton(spec: Omit<ButtonSpec, 'run'>, ...items: HTMLElement[]): HTMLElement {
  const menu = Object.assign(element('div', 'menu', ...items), { popover: 'auto' });
  function place(): void {
    const { left, top, bottom } = opener.getBoundingClientRect();
    menu.style.inset =
      top < innerHeight / 2 ? `${bottom + 6}px auto auto ${left}px` : `auto auto ${innerHeight - top}px ${left}px`;
    // A percentage in `translate` is of the menu's own width, so this moves it only as far as it would stick out.
    menu.style.translate = `min(0px, 100vw - ${left}px - 100% - var(--gap))`;
  }
  const opener = Object.assign(button({ ...spec, run: place }), { popoverTargetElement: menu });
  menu.addEventListener('click', () => menu.hidePopover());
  return element('div', '', opener, menu);
}

/** A list to choose from. `show` gives it its options, by value, and leaves it alone if they are the same. */
export function chooser(
  label: string,
  choose: (value: string) => void,
): {
  root: HTMLSelectElement;
  show(options: readonly (readonly [value: string, label: string])[], value?: string): void;
} {
  const root = Object.assign(element('select', 'plain-select'), {
    ariaLabel: label,
    title: `Choose the ${label.toLowerCase()}`,
  });
  let shown = '';
  root.addEventListener('change', () => choose(root.value));
  return {
    root,
    show(options, value = root.value) {
      const wanted = JSON.stringify(options);
      if (wanted !== shown) root.replaceChildren(...options.map(([option, text]) => new Option(text, option)));
      shown = wanted;
      const index = Math.max(
        options.findIndex(([option]) => option === value),
        0,
      );
      if (root.selectedIndex !== index) root.selectedIndex = index;
    },
  };
}
