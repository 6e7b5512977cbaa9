// The colours of speed, which the card and the road share.
import { clamp } from '../../../common/maths';
import { topSpeedOf, type Run } from '../../core';

/** From a standstill to the saddle's sprint. They also differ in lightness, for those who mix up red and green. */
export const SPEED_COLOURS = ['#d7263d', '#ea4b35', '#f8742f', '#fda339', '#fbd24b', '#d5e85a', '#8fe88b', '#5ff0d8'];
/** From this share of the sprint's speed, the road has the last colour. */
const FULL_SPEED_SHARE = 0.96;

/** An index into SPEED_COLOURS. */
export function speedBandOf({ plan }: Run, metersPerSecond: number): number {
  const last = SPEED_COLOURS.length - 1;
  const share = metersPerSecond / (FULL_SPEED_SHARE * topSpeedOf(plan.tuning, 'Sprint'));
  return clamp(Math.floor(last * share), 0, last);
}
