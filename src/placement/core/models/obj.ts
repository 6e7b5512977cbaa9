// Reads a Wavefront OBJ into arrays that are ready to draw. three's loader accepts any text without an error, reports
// no progress, and repeats every vertex for each triangle.
import type { NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import { counted, decodeText, parseDecimal } from '../../../common/text';
import { MODEL_LIMITS } from './model';

/** In the order of a corner's indices, `v/vt/vn`. `size` numbers are kept of each line. */
const LISTS = [
  { keyword: 'v', needed: 3, size: 3 },
  { keyword: 'vt', needed: 1, size: 2 },
  { keyword: 'vn', needed: 3, size: 3 },
] as const;
const LINES_PER_REPORT = 50_000;
const ABSENT = -1;

type Triple = [number, number, number];
/** A corner's indices into the three lists, from 0. */
type Corner = readonly [position: number, uv: number, normal: number];

/** The triangles of one object that have one material. */
export interface ObjPart {
  /** Empty before the file names an object or a group. */
  readonly name: string;
  readonly material: string;
  readonly positions: Float32Array;
  /** Empty unless a corner has them. */
  readonly uvs: Float32Array;
  /** Empty for faces that have none, which are shaded flat. */
  readonly normals: Float32Array;
  readonly indices: Uint32Array;
}

export interface ObjModel {
  readonly parts: readonly ObjPart[];
  /** The material files that it asks for. */
  readonly libraries: readonly string[];
}

/** Gives each different corner one vertex. */
class PartBuilder {
  readonly #name: string;
  readonly #material: string;
  readonly #hasNormals: boolean;
  readonly #vertexByCorner = new Map<number | string, number>();
  readonly #corners: Corner[] = [];
  readonly #indices: number[] = [];

  constructor(name: string, material: string, hasNormals: boolean) {
    this.#name = name;
    this.#material = material;
    this.#hasNormals = hasNormals;
  }

  #vertexOf(corner: Corner): number {
    const [position, uv, normal] = corner;
    const key = uv === ABSENT && normal === ABSENT ? position : corner.join();
    const known = this.#vertexByCorner.get(key);
    if (known !== undefined) return known;
    this.#vertexByCorner.set(key, this.#corners.length);
    return this.#corners.push(corner) - 1;
  }

  addFace(corners: readonly Corner[]): void {
    const vertices = corners.map((corner) => this.#vertexOf(corner));
    for (let next = 2; next < vertices.length; next++)
      this.#indices.push(vertices[0]!, vertices[next - 1]!, vertices[next]!);
  }

  #gather(lists: readonly number[][], list: 0 | 1 | 2): Float32Array {
    const { size } = LISTS[list];
    const values = new Float32Array(this.#corners.length * size);
    for (const [vertex, corner] of this.#corners.entries())
      for (let axis = 0; axis < size; axis++)
        values[vertex * size + axis] = lists[list]![corner[list] * size + axis] ?? 0;
    return values;
  }

  finish(lists: readonly number[][]): ObjPart {
    const positions = this.#gather(lists, 0);
    const uvs = this.#corners.some(([, uv]) => uv !== ABSENT) ? this.#gather(lists, 1) : new Float32Array();
    const normals = this.#hasNormals ? this.#gather(lists, 2) : new Float32Array();
    const indices = new Uint32Array(this.#indices);
    return { name: this.#name, material: this.#material, positions, uvs, normals, indices };
  }
}

/** The words of each statement, without comments. A backslash continues it on the next line. */
export function* statementsIn(
  text: string,
  onProgress: (share: number) => void = () => undefined,
): Generator<{ words: string[]; line: number }> {
  let continued = '';
  for (let start = 0, line = 1; start <= text.length; line++) {
    const lineEnd = text.indexOf('\n', start);
    const end = lineEnd < 0 ? text.length : lineEnd;
    const whole = text.slice(start, end);
    const content = whole.includes('#') ? whole.slice(0, whole.indexOf('#')) : whole;
    start = end + 1;
    if (line % LINES_PER_REPORT === 0) onProgress(end / text.length);
    if (content.endsWith('\\')) continued += `${content.slice(0, -1)} `;
    else {
      yield { words: (continued + content).trim().split(/\s+/), line };
      continued = '';
    }
  }
}

/** Undefined if it names what the lists do not hold yet. A negative index counts back from the end. */
function cornerOf(word: string, lists: readonly number[][]): Corner | undefined {
  const corner: Triple = [ABSENT, ABSENT, ABSENT];
  // Splitting is slow, and large files often have positions alone.
  const texts = word.includes('/') ? word.split('/') : [word];
  for (let list = 0; list < texts.length; list++) {
    const text = texts[list]!;
    if (list > 0 && text === '') continue;
    const count = list < LISTS.length ? lists[list]!.length / LISTS[list]!.size : 0;
    const index = Number(text);
    if (!/^-?[1-9]\d*$/.test(text) || Math.abs(index) > count) return undefined;
    corner[list] = index > 0 ? index - 1 : count + index;
  }
  return corner;
}

export function readObj({ name, bytes }: NamedBytes, onProgress: (share: number) => void = () => undefined): ObjModel {
  const lists = LISTS.map((): number[] => []);
  const builders = new Map<string, PartBuilder>();
  const libraries: string[] = [];
  let material = '';
  let objectName = '';
  let groupName = '';
  let triangleCount = 0;
  let lineNumber = 0;

  function refuse(problem: string): never {
    throw new InputError(`${name}:${lineNumber}: ${problem}.`);
  }

  function addToList(list: number, words: readonly string[]): void {
    const { keyword, needed, size } = LISTS[list]!;
    const numbers = words.map(parseDecimal);
    const wrong = numbers.findIndex((number) => !(Math.abs(number) < 1e9));
    if (wrong >= 0) refuse(`${quoted(words[wrong]!)} is not a coordinate`);
    if (numbers.length < needed) refuse(`${keyword} needs ${counted(needed, 'number')}`);
    for (let axis = 0; axis < size; axis++) lists[list]!.push(numbers[axis] ?? 0);
  }

  function addFace(words: readonly string[]): void {
    if (words.length < 3) refuse('a face needs three corners');
    const corners = words.map(
      (word) => cornerOf(word, lists) ?? refuse(`the corner ${quoted(word)} is not among the vertices before it`),
    );
    triangleCount += corners.length - 2;
    if (triangleCount > MODEL_LIMITS.triangles)
      refuse(`a model may have ${counted(MODEL_LIMITS.triangles, 'triangle')}`);
    const hasNormals = corners.every(([, , normal]) => normal !== ABSENT);
    // Past the limit, further objects share one part without a name.
    const partName = builders.size < MODEL_LIMITS.nodes ? objectName || groupName : '';
    const key = `${hasNormals}\n${partName}\n${material}`;
    if (!builders.has(key)) builders.set(key, new PartBuilder(partName, material, hasNormals));
    builders.get(key)!.addFace(corners);
  }

  for (const { words, line } of statementsIn(decodeText(bytes), onProgress)) {
    lineNumber = line;
    const kind = words.shift()!.toLowerCase();
    const list = LISTS.findIndex(({ keyword }) => keyword === kind);
    if (list >= 0) addToList(list, words);
    else if (kind === 'f') addFace(words);
    else if (kind === 'o') objectName = words.join(' ');
    else if (kind === 'g') groupName = words.join(' ');
    else if (kind === 'mtllib') libraries.push(words.join(' '));
    else if (kind === 'usemtl' && words.length > 0) material = words.join(' ');
  }
  if (triangleCount === 0) throw new InputError(`${name}: it has no faces, so it is empty or not a Wavefront OBJ.`);
  return { parts: [...builders.values()].map((builder) => builder.finish(lists)), libraries };
}
