// What a level holds, as told to someone who is about to hand it to others.
import { withoutReplacedEdits } from './documents';
import type { Registry } from './registry';
import type { Level } from './state';

export interface LevelContent {
  readonly id: string;
  readonly label: string;
  /** The files or items that it is made of. */
  readonly names: readonly string[];
  /** The part of the viewer that only this needs. See scripts/viewer-bundle.js. */
  readonly addOn?: string;
  /** For what the level can be shown and ridden without. `effect` is a sentence on what is then lost. */
  readonly optional?: { readonly effect: string; leaveOut(level: Level): Level };
}

function unknownContentOf({ unknownSections }: Level): LevelContent {
  return {
    id: 'unknown',
    label: 'Parts from a newer Sandtable',
    names: [...unknownSections.keys()].filter((path) => !path.includes('/')),
    optional: { effect: 'The page looks the same.', leaveOut: (level) => ({ ...level, unknownSections: new Map() }) },
  };
}

export function contentsOf({ mechanics }: Registry, level: Level): LevelContent[] {
  const contents = [...mechanics.flatMap((mechanic) => mechanic.contents?.(level) ?? []), unknownContentOf(level)];
  return contents.filter(({ names }) => names.length > 0);
}

/** The list of edited documents is saved too, so the names of those that are left out go from it. */
export function withoutContents(registry: Registry, whole: Level, ids: readonly string[]): Level {
  const level = contentsOf(registry, whole)
    .filter(({ id }) => ids.includes(id))
    .reduce((rest, { optional }) => optional?.leaveOut(rest) ?? rest, whole);
  return withoutReplacedEdits(registry, whole, level);
}
