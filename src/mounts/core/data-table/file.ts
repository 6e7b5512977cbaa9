import type { NamedBytes } from '../../../common/bytes';
import { decodeExactly } from '../../../common/encoding';
import { InputError } from '../../../common/errors';
import { readCsvSheet } from './csv-sheet';
import { writeDevKitCsv } from './dev-kit-csv';
import { withFormulasDisarmed } from './formulas';
import { looksLikeJson, readJsonSheet } from './json-sheet';
import { pastLimit, TABLE_LIMITS } from './limits';
import { knownColumnCounter } from './names';
import { patchedText, type Sheet } from './sheet';
import type { Cells, DataTable, TableFormat } from './table';

function readSheet(name: string, text: string, knownColumns: Cells): Sheet {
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

/** Reads CSV or JSON, by its content. The header must have at least one of the known columns. */
export function readDataTable({ name, bytes }: NamedBytes, knownColumns: string | readonly string[]): DataTable {
  if (bytes.length > TABLE_LIMITS.megabytes * 2 ** 20) throw pastLimit(name, TABLE_LIMITS.megabytes, 'MB');
  const { columns, rows } = readSheet(name, decodeExactly(bytes).text, [knownColumns].flat());
  return { name, columns, rows, source: bytes };
}

/** What `writeDataTable` will write, whatever the table's name says. */
export function tableFormatOf({ source }: DataTable): TableFormat {
  return source && looksLikeJson(decodeExactly(source).text) ? 'json' : 'csv';
}

/** The table's own file with only the edits written in, or the Dev Kit's CSV if it has none. */
export function writeDataTable(table: DataTable): Uint8Array {
  if (!table.source) return writeDevKitCsv(table);
  const { text, encode } = decodeExactly(table.source);
  const sheet = readSheet(table.name, text, table.columns);
  // Edits only ever append rows and columns, so both match the file's by position.
  if (sheet.rows.length > table.rows.length || sheet.columns.some((header, index) => header !== table.columns[index]))
    throw new InputError(`${table.name}: the table lacks rows or columns of its file. Open the file again.`);
  const patched = patchedText(text, sheet, table);
  return encode(sheet.separator === undefined ? patched : withFormulasDisarmed(patched, sheet.separator), true);
}
