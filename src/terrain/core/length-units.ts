// Lengths as a level's author thinks of them. The level itself, and `get` and `set`, are always in metres.
import type { NumberParam } from '../../common/params';
import type { Purpose } from '../../common/purpose';
import { formatFixed } from '../../common/text';
import { SPRING_ELMOS_PER_METER } from './formats/smf-file';
import { purposeOf, type OnGround } from './purpose';
import { WARCRAFT_UNITS_PER_METER } from './terrain';

export interface LengthUnit {
  readonly symbol: string;
  readonly perMeter: number;
  /** How many fewer decimals it needs than metres do, to be about as fine. */
  readonly spareDecimals: number;
}

export const LENGTH_UNITS: Readonly<Record<Purpose, LengthUnit>> = {
  any: { symbol: 'm', perMeter: 1, spareDecimals: 0 },
  warcraft: { symbol: 'u', perMeter: WARCRAFT_UNITS_PER_METER, spareDecimals: 2 },
  spring: { symbol: 'e', perMeter: SPRING_ELMOS_PER_METER, spareDecimals: 1 },
};

export function lengthUnitOf(level: OnGround): LengthUnit {
  return LENGTH_UNITS[purposeOf(level)];
}

/** Such as "12.5 m", "800 u" or "100 e". `decimals` is how many it would have in metres. */
export function lengthInWords(level: OnGround, meters: number, decimals = 1): string {
  const { symbol, perMeter, spareDecimals } = lengthUnitOf(level);
  return `${formatFixed(meters * perMeter, Math.max(decimals - spareDecimals, 0))} ${symbol}`;
}

/** A parameter as its field shows and takes it. Multiply its own values by `scale` to get those of the field. */
export interface FieldUnit extends Pick<NumberParam<never>, 'label' | 'unit' | 'metric' | 'min' | 'max' | 'decimals'> {
  readonly scale: number;
}

/** A length in metres is shown in the level's unit, and can still be typed in metres. */
export function fieldUnitOf<State>(param: NumberParam<State>, level: OnGround): FieldUnit {
  const { symbol, perMeter, spareDecimals } = lengthUnitOf(level);
  if (param.unit !== 'm' || param.keepsMeters || perMeter === 1) return { ...param, scale: 1 };
  return {
    label: param.label,
    unit: symbol,
    metric: { unit: 'm', perUnit: 1 / perMeter },
    min: param.min * perMeter,
    max: param.max * perMeter,
    decimals: Math.max(param.decimals - spareDecimals, 0),
    scale: perMeter,
  };
}
