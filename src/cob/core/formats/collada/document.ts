import { parseXml, XmlElement } from '@rgrove/parse-xml';
import type { NamedBytes } from '../../../../common/bytes';
import { InputError, messageOf, quoted } from '../../../../common/errors';
import { memoByIdentity } from '../../../../common/memo';
import { decodeText } from '../../../../common/text';

const MAX_BYTES = 64 * 2 ** 20;
const MAX_NUMBERS = 24_000_000;

export type { XmlElement };

/** A COLLADA file with checked access to what its elements refer to. */
export interface ColladaDocument {
  readonly root: XmlElement;
  refuse(problem: string): never;
  /** The element that an attribute such as `url="#id"` names. */
  target(element: XmlElement, attribute: string): XmlElement;
  /** The numbers in an element's text. */
  numbers(element: XmlElement | undefined): Float64Array;
  /** Counts numbers against the limit, since any number of nodes may share one large mesh. */
  chargeBudget(numberCount: number): void;
}

export function childrenOf(element: XmlElement | undefined, name?: string): XmlElement[] {
  const elements = element?.children.filter((child) => child instanceof XmlElement) ?? [];
  return name === undefined ? elements : elements.filter((child) => child.name === name);
}

/** The first element down a path of names. */
export function childAt(element: XmlElement | undefined, ...names: string[]): XmlElement | undefined {
  return names.reduce((parent, name) => childrenOf(parent, name)[0], element);
}

/** How C libraries print what is no number, as exporters do for the normal of a face without an area. */
const NOT_A_NUMBER = /nan|inf|#ind/i;

/** Some exporters write decimal commas, which the engine reads too. */
export function numberIn(word: string): number {
  return NOT_A_NUMBER.test(word) ? 0 : Number(word.replace(',', '.'));
}

function rootOf({ name, bytes }: NamedBytes): XmlElement {
  if (bytes.length > MAX_BYTES)
    throw new InputError(`${name}: a COLLADA model may have at most ${MAX_BYTES >> 20} MiB.`);
  let root: XmlElement | null;
  try {
    ({ root } = parseXml(decodeText(bytes).trimStart(), { ignoreUndefinedEntities: true }));
  } catch (error) {
    throw new InputError(`${name}: it is not sound XML: ${messageOf(error).split('\n')[0]}. Export it again.`);
  }
  if (root?.name !== 'COLLADA') throw new InputError(`${name}: it is XML, but not a COLLADA model.`);
  return root;
}

export function openCollada(file: NamedBytes): ColladaDocument {
  const root = rootOf(file);
  let numbersLeft = MAX_NUMBERS;
  const byId = new Map<string, XmlElement>();
  const elements = [root];
  for (const element of elements) {
    const { id } = element.attributes;
    // A node often shares its id with its mesh or its scene, and is the one that is seldom referred to.
    if (id !== undefined && (element.name !== 'node' || !byId.has(id))) byId.set(id, element);
    for (const child of childrenOf(element)) elements.push(child);
  }

  function refuse(problem: string): never {
    throw new InputError(`${file.name}: ${problem}.`);
  }

  const numbersIn = memoByIdentity(({ name, text }: XmlElement) =>
    Float64Array.from(text.match(/\S+/g) ?? [], (word) => {
      const number = numberIn(word);
      return Number.isFinite(number) ? number : refuse(`a <${name}> holds ${quoted(word)}, which is not a number`);
    }),
  );

  return {
    root,
    refuse,
    target(element, attribute) {
      const url = element.attributes[attribute] ?? '';
      return (
        byId.get(url.replace(/^#/, '')) ?? refuse(`a <${element.name}> refers to ${quoted(url)}, which is not in it`)
      );
    },
    numbers: (element) => (element ? numbersIn(element) : new Float64Array()),
    chargeBudget(numberCount) {
      numbersLeft -= numberCount;
      if (numbersLeft < 0) refuse('it has too much geometry for a unit. Keep it under a million vertices');
    },
  };
}
