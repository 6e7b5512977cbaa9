// A small dialog with one question.
import { button, confirmButton, element, isConfirmed } from './dom';

export interface Question {
  readonly title: string;
  readonly text: string;
  readonly confirm: string;
  readonly cancel?: string;
  /** A line of text to fill in. Without one the focus starts on Cancel, so that a stray Enter confirms nothing. */
  readonly field?: { readonly label: string; readonly value: string; readonly maxLength: number };
}

/** Gives the field's text, which is empty without a field, or undefined if the user cancels. */
export async function ask({ title, text, confirm, cancel = 'Cancel', field }: Question): Promise<string | undefined> {
  const input =
    field &&
    Object.assign(element('input', 'text-field'), {
      type: 'text',
      required: true,
      ariaLabel: field.label,
      value: field.value,
      maxLength: field.maxLength,
    });
  const refuse = button({ label: cancel, run: () => dialog.close() });
  const form = element(
    'form',
    '',
    element('h2', '', title),
    element('p', '', text),
    ...(input ? [input] : []),
    element('footer', '', refuse, confirmButton(confirm)),
  );
  form.method = 'dialog';
  const dialog = Object.assign(element('dialog', 'question', form), { ariaLabel: title });
  const answer = isConfirmed(dialog);
  (input ?? refuse).focus();
  input?.select();
  return (await answer) ? (input?.value.trim() ?? '') : undefined;
}
