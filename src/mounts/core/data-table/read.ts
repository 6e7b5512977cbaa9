import { sameBytes, type NamedBytes } from '../../../common/bytes';
import { decodeExactly } from '../../../common/encoding';
import { InputError } from '../../../common/errors';
import { lineAt } from '../../../common/text';
import { readCsvSheet } from './csv-sheet';
import { looksLikeJson, readJsonSheet } from './json-sheet';
import { pastLimit, TABLE_LIMITS } from './limits';
import { knownColumnCounter } from './names';
import type { Sheet } from './sheet';
import type { Cells, DataTable, TableFormat } from './table';

const REPLACEMENT_CHARACTER = '\ufffd';

export function readSheet(name: string, text: string, knownColumns: Cells): Sheet {
  const countKnown = knownColumnCounter(knownColumns);
  const sheet = looksLikeJson(text) ? readJsonSheet(name, text) : readCsvSheet(name, text, countKnown);
  if (sheet?.rows.length === 0) throw new InputError(`${name}: the table has no named rows.`);
  if (sheet && countKnown(sheet.columns) > 0) return sheet;
  if (text.trim() === '') throw new InputError(`${name}: the file is empty.`);
  if (!sheet && /^\[\s*\{/m.test(text.slice(0, 4096)))
    throw new InputError(`${name}: there is text before the JSON. Remove all that precedes the first [.`);
  const wanted = `${knownColumns.length === 1 ? 'the column' : 'any of the columns'} ${knownColumns.join(', ')}`;
  throw new InputError(`${name}: no header row has ${wanted}. A DataTable in CSV or JSON is needed.`);
}

/** Export copies the file's text, so bytes that could not be decoded would be lost there. */
function decodeWithoutLoss({ name, bytes }: NamedBytes): string {
  const { text, encode } = decodeExactly(bytes);
  const replacedAt = text.indexOf(REPLACEMENT_CHARACTER);
  if (replacedAt >= 0 && !sameBytes(encode(text, false), bytes))
    throw new InputError(`${name}: line ${lineAt(text, replacedAt)}: the text is damaged or cut short.`);
  return text;
}

/** Reads CSV or JSON, by its content. The header must have at least one of the known columns. */
export function readDataTable({ name, bytes }: NamedBytes, knownColumns: string | readonly string[]): DataTable {
  if (bytes.length > TABLE_LIMITS.megabytes * 2 ** 20) throw pastLimit(name, TABLE_LIMITS.megabytes, 'MB');
  const { columns, rows } = readSheet(name, decodeWithoutLoss({ name, bytes }), [knownColumns].flat());
  return { name, columns, rows, source: bytes };
}

/** What `writeDataTable` will write, whatever the table's name says. */
export function tableFormatOf({ source }: DataTable): TableFormat {
  return source && looksLikeJson(decodeExactly(source).text) ? 'json' : 'csv';
}
