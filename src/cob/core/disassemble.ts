import { AXIS_NAMES, INSTRUCTIONS, type Operand } from './bos/instructions';
import type { CobProgram } from './program';

export interface Listing {
  readonly text: string;
  /** For each word of code, its line in the text, from 1. */
  readonly lineAt: Int32Array;
}

const NAME_COLUMNS = 16;
const DATA_WORDS_PER_LINE = 4;

/** One line of the listing: an instruction, or a few words that do not decode as one. */
interface Item {
  readonly start: number;
  end: number;
  readonly isData: boolean;
}

/** A name from the file may hold anything, and must not break a line. */
function printable(name: string): string {
  return name.replace(/\p{Cc}/gu, '?');
}

/** No item reaches across the start of a function, so junk cannot make the next function decode wrongly. */
function itemsOf(code: Int32Array, functionStarts: ReadonlyMap<number, unknown>): Item[] {
  const items: Item[] = [];
  for (let start = 0; start < code.length;) {
    const instruction = INSTRUCTIONS.get(code[start]!);
    const end = start + 1 + (instruction?.operands.length ?? 0);
    const isInstruction =
      end <= code.length && instruction?.operands.every((_, index) => !functionStarts.has(start + 1 + index));
    const last = items.at(-1);
    if (isInstruction) items.push({ start, end, isData: false });
    else if (last?.isData && last.end - last.start < DATA_WORDS_PER_LINE && !functionStarts.has(start)) last.end++;
    else items.push({ start, end: start + 1, isData: true });
    start = items.at(-1)!.end;
  }
  return items;
}

function labelsOf(code: Int32Array, items: readonly Item[]): Map<number, string> {
  const jumps = items.filter(
    ({ start, isData }) => !isData && INSTRUCTIONS.get(code[start]!)!.operands[0] === 'target',
  );
  const targets = new Set(jumps.map(({ start }) => code[start + 1]!));
  const places = [...items.map(({ start }) => start), code.length].filter((start) => targets.has(start));
  return new Map(places.map((start, index) => [start, `L${index + 1}`]));
}

function describeData(words: Int32Array): string {
  const unsigned = Array.from(words, (word) => word >>> 0);
  const bytes = unsigned.flatMap((word) => [0, 8, 16, 24].map((shift) => (word >>> shift) & 0xff));
  const text = String.fromCharCode(...bytes).replace(/[^ -~]/g, '.');
  return `${'data'.padEnd(NAME_COLUMNS)}${unsigned.map((word) => word.toString(16).padStart(8, '0')).join(' ')}  // ${text}`;
}

/** Lists any program, however damaged. Each line of code starts with the index of its first word. */
export function disassemble({ code, functions, pieceNames, staticCount, soundNames }: CobProgram): Listing {
  const headers = new Map<number, string[]>();
  for (const { name, start } of functions) {
    if (!headers.has(start)) headers.set(start, []);
    headers.get(start)!.push(`${printable(name)}:`);
  }
  const items = itemsOf(code, headers);
  const labels = labelsOf(code, items);
  const pieces = pieceNames.map(printable);

  function describeOperand(operand: Operand, value: number): string {
    if (operand === 'constant') return String(value);
    if (operand === 'count') return `(${value})`;
    if (operand === 'target') return labels.get(value) ?? `word ${value}`;
    const names = {
      piece: pieces[value],
      axis: AXIS_NAMES[value],
      function: functions[value]?.name,
      sound: soundNames?.[value],
    };
    return printable(names[operand as keyof typeof names] ?? `${operand}${value}`);
  }

  function describeItem({ start, end, isData }: Item): string {
    if (isData) return describeData(code.subarray(start, end));
    const { name, operands } = INSTRUCTIONS.get(code[start]!)!;
    const values = operands.map((operand, index) => describeOperand(operand, code[start + 1 + index]!));
    return `${name.padEnd(NAME_COLUMNS)}${values.join(' ')}`.trimEnd();
  }

  const lines = [`// pieces: ${pieces.join(', ') || 'none'}`, `// statics: ${staticCount}`];
  function addHeadings(word: number): void {
    for (const header of headers.get(word) ?? []) lines.push('', header);
    if (labels.has(word)) lines.push(`  ${labels.get(word)!}:`);
  }

  const lineAt = new Int32Array(code.length);
  for (const item of items) {
    addHeadings(item.start);
    lineAt.fill(lines.push(`${String(item.start).padStart(8)}  ${describeItem(item)}`), item.start, item.end);
  }
  addHeadings(code.length);
  return { text: `${lines.join('\n')}\n`, lineAt };
}
