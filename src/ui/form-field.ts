// One row of a form dialog. Its input holds the value, since nothing is in the store until the form is confirmed.
import { Dices, RotateCcw } from 'lucide';
import { typedValue, type Quantity } from '../common/typed-value';
import { button, element } from './dom';

interface NumberField extends Quantity {
  readonly help: string;
  readonly value: number;
  readonly suggestions?: readonly number[];
  readonly roll?: () => number;
}

interface ChoiceField {
  readonly label: string;
  readonly help: string;
  readonly value: string;
  readonly choices: Readonly<Record<string, string>>;
}

export type Field = NumberField | ChoiceField;

export interface Row {
  readonly root: HTMLElement;
  readonly input: HTMLInputElement | HTMLSelectElement;
  /** Shows a value that the form has worked out, which is then what a reset restores. */
  propose(value: number | string): void;
  /** Throws if what is typed will not do. */
  read(): number | string;
}

function numberIn(input: Row['input'], field: NumberField): number {
  try {
    input.ariaInvalid = 'false';
    return typedValue(field, input.value);
  } catch (error) {
    input.ariaInvalid = 'true';
    throw error;
  }
}

export function rowOf(key: string, field: Field): Row {
  const input =
    'choices' in field
      ? element('select', '', ...Object.entries(field.choices).map(([value, label]) => new Option(label, value)))
      : Object.assign(element('input'), { type: 'text', inputMode: 'decimal', autocomplete: 'off' });
  input.ariaLabel = field.label;
  let proposed = '';
  function enter(value: number | string): void {
    input.value = String(value);
    input.dispatchEvent(new Event('input'));
  }
  function propose(value: number | string): void {
    proposed = String(value);
    input.value = proposed;
    reset.disabled = true;
  }
  const reset = button({ label: 'Reset', icon: RotateCcw, isIconOnly: true, run: () => enter(proposed) });
  input.addEventListener('input', () => (reset.disabled = input.value === proposed));
  propose(field.value);
  // After the input, since a label stands for the first control in it.
  const root = element(
    'label',
    '',
    element('span', '', field.label),
    input,
    Object.assign(reset, { className: 'reset' }),
  );
  root.title = field.help;
  if ('choices' in field) return { root, input, propose, read: () => input.value };

  const { suggestions, roll, unit = '' } = field;
  if (suggestions) {
    const list = element('datalist', '', ...suggestions.map((value) => new Option('', String(value))));
    list.id = `${key}-suggestions`;
    root.append(list);
    input.setAttribute('list', list.id);
  }
  root.append(
    roll
      ? button({ label: 'Another seed', icon: Dices, isIconOnly: true, run: () => enter(roll()) })
      : element('span', 'unit', unit),
  );
  return { root, input, propose, read: () => numberIn(input, field) };
}
