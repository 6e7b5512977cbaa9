// A dialog of a few fields and a picture, which says what its values would do before it is confirmed.
import { messageOf } from '../common/errors';
import { button, element } from './dom';
import { rowOf, type Field } from './form-field';

export type Values<Fields> = {
  [Key in keyof Fields]: NonNullable<Fields[Key]> extends { choices: object } ? string : number;
};

export interface Verdict {
  readonly summary?: string;
  readonly warnings?: readonly string[];
  readonly figures?: readonly (readonly [string, string])[];
  /** The values are fine, and would change nothing. */
  readonly isPointless?: boolean;
}

export interface Form<Fields> {
  readonly picture: HTMLCanvasElement;
  /** Aborts once the values change again, or the dialog closes. */
  readonly signal: AbortSignal;
  set(key: keyof Fields, value: number | string): void;
  enable(keys: readonly (keyof Fields)[], isEnabled: boolean): void;
}

export interface FormSpec<Fields> {
  readonly title: string;
  readonly lead?: string;
  readonly confirm: string;
  readonly fields: Fields;
  /** Called at first and after each change. What it throws is shown, and bars the way. */
  review(values: Values<Fields>, form: Form<Fields>, changed?: keyof Fields): Verdict | Promise<Verdict>;
}

function verdictElements({ summary, warnings = [], figures = [] }: Verdict): HTMLElement[] {
  return [
    ...(summary ? [element('p', '', summary)] : []),
    ...(figures.length > 0
      ? [
          element(
            'dl',
            '',
            ...figures.flatMap(([label, value]) => [element('dt', '', label), element('dd', '', value)]),
          ),
        ]
      : []),
    ...warnings.map((warning) => element('p', 'warning', warning)),
  ];
}

/** Gives the values, or undefined if it is cancelled. */
export function showForm<const Fields extends Partial<Record<string, Field>>>(
  spec: FormSpec<Fields>,
): Promise<Values<Fields> | undefined> {
  const rows = new Map(
    Object.entries(spec.fields).flatMap(([key, field]) =>
      field ? [[key as keyof Fields, rowOf(key, field)] as const] : [],
    ),
  );
  const picture = Object.assign(element('canvas'), { role: 'img', ariaLabel: 'The terrain from above, north up' });
  const verdict = Object.assign(element('div', 'verdict'), { role: 'status' });
  const confirm = Object.assign(element('button', 'primary', spec.confirm), { value: 'confirm' });
  const fields = element('div', 'fields', ...[...rows.values()].map(({ root }) => root), verdict);
  const footer = element('footer', '', button({ label: 'Cancel', run: () => dialog.close() }), confirm);
  const heading = element('header', '', element('h2', '', spec.title), element('p', '', spec.lead ?? ''));
  const dialog = Object.assign(
    element(
      'dialog',
      'form-dialog',
      Object.assign(element('form', '', heading, picture, fields, footer), { method: 'dialog' }),
    ),
    { ariaLabel: spec.title },
  );
  const read = (): Values<Fields> =>
    Object.fromEntries([...rows].map(([key, row]) => [key, row.read()])) as Values<Fields>;
  let reviewing = new AbortController();

  async function review(changed?: keyof Fields): Promise<void> {
    reviewing.abort();
    const { signal } = (reviewing = new AbortController());
    const form: Form<Fields> = {
      picture,
      signal,
      set: (key, value) => rows.get(key)!.propose(value),
      enable: (keys, isEnabled) => keys.forEach((key) => (rows.get(key)!.input.disabled = !isEnabled)),
    };
    confirm.disabled = true;
    dialog.ariaBusy = 'true';
    const outcome = await (async () => spec.review(read(), form, changed))()
      .then((found) => (read(), { shown: verdictElements(found), isBarred: found.isPointless === true }))
      .catch((error: unknown) => ({ shown: [element('p', 'error', messageOf(error))], isBarred: true }));
    if (signal.aborted) return;
    verdict.replaceChildren(...outcome.shown);
    confirm.disabled = outcome.isBarred;
    dialog.ariaBusy = null;
  }

  let reviewed = review();
  for (const [key, { input }] of rows) {
    input.addEventListener('input', () => void (reviewed = review(key)));
    // By itself, Enter does nothing in a list, or while the last change is still being reviewed.
    (input as HTMLElement).addEventListener('keydown', (event) => {
      if (event.key !== 'Enter') return;
      event.preventDefault();
      void reviewed.then(() => confirm.click());
    });
  }
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      reviewing.abort();
      dialog.remove();
      resolve(dialog.returnValue === 'confirm' ? read() : undefined);
    });
  });
}
