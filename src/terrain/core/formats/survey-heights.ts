// From a grid's numbers to metres, by its scale, its offset and its unit.
import { FOOT_METERS, US_FOOT_METERS } from '../../../common/crs/crs';
import { quoted } from '../../../common/errors';
import { MAX_HEIGHT_METERS } from '../terrain';
import type { HeightUnit, ImportOptions } from './format';
import type { Heightmap } from './heightmap';
import type { Survey } from './survey';

const METERS_IN: Readonly<Record<HeightUnit, number>> = {
  m: 1,
  dm: 0.1,
  cm: 0.01,
  mm: 0.001,
  ft: FOOT_METERS,
  'us-ft': US_FOOT_METERS,
};

/** A unit's name is free text. The first that matches counts. */
const UNIT_NAMES: readonly (readonly [RegExp, number])[] = [
  [/\b(ftus|usft|sft)\b|(?=.*\b(us|u s|survey)\b).*\b(ft|foot|feet)\b/, US_FOOT_METERS],
  [/\b(ft|foot|feet)\b/, FOOT_METERS],
  [/^(dm|decimet(er|re)s?)\b/, 0.1],
  [/^(cm|centimet(er|re)s?)\b/, 0.01],
  [/^(mm|millimet(er|re)s?)\b/, 0.001],
  [/^(km|kilomet(er|re)s?)\b/, 1000],
  [/^(m|met(er|re)s?)\b/, 1],
  [/^fathoms?\b/, 6 * FOOT_METERS],
];

function metersInNamedUnit(unitName = ''): number | undefined {
  const words = unitName
    .slice(0, 100)
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim();
  return UNIT_NAMES.find(([pattern]) => pattern.test(words))?.[1];
}

/** Where the unit is not stated, and there is reason to think that it may not be metres. */
function doubtOf({ unitName, crs, placement }: Survey): { guess: HeightUnit; reason: string } | undefined {
  const mapMeters = (placement && crs?.metersPerUnit) ?? 1;
  if (Math.abs(mapMeters - FOOT_METERS) < 0.001) {
    const guess = Math.abs(mapMeters - US_FOOT_METERS) < 1e-7 ? 'us-ft' : 'ft';
    return { guess, reason: 'its map is in feet and its heights have no known unit, so they were taken as feet' };
  }
  const unknown = unitName === undefined ? crs?.unknown?.vertical : quoted(unitName);
  if (unknown)
    return { guess: 'm', reason: `its heights' unit, ${unknown}, is not known, so they were taken as metres` };
  return mapMeters === 1
    ? undefined
    : { guess: 'm', reason: 'its map is not in metres, but its heights were taken as metres' };
}

function markAsVoid(values: Float32Array, noData: number): void {
  for (let index = 0; index < values.length; index++) if (values[index] === noData) values[index] = NaN;
}

function scaleToMeters(values: Float32Array, scale: number, offset: number, metersPerUnit: number): void {
  if (scale === 1 && offset === 0 && metersPerUnit === 1) return;
  for (let index = 0; index < values.length; index++) values[index] = (values[index]! * scale + offset) * metersPerUnit;
}

function markTooLargeAsVoid(values: Float32Array): void {
  for (let index = 0; index < values.length; index++)
    if (Math.abs(values[index]!) > MAX_HEIGHT_METERS) values[index] = NaN;
}

/** Changes the values in place. Integers whose meaning nothing states stay as they are, for a range to scale. */
export function withHeightsInMeters(name: string, map: Heightmap, survey: Survey, options: ImportOptions): Heightmap {
  const { scale = 1, offset = 0, unitName, crs } = survey;
  const { integerMax, ...unscaled } = map;
  const guessed = Object.fromEntries(Object.entries(map.guessed ?? {}).filter(([setting]) => setting !== 'range'));
  const { values } = map;
  const noData = Math.fround(survey.noData ?? NaN);
  if (!Number.isNaN(noData)) markAsVoid(values, noData);

  const statedMeters = metersInNamedUnit(unitName) ?? (crs?.metersPerHeightUnit && Math.abs(crs.metersPerHeightUnit));
  const isStated = scale !== 1 || offset !== 0 || statedMeters !== undefined;
  const hasRange = options.range !== undefined || map.stated.range !== undefined;
  if (integerMax !== undefined && !isStated && (hasRange || !options.heightUnit)) return map;

  const doubt = statedMeters === undefined ? doubtOf(survey) : undefined;
  const heightUnit = options.heightUnit ?? doubt?.guess;
  const isDepth = (crs?.metersPerHeightUnit ?? 1) < 0;
  const metersPerUnit = (heightUnit ? METERS_IN[heightUnit] : (statedMeters ?? 1)) * (isDepth ? -1 : 1);
  scaleToMeters(values, scale, offset, metersPerUnit);
  markTooLargeAsVoid(values);
  const remarks = [
    ...(doubt && !options.heightUnit ? [doubt.reason] : []),
    ...(isDepth ? ['it holds depths, which became heights below 0'] : []),
  ];
  return {
    ...unscaled,
    guessed: { ...guessed, ...(heightUnit && { heightUnit }) },
    warnings: [...(map.warnings ?? []), ...remarks.map((remark) => `${name}: ${remark}.`)],
  };
}
