// What a PNG or RAW cannot hold goes into its name, as in hills_257x257_cell2m_0to80m.r16.
import { extensionOf, stemOf } from '../../../common/bytes';
import { sameSize, type GridSize } from '../grid';
import { MAX_HEIGHT_METERS } from '../terrain';
import type { ImportSettings } from './format';

export function nameSuffixOf({ range, cellMeters, size, firstRow }: ImportSettings): string {
  const parts = [
    size && `${size.columns}x${size.rows}`,
    cellMeters && `cell${cellMeters}m`,
    range && `${range.min}to${range.max}m`,
  ];
  return [...parts, firstRow === 'south' && 'southfirst'].map((part) => (part ? `_${part}` : '')).join('');
}

const RAW_SUFFIX = /_\d+x\d+_cell[\d.]+m(_-?[\d.]+to-?[\d.]+m)?(_southfirst)?/g;

/** All the facts in the order in which a RAW is exported with them. A browser may have put " (1)" after them. */
function ownSuffixIn(name: string): string | undefined {
  const [suffix, range] = [...stemOf(name).matchAll(RAW_SUFFIX)].at(-1) ?? [];
  return range !== undefined || extensionOf(name) === 'r32' ? suffix : undefined;
}

export const hasOwnSuffix = (name: string): boolean => ownSuffixIn(name) !== undefined;

export function settingsInName(name: string): ImportSettings {
  // What stands before our own suffix is the level's name, which may well be "Arena 3x3".
  const stem = ownSuffixIn(name) ?? stemOf(name);
  const [[, columns, rows] = [], [, cell] = [], [, min, max] = []] = [
    /(\d+)x(\d+)/i,
    /_cell(\d+(?:\.\d+)?)m/,
    /_(-?\d+(?:\.\d+)?)to(-?\d+(?:\.\d+)?)m/,
  ].map((pattern) => pattern.exec(stem) ?? undefined);
  const range = { min: Number(min), max: Number(max) };
  return {
    ...(columns && { size: { columns: Number(columns), rows: Number(rows) } }),
    ...(Number(cell) > 0 && { cellMeters: Number(cell) }),
    ...(-MAX_HEIGHT_METERS <= range.min && range.min < range.max && range.max <= MAX_HEIGHT_METERS && { range }),
    ...(stem.includes('_southfirst') && { firstRow: 'south' }),
  };
}

/** Our own PNGs and EXRs carry their scale as text, so that they open again without a question. */
const SCALE_KEY = 'Sandtable scale v1';

export function scaleAsText(settings: ImportSettings): Record<string, string> {
  return { [SCALE_KEY]: nameSuffixOf(settings) };
}

export function scaleInText(text: Readonly<Record<string, string>> | undefined, actual: GridSize): ImportSettings {
  const { size, ...scale } = settingsInName(`${text?.[SCALE_KEY] ?? ''}.png`);
  // An image editor may keep the text while it resizes the image.
  return size && sameSize(size, actual) ? { firstRow: 'north', ...scale } : {};
}

export function withoutNameSuffix(stem: string): string {
  return stem.replace(/(_\d+x\d+)?_cell[\d.]+m(_-?[\d.]+to-?[\d.]+m)?(_southfirst)?$/, '');
}
