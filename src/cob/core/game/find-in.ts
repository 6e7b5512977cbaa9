import { extensionOf } from '../../../common/bytes';
import { gamePath } from '../../../common/lua';
import { memoByIdentity } from '../../../common/memo';
import { PICTURE_EXTENSIONS } from '../formats/pictures/read-picture';

interface Entry {
  readonly index: number;
  readonly parts: readonly string[];
}

const partsOf = (path: string): string[] => gamePath(path.trim()).match(/[^/]+/g) ?? [];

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

/** How well a file's path fits the name that is wanted, from best to worst. */
const FITS = ['beside', 'amongTextures', 'byEnd', 'byName'] as const;

function indexOf(
  files: readonly { readonly path: string }[],
  wanted: string,
  from: string,
  fit: (typeof FITS)[number],
): number | undefined {
  const parts = partsOf(wanted);
  const sameName = entriesByName(files).get(parts.at(-1));
  if (!sameName) return undefined;
  const folder = partsOf(from).slice(0, -1);
  const end = {
    beside: partsOf(`${folder.join('/')}/${wanted}`),
    amongTextures: PICTURE_EXTENSIONS.includes(extensionOf(wanted)) ? ['unittextures', ...parts] : parts,
    byEnd: parts,
    byName: [],
  }[fit];
  const matches = sameName.filter(
    (entry) =>
      endsWith(entry.parts, end) &&
      (fit !== 'beside' || entry.parts.length === end.length) &&
      // A unit's build picture often has the name of its texture.
      (!entry.parts.includes('unitpics') || parts.includes('unitpics')),
  );
  return nearest(matches, folder)?.index;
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
  const spellings = [name, ...otherExtensions.map((extension) => name.slice(0, name.lastIndexOf('.') + 1) + extension)];
  // A file in the wrong folder is the last resort, after those in the right one under any extension.
  for (const fits of [FITS.slice(0, -1), FITS.slice(-1)]) {
    for (const spelling of spellings) {
      for (const fit of fits) {
        const index = indexOf(files, spelling, from, fit);
        if (index !== undefined) return files[index];
      }
    }
  }
  return undefined;
}
