// A dialog of a few fields and a picture, which says what its values would do before it is confirmed.
import { messageOf } from '../common/errors';
import { button, confirmButton, element, isConfirmed } from './dom';
import { rowOf, type Field, type Row } from './form-field';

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
  /** For a list whose choice decides what other fields are. Each that it gives replaces its row, or removes it. */
  readonly variants?: {
    readonly key: keyof Fields;
    fieldsFor(choice: string): Partial<Record<keyof Fields, Field | undefined>>;
  };
  /** Called at first and after each change. What it throws is shown, and bars the way. */
  review(values: Values<Fields>, form: Form<Fields>, changed?: keyof Fields): Verdict | Promise<Verdict>;
}

interface Outcome {
  readonly shown: readonly HTMLElement[];
  /** Whether the form may not be confirmed. */
  readonly isBarred: boolean;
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
export async function showForm<const Fields extends Partial<Record<string, Field>>>(
  spec: FormSpec<Fields>,
): Promise<Values<Fields> | undefined> {
  const rows = new Map<keyof Fields, Row>();
  const slots = new Map(Object.keys(spec.fields).map((key) => [key, element('div', 'slot')]));
  const picture = Object.assign(element('canvas'), { role: 'img', ariaLabel: 'The terrain from above, north up' });
  const verdict = Object.assign(element('div', 'verdict'), { role: 'status' });
  const confirm = confirmButton(spec.confirm);
  const fields = element('div', 'fields', ...slots.values(), verdict);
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

  async function outcomeOf(form: Form<Fields>, changed?: keyof Fields): Promise<Outcome> {
    try {
      const found = await spec.review(read(), form, changed);
      // The review may have set other fields to values that will not do, and reading them throws then.
      read();
      return { shown: verdictElements(found), isBarred: found.isPointless === true };
    } catch (error) {
      return { shown: [element('p', 'error', messageOf(error))], isBarred: true };
    }
  }

  async function review(changed?: keyof Fields): Promise<void> {
    reviewing.abort();
    reviewing = new AbortController();
    const { signal } = reviewing;
    const form: Form<Fields> = {
      picture,
      signal,
      set: (key, value) => rows.get(key)!.propose(value),
      enable: (keys, isEnabled) => keys.forEach((key) => (rows.get(key)!.input.disabled = !isEnabled)),
    };
    confirm.disabled = true;
    dialog.ariaBusy = 'true';
    const outcome = await outcomeOf(form, changed);
    if (signal.aborted) return;
    verdict.replaceChildren(...outcome.shown);
    confirm.disabled = outcome.isBarred;
    dialog.ariaBusy = null;
  }

  function putRows(given: Partial<Record<string, Field>>): void {
    for (const [key, field] of Object.entries(given)) {
      const row = field && rowOf(key, field);
      slots.get(key)!.replaceChildren(...(row ? [row.root] : []));
      rows.delete(key);
      if (row) listenTo(key, row);
    }
  }

  function listenTo(key: string, row: Row): void {
    const input: HTMLElement = row.input;
    rows.set(key, row);
    input.addEventListener('input', () => {
      if (spec.variants?.key === key) putRows(spec.variants.fieldsFor(row.input.value));
      reviewed = review(key);
    });
    // By itself, Enter does nothing in a list, or while the last change is still being reviewed.
    input.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter') return;
      event.preventDefault();
      void reviewed.then(() => confirm.click());
    });
  }

  putRows(spec.fields);
  let reviewed = review();
  const isTaken = await isConfirmed(dialog);
  reviewing.abort();
  return isTaken ? read() : undefined;
}
