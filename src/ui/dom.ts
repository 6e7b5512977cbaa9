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

export function offerDownload(blob: Blob, name: string): void {
  const link = Object.assign(element('a'), { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function chooseFiles(extensions: readonly string[], multiple: boolean, take: (files: File[]) => void): void {
  const accept = extensions.map((extension) => `.${extension}`).join();
  const picker = document.body.appendChild(
    Object.assign(element('input'), { type: 'file', multiple, accept, hidden: true }),
  );
  picker.addEventListener('change', () => take([...(picker.files ?? [])]));
  for (const type of ['change', 'cancel']) picker.addEventListener(type, () => picker.remove());
  picker.click();
}
