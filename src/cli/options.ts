import { InvalidArgumentError } from 'commander';
import { parseDecimal, typedNumber } from '../common/text';
import { MAX_HEIGHT_METERS, type GridSize, type Range } from '../terrain/core';

export function wholeNumberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from 0 to ${max}.`);
  };
}

export function numberWithin({ min, max }: Range): (text: string) => number {
  return (text) => {
    const value = typedNumber(text);
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

export function heightRange(text: string): Range {
  const [min = NaN, max = NaN, ...extra] = text.split(',').map(parseDecimal);
  if (extra.length === 0 && -MAX_HEIGHT_METERS <= min && min < max && max <= MAX_HEIGHT_METERS) return { min, max };
  throw new InvalidArgumentError(`Write two heights within ±${MAX_HEIGHT_METERS} m, the lower first, as in -20,300.`);
}

export function gridSize(text: string): GridSize {
  const [, columns = 0, rows = 0] = /^(\d+)[x×](\d+)$/i.exec(text)?.map(Number) ?? [];
  if (Math.min(columns, rows) >= 2) return { columns, rows };
  throw new InvalidArgumentError('Write columns and rows of at least 2, as in 513x257.');
}

/** Autosave belongs to an address, so the port stays the same from one day to the next. */
export const DEFAULT_PORT = 5180;
