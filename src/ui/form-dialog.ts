// A dialog of a few fields and a picture, which says what its values would do before it is confirmed.
import { typedNumber } from '../common/text';
import { Dices } from 'lucide';
import { messageOf } from '../common/errors';
import { button, element } from './dom';

interface NumberField {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly unit?: string;
  readonly isWhole?: boolean;
  readonly suggestions?: readonly number[];
  readonly roll?: () => number;
}

interface ChoiceField {
  readonly label: string;
  readonly value: string;
  readonly choices: Readonly<Record<string, string>>;
}

export type Field = NumberField | ChoiceField;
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
  set(key: keyof Fields, value: number): void;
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

interface Row {
  readonly field: Field;
  readonly root: HTMLElement;
  readonly input: HTMLInputElement | HTMLSelectElement;
}

function rowOf(key: string, field: Field): Row {
  const option = (value: string, label = ''): HTMLElement => Object.assign(element('option', '', label), { value });
  const input =
    'choices' in field
      ? element('select', '', ...Object.entries(field.choices).map(([value, label]) => option(value, label)))
      : Object.assign(element('input'), { type: 'text', inputMode: 'decimal', autocomplete: 'off' });
  Object.assign(input, { value: String(field.value), ariaLabel: field.label });
  const root = element('label', '', element('span', '', field.label), input);
  if ('choices' in field) return { field, root, input };
  const { suggestions, roll, unit = '' } = field;
  if (suggestions) {
    root.append(
      Object.assign(element('datalist', '', ...suggestions.map((value) => option(String(value)))), {
        id: `${key}-suggestions`,
      }),
    );
    input.setAttribute('list', `${key}-suggestions`);
  }
  function run(): void {
    input.value = String(roll?.());
    input.dispatchEvent(new Event('input'));
  }
  root.append(
    roll ? button({ label: 'Another seed', icon: Dices, isIconOnly: true, run }) : element('span', 'unit', unit),
  );
  return { field, root, input };
}

function valueOf({ field, input }: Row): number | string {
  if ('choices' in field) return input.value;
  const value = typedNumber(input.value);
  const isFine = value >= field.min && value <= field.max && (!field.isWhole || Number.isInteger(value));
  input.ariaInvalid = String(!isFine);
  if (isFine) return value;
  throw new Error(`${field.label} needs a ${field.isWhole ? 'whole ' : ''}number from ${field.min} to ${field.max}.`);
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
  const [picture, verdict] = [
    Object.assign(element('canvas'), { role: 'img', ariaLabel: 'The terrain from above, north up' }),
    Object.assign(element('div', 'verdict'), { role: 'status' }),
  ];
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
    Object.fromEntries([...rows].map(([key, row]) => [key, valueOf(row)])) as Values<Fields>;
  let reviewing = new AbortController();

  async function review(changed?: keyof Fields): Promise<void> {
    reviewing.abort();
    const { signal } = (reviewing = new AbortController());
    const form: Form<Fields> = {
      picture,
      signal,
      set: (key, value) => (rows.get(key)!.input.value = String(value)),
      enable: (keys, isEnabled) => keys.forEach((key) => (rows.get(key)!.input.disabled = !isEnabled)),
    };
    [confirm.disabled, dialog.ariaBusy] = [true, 'true'];
    const outcome = await (async () => spec.review(read(), form, changed))()
      .then((found) => (read(), { shown: verdictElements(found), isBarred: found.isPointless === true }))
      .catch((error: unknown) => ({ shown: [element('p', 'error', messageOf(error))], isBarred: true }));
    if (signal.aborted) return;
    verdict.replaceChildren(...outcome.shown);
    [confirm.disabled, dialog.ariaBusy] = [outcome.isBarred, null];
  }

  for (const [key, { input }] of rows) input.addEventListener('input', () => void review(key));
  document.body.append(dialog);
  void review();
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener('close', () => {
      reviewing.abort();
      dialog.remove();
      resolve(dialog.returnValue === 'confirm' ? read() : undefined);
    });
  });
}
