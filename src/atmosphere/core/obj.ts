// three's OBJ loader accepts any text without an error, so a file is checked and cleaned here first.
import type { NamedBytes } from '../../common/bytes';
import { InputError, quoted } from '../../common/errors';
import { counted, decodeText, parseDecimal } from '../../common/text';
import { SCENERY_LIMITS } from './scenery';

const NUMBERS_NEEDED = new Map([['v', 3], ['vt', 1], ['vn', 3]]); // prettier-ignore
const LISTS = [...NUMBERS_NEEDED.keys()];
const NAMING_KEYWORDS = ['o', 'g', 's', 'usemtl'];

/** The lines that describe faces, with decimal points, and the material files that they ask for. */
export function cleanObj({ name, bytes }: NamedBytes): { text: string; libraries: string[] } {
  const kept: string[] = [];
  const libraries: string[] = [];
  const counts = [0, 0, 0];
  const continuedLines: string[] = [];
  let triangleCount = 0;
  for (const [index, line] of decodeText(bytes).split('\n').entries()) {
    const content = line.split('#', 1)[0]!;
    const isContinued = content.endsWith('\\');
    continuedLines.push(isContinued ? content.slice(0, -1) : content);
    if (isContinued) continue;
    const [first = '', ...words] = continuedLines.splice(0).join(' ').trim().split(/\s+/);
    const kind = first.toLowerCase();
    const refuse = (problem: string): never => {
      throw new InputError(`${name}:${index + 1}: ${problem}.`);
    };
    const needed = NUMBERS_NEEDED.get(kind);
    if (needed) {
      const numbers = words.map((word) =>
        Math.abs(parseDecimal(word)) < 1e9 ? parseDecimal(word) : refuse(`${quoted(word)} is not a coordinate`),
      );
      if (numbers.length < needed) refuse(`${kind} needs ${counted(needed, 'number')}`);
      counts[LISTS.indexOf(kind)]!++;
      kept.push(`${kind} ${numbers.join(' ')}${numbers.length === 1 ? ' 0' : ''}`);
    } else if (kind === 'f') {
      if (words.length < 3) refuse('a face needs three corners');
      const isKnown = (part: string, list: number): boolean =>
        (list > 0 && part === '') || (/^-?[1-9]\d*$/.test(part) && Math.abs(Number(part)) <= (counts[list] ?? 0));
      const unknown = words.find((corner) => !corner.split('/').every(isKnown));
      if (unknown !== undefined) refuse(`the corner ${quoted(unknown)} is not among the vertices before it`);
      triangleCount += words.length - 2;
      if (triangleCount > SCENERY_LIMITS.triangles)
        refuse(`scenery may have ${counted(SCENERY_LIMITS.triangles, 'triangle')}`);
      kept.push(`f ${words.join(' ')}`);
    } else if (kind === 'mtllib') libraries.push(words.join(' '));
    else if (NAMING_KEYWORDS.includes(kind) && words.length > 0) kept.push(`${kind} ${words.join(' ')}`);
  }
  if (triangleCount === 0) throw new InputError(`${name}: it has no faces, so it is empty or not a Wavefront OBJ.`);
  return { text: kept.join('\n'), libraries };
}
