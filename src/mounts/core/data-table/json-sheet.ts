import { InputError, quoted } from '../../../common/errors';
import { lineAt } from '../../../common/text';
import { cellTextOf, jsonOfCell, valueSplices } from './json-cell';
import { parseJsonTree, type JsonNode } from './json-tree';
import { checkTableSize, pastLimit, TABLE_LIMITS } from './limits';
import { headerKeyOf } from './names';
import { insertion, type Sheet, type Splice } from './sheet';
import type { Cells } from './table';

/** In order of preference: a table with RowName may have Name as an ordinary field. */
const KEY_FIELDS = [/^row[ _]?name$/i, /^---$/, /^name$/i, /^id$/i, /^$/];

type Fields = readonly (JsonNode | undefined)[];

/** A CSV file may begin with a title in brackets, so one bracket is not enough. */
export function looksLikeJson(text: string): boolean {
  return /^\s*(\[\s*[{\]]|\{\s*["}])/.test(text);
}

function memberOf(node: JsonNode, key: string): JsonNode | undefined {
  return node.children.find((child) => child.key?.text === key);
}

/** FModel writes the asset's exports, one of which maps row names to rows. */
function extractedRows(root: JsonNode): JsonNode | undefined {
  const assets = root.kind === 'array' ? root.children.filter((asset) => memberOf(asset, 'Type')) : [root];
  return assets
    .map((asset) => memberOf(asset, 'Rows'))
    .find((rows) => rows?.kind === 'object' && rows.children.every((row) => row.kind === 'object'));
}

function keyFieldOf(rows: readonly JsonNode[]): string {
  const keys = [...new Set(rows.flatMap((row) => row.children.map((member) => member.key!.text)))];
  return KEY_FIELDS.flatMap((pattern) => keys.filter((key) => pattern.test(key.trim())))[0] ?? keys[0] ?? 'Name';
}

/** Sorts each row's members into columns. Rows may order, spell, repeat and omit their keys differently. */
function tabulate(name: string, rows: readonly JsonNode[], keyField: string): { columns: Cells; fields: Fields[] } {
  const columns = [keyField];
  const byHeaderKey = new Map([[headerKeyOf(keyField), [0]]]);
  const firstBySpelling = new Map([[keyField, 0]]);
  const fields = rows.map((row) => {
    const found = [row.key];
    // Exact spellings take their columns first. The rest then match in any case or spacing, or get a new column.
    const unmatched = row.children.filter((member) => {
      const column = firstBySpelling.get(member.key!.text);
      if (column === undefined || found[column]) return true;
      found[column] = member;
      return false;
    });
    for (const member of unmatched) {
      const spelling = member.key!.text;
      const key = headerKeyOf(member.key!.text);
      const similarColumns = byHeaderKey.get(key) ?? [];
      let column = similarColumns.find((index) => !found[index]);
      if (column === undefined) {
        if (similarColumns.length >= TABLE_LIMITS.repeats)
          throw pastLimit(name, TABLE_LIMITS.repeats, `keys like ${quoted(spelling)} in a row`);
        column = columns.push(spelling) - 1;
        byHeaderKey.set(key, [...similarColumns, column]);
        if (!firstBySpelling.has(spelling)) firstBySpelling.set(spelling, column);
        checkTableSize(name, rows.length, columns.length);
      }
      found[column] = member;
    }
    return found;
  });
  return { columns, fields };
}

/** The comma and indentation to put before a child that is appended to `parent`. */
function separatorOf(text: string, parent: JsonNode): string {
  const before = parent.children.at(-2);
  const last = parent.children.at(-1);
  const gap = last ? text.slice(before?.end ?? parent.start + 1, (last.key ?? last).start) : '';
  return before ? gap : `,${gap}`;
}

function memberInsertion(text: string, row: JsonNode, members: readonly (readonly [string, string])[]): Splice {
  const last = row.children.at(-1);
  const separator = separatorOf(text, row);
  const colon = last ? text.slice(last.key!.end, last.start) : ': ';
  const added = members.map(([key, json]) => JSON.stringify(key) + colon + json).join(separator);
  return last ? insertion(last.end, separator + added) : insertion(row.start + 1, added);
}

export function readJsonSheet(name: string, text: string): Sheet {
  const root = parseJsonTree(name, text);
  const extracted = extractedRows(root);
  if (!extracted && root.kind !== 'array')
    throw new InputError(`${name}: a JSON table is an array of rows, or has them under "Rows".`);
  const list = extracted ?? root;
  const nodes = list.children;
  const errorAt = (node: JsonNode, cause: string): InputError =>
    new InputError(`${name}: line ${lineAt(text, node.start)}: ${cause}.`);
  checkTableSize(name, nodes.length, 1);
  const nonObject = nodes.find((node) => node.kind !== 'object');
  if (nonObject) throw errorAt(nonObject, 'a row must be an object in { }');

  const { columns, fields } = tabulate(name, nodes, extracted ? '---' : keyFieldOf(nodes));
  const rows = fields.map((found) => columns.map((_, column) => (found[column] ? cellTextOf(found[column]) : '')));
  const unnamed = rows.findIndex(([rowName]) => !rowName?.trim());
  if (unnamed >= 0) throw errorAt(nodes[unnamed]!, `the row has no ${extracted ? 'name' : columns[0]!}`);

  function jsonAt(row: number, column: number, cell: string): string {
    // A row name such as 007 stays a string, because as a number it would become 7.
    if (column === 0 && !/^[1-9]\d{0,14}$/.test(cell)) return JSON.stringify(cell);
    const isTyped = (found: Fields): boolean => (found[column]?.kind ?? 'null') !== 'null';
    return jsonOfCell(cell, (isTyped(fields[row]!) ? fields[row] : fields.find(isTyped))?.[column]);
  }

  return {
    columns,
    rows,
    defaultDecimalMark: '.',
    rowSeparator: separatorOf(text, list),
    spanOf: (row) => ({ start: (nodes[row]!.key ?? nodes[row]!).start, end: nodes[row]!.end }),
    headerSplices: () => [],
    rowSplices(row, changes, headers) {
      const splices: Splice[][] = [];
      const members: [string, string][] = [];
      for (const [column, cell] of changes) {
        const was = fields[row]![column];
        const json = jsonAt(row, column, cell);
        if (was) splices.push(valueSplices(was, json));
        else members.push([headers[column]!, json]);
      }
      if (members.length > 0) splices.push([memberInsertion(text, nodes[row]!, members)]);
      return splices.flat();
    },
  };
}
