// Which of Ctrl+K's entries fit what was typed, and in what order.
import type { Entry } from './entries';

/** Lower case, in one spelling for both sides of the Atlantic. */
function plain(text: string): string {
  return text
    .toLowerCase()
    .replace('…', '')
    .replaceAll('colour', 'color')
    .replaceAll('centre', 'center')
    .replaceAll('metre', 'meter')
    .replaceAll('grey', 'gray');
}

function beginsAWord(text: string, word: string): boolean {
  const textsBefore = text.split(word).slice(0, -1);
  return textsBefore.some((before, index) => (before === '' ? index === 0 : !/[a-z]$/.test(before)));
}

/** So that "rivers", "boxes" and "painting" find River, Box and Paint. Short words stay, lest they fit everything. */
function stemOf(word: string): string {
  return word.replace(/(?<=.{3})(ing|es|s)$/, '');
}

/**
 * Every word must begin one of an entry's. Those whose own label has them come first, then those that only their help
 * fits, then those that fit only without a word's ending. Entries that cannot run now come after all that can.
 */
export function matching(entries: readonly Entry[], query: string): Entry[] {
  const wanted = plain(query).split(/\s+/).filter(Boolean);
  if (wanted.length === 0) return entries.filter(({ isDisabled }) => !isDisabled);
  const hasAll = (text: string, words = wanted): boolean => words.every((word) => beginsAWord(plain(text), word));
  const stems = wanted.map(stemOf);
  const rankOf = ({ label, place, words = '', help }: Entry): number =>
    [
      plain(label) === wanted.join(' '),
      plain(label).startsWith(wanted.join(' ')),
      hasAll(label),
      hasAll(`${label} ${place} ${words}`),
      hasAll(`${label} ${place} ${words} ${help}`),
      hasAll(label, stems),
      hasAll(`${label} ${place} ${words}`, stems),
    ].indexOf(true);
  const ranked = entries.map((entry) => ({ entry, rank: rankOf(entry) })).filter(({ rank }) => rank >= 0);
  const ordered = ranked.sort((a, b) => a.rank - b.rank).map(({ entry }) => entry);
  return [...ordered.filter(({ isDisabled }) => !isDisabled), ...ordered.filter(({ isDisabled }) => isDisabled)];
}
