import { extensionOf } from '../../../common/bytes';
import { memoByIdentity } from '../../../common/memo';
import { PICTURE_EXTENSIONS } from '../formats/pictures/read-picture';

interface Entry {
  readonly index: number;
  readonly parts: readonly string[];
}

/** In lower case, with `.` and `..` worked out. A `..` above the top is dropped. */
function partsOf(path: string): string[] {
  const parts: string[] = [];
  for (const part of path.trim().toLowerCase().split(/[/\\]/)) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts;
}

const entriesByName = memoByIdentity((files: readonly { readonly path: string }[]) => {
  const entries = new Map<string | undefined, Entry[]>();
  for (const [index, { path }] of files.entries()) {
    const parts = partsOf(path);
    const sameName = entries.get(parts.at(-1)) ?? [];
    entries.set(parts.at(-1), sameName);
    sameName.push({ index, parts });
  }
  return entries;
});

function endsWith(parts: readonly string[], end: readonly string[]): boolean {
  return end.every((part, index) => part === parts[parts.length - end.length + index]);
}

/** The entry that shares the most leading folders with `folder`. Of equals, the one with the shortest path wins. */
function nearest(entries: readonly Entry[], folder: readonly string[]): Entry | undefined {
  const shared = ({ parts }: Entry): number => parts.findIndex((part, index) => part !== folder[index]);
  return entries.toSorted((a, b) => shared(b) - shared(a) || a.parts.length - b.parts.length)[0];
}

function indexOf(files: readonly { readonly path: string }[], wanted: string, from: string): number | undefined {
  const folder = partsOf(from).slice(0, -1);
  const parts = partsOf(wanted);
  const isPicture = PICTURE_EXTENSIONS.includes(extensionOf(wanted));
  const sameName = entriesByName(files).get(parts.at(-1)) ?? [];
  const beside = partsOf(`${folder.join('/')}/${wanted}`);
  const rules: ((path: readonly string[]) => boolean)[] = [
    (path) => path.length === beside.length && endsWith(path, beside),
    (path) => isPicture && endsWith(path, ['unittextures', ...parts]),
    (path) => endsWith(path, parts),
    () => true,
  ];
  // A unit's build picture often has the name of its texture.
  const candidates = sameName.filter((entry) => !entry.parts.includes('unitpics') || parts.includes('unitpics'));
  for (const rule of rules) {
    const matches = candidates.filter((entry) => rule(entry.parts));
    if (matches.length > 0) return nearest(matches, folder)?.index;
  }
  return undefined;
}

/**
 * Finds a file as a game names it, in any letter case and with either slash: beside the file `from`, then by the end
 * of its path, then by its name alone. A picture may have another picture extension. `files` is indexed once, so it
 * must not change afterwards.
 */
export function findIn<File extends { readonly path: string }>(
  files: readonly File[],
  wanted: string,
  from = '',
): File | undefined {
  const name = wanted.trim();
  const otherExtensions = PICTURE_EXTENSIONS.includes(extensionOf(name)) ? PICTURE_EXTENSIONS : [];
  for (const spelling of [
    name,
    ...otherExtensions.map((extension) => name.slice(0, name.lastIndexOf('.') + 1) + extension),
  ]) {
    const index = indexOf(files, spelling, from);
    if (index !== undefined) return files[index];
  }
  return undefined;
}
