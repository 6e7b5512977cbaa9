// A spreadsheet runs a cell that starts with = + - or @, and a formula can call programs or send data away.
import { isNumber } from './number-style';

/** Text such as --- or "+5 armour" starts like a formula, but cannot call a function or refer to a cell. */
const HARMLESS = /^[+-]+$|^[+-][\d.,%]* [\p{L}\p{N} .,%]*$/u;

export function isFormula(cell: string): boolean {
  return /^\s*[=+\-@]/.test(cell) && !isNumber(cell) && !HARMLESS.test(cell.trim());
}

/** Puts an apostrophe before each formula. It splits cells as a spreadsheet does, so titles and headers count too. */
export function withFormulasEscaped(csv: string, separator: string): string {
  const cells = new RegExp(`(?:"([^"]*(?:""[^"]*)*)"|(?=[^${separator}\\r\\n]))([^${separator}\\r\\n]*)`, 'g');
  return csv.replace(cells, (whole, inQuotes: string | undefined, bare: string) => {
    if (!isFormula((inQuotes ?? '') + bare)) return whole;
    return inQuotes === undefined ? `'${whole}` : `"'${whole.slice(1)}`;
  });
}
