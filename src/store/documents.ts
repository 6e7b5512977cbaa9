// Knows which parts of a level the user has edited, so that opening a file never replaces those without a word.
import { sameBytes } from '../common/bytes';
import { partOf, type Mechanic } from './mechanic';
import type { Registry } from './registry';
import type { Level } from './state';

/** A part of the level that a file can replace as a whole, such as one script or one table. */
export interface LevelDocument {
  /** Tells it from its mechanic's other documents. Level files store it, so it must not change between releases. */
  readonly key: string;
  /** As a sentence names it: "the ground", "walker.bos". */
  readonly name: string;
  /** It has changed when any of these has. Bytes are compared by content, and anything else by identity. */
  readonly content: readonly unknown[];
  /** Whether its content is one list, which a file can add to without replacing anything. */
  readonly isList?: boolean;
}

const fullKeyOf = (mechanic: Mechanic, { key }: LevelDocument): string => `${mechanic.key}/${key}`;

function isSameValue(a: unknown, b: unknown): boolean {
  return a === b || (a instanceof Uint8Array && b instanceof Uint8Array && sameBytes(a, b));
}

function hasSameContent({ content }: LevelDocument, other: LevelDocument | undefined): boolean {
  return (
    content.length === other?.content.length && content.every((value, at) => isSameValue(value, other.content[at]))
  );
}

function isKeptIn(document: LevelDocument, other: LevelDocument): boolean {
  if (!document.isList) return hasSameContent(document, other);
  const longer = other.content[0] as readonly unknown[];
  return (document.content[0] as readonly unknown[]).every((item, at) => item === longer[at]);
}

/** Those of `level` that `other` lacks or has changed. Their keys begin with their mechanics'. */
function documentsOnlyIn(
  { mechanics }: Registry,
  level: Level,
  other: Level,
  isAlike: typeof isKeptIn = hasSameContent,
): LevelDocument[] {
  return mechanics.flatMap((mechanic) => {
    if (!mechanic.documents || partOf(level, mechanic) === partOf(other, mechanic)) return [];
    const others = mechanic.documents(partOf(other, mechanic));
    return mechanic
      .documents(partOf(level, mechanic))
      .filter((document) => !others.some((twin) => twin.key === document.key && isAlike(document, twin)))
      .map((document) => ({ ...document, key: fullKeyOf(mechanic, document) }));
  });
}

/** Those of `before` that a file has replaced in `after`. */
export function documentsReplacedIn(registry: Registry, before: Level, after: Level): LevelDocument[] {
  return documentsOnlyIn(registry, before, after, isKeptIn);
}

function withEdited(level: Level, keys: readonly string[]): Level {
  const editedKeys = [...new Set(keys)].sort();
  const isSame =
    editedKeys.length === level.editedKeys.length && editedKeys.every((key) => level.editedKeys.includes(key));
  return isSame ? level : { ...level, editedKeys };
}

/** For a change that came from elsewhere: what it has replaced is no longer the user's. */
export function withoutReplacedEdits(registry: Registry, before: Level, after: Level): Level {
  const replacedKeys = documentsReplacedIn(registry, before, after).map(({ key }) => key);
  const stays = (key: string): boolean => !replacedKeys.includes(key);
  const level = withEdited(after, after.editedKeys.filter(stays));
  return level.uncertainKeys.every(stays) ? level : { ...level, uncertainKeys: level.uncertainKeys.filter(stays) };
}

export function documentKeysIn({ mechanics }: Registry, level: Level): string[] {
  return mechanics.flatMap((mechanic) =>
    (mechanic.documents?.(partOf(level, mechanic)) ?? []).map((document) => fullKeyOf(mechanic, document)),
  );
}

/** For a change that the user has made. */
export function withEditsNoted(registry: Registry, before: Level, after: Level): Level {
  const changedKeys = documentsOnlyIn(registry, after, before).map(({ key }) => key);
  const replacedKeys = documentsOnlyIn(registry, before, after).map(({ key }) => key);
  return withEdited(after, [...before.editedKeys.filter((key) => !replacedKeys.includes(key)), ...changedKeys]);
}
