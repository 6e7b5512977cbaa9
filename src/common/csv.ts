import Papa from 'papaparse';
import type { NamedBytes } from './bytes';
import { InputError } from './errors';
import { decodeText } from './text';

const SEPARATORS = [',', ';', '\t', '|'];

/** The rows from the header on, without empty ones. The header is the first row that `isHeader` accepts. */
export function readCsv(file: NamedBytes, isHeader: (cells: string[]) => boolean): string[][] | undefined {
  const lines = decodeText(file.bytes).split('\n');
  for (const [index, line] of lines.slice(0, 50).entries()) {
    const delimiter = SEPARATORS.find((candidate) => isHeader(line.split(candidate)));
    if (delimiter === undefined) continue;
    const { data, errors } = Papa.parse<string[]>(lines.slice(index).join('\n'), { delimiter, newline: '\n' });
    const [error] = errors;
    if (error) throw new InputError(`${file.name}: row ${index + (error.row ?? 0) + 1}: ${error.message}.`);
    return data.filter((cells) => cells.some((cell) => cell.trim() !== ''));
  }
  return undefined;
}
