import type { DataTable } from './data-table';

const COMMENT = /\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/g;
/** A section's name, a brace, or a word with perhaps a value, which ends at its semicolon or with its line. */
const TOKEN = /\[([^[\]\n]*)\]|([{}])|([^\s=;[\]{}]+)(?:[^\S\n]*=([^;\n}]*))?/g;

/** The sections of an .fbi or .tdf file. What makes no sense is passed over. */
export function readTdf(text: string): DataTable {
  const root: DataTable = new Map();
  const open = [root];
  let sectionName = '';
  for (const [, name, brace, key, value] of text.replace(COMMENT, ' ').matchAll(TOKEN)) {
    if (name !== undefined) sectionName = name.trim().toLowerCase();
    else if (brace === '{') {
      const section: DataTable = new Map();
      open.at(-1)!.set(sectionName, section);
      open.push(section);
    } else if (brace === '}' && open.length > 1) open.pop();
    else if (value !== undefined) open.at(-1)!.set(key!.toLowerCase(), value.trim().replace(/^"(.*)"$/, '$1'));
  }
  return root;
}
