import { formatDecimal } from '../../../common/text';

/** A number with a decimal point, so that neither language takes it for an integer. */
export function realLiteral(value: number): string {
  const text = formatDecimal(value, 6);
  return text.includes('.') ? text : `${text}.0`;
}

export function commented(marker: string, text: string): string {
  return text.replace(/^/gm, `${marker} `).replace(/ +$/gm, '');
}

/** Keeps nothing that could end a comment, or that the World Editor or JassHelper would take for a directive. */
export function nameInComment(name: string): string {
  const plain = name.replace(/[^\p{L}\p{N}_.,()-]+/gu, ' ').trim();
  return Array.from(plain).slice(0, 80).join('');
}
