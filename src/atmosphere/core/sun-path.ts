// The sun's path over a place at 45° north in late April, when it rises at 5:11 and sets at 18:49.
import { clamp, length } from '../../common/maths';
import { atan2Degrees, cosDegrees, sinDegrees } from '../../common/portable-maths';

const LATITUDE_DEGREES = 45;
const DECLINATION_DEGREES = 12;
const DEGREES_PER_HOUR = 15;

export interface Direction {
  /** Clockwise from north, from 0 up to 360. */
  readonly yawDegrees: number;
  /** Above the horizon. */
  readonly pitchDegrees: number;
}

/** `bearingDegrees` is where the sun stands at noon: 180 is south. */
export function sunAt(hour: number, bearingDegrees: number): Direction {
  const hourAngleDegrees = (hour - 12) * DEGREES_PER_HOUR;
  const towardEquator = cosDegrees(DECLINATION_DEGREES) * cosDegrees(hourAngleDegrees);
  const towardPole = sinDegrees(DECLINATION_DEGREES);
  const west = cosDegrees(DECLINATION_DEGREES) * sinDegrees(hourAngleDegrees);
  const south = towardEquator * sinDegrees(LATITUDE_DEGREES) - towardPole * cosDegrees(LATITUDE_DEGREES);
  const up = towardEquator * cosDegrees(LATITUDE_DEGREES) + towardPole * sinDegrees(LATITUDE_DEGREES);
  return {
    yawDegrees: (bearingDegrees + atan2Degrees(west, south) + 360) % 360,
    pitchDegrees: atan2Degrees(up, length(west, south)),
  };
}

/** The hour before or after noon at which the sun stands at a pitch, or as near to it as it ever comes. */
export function hourOfPitch(pitchDegrees: number, isAfterNoon: boolean): number {
  const middle = sinDegrees(LATITUDE_DEGREES) * sinDegrees(DECLINATION_DEGREES);
  const swing = cosDegrees(LATITUDE_DEGREES) * cosDegrees(DECLINATION_DEGREES);
  const cosine = clamp((sinDegrees(pitchDegrees) - middle) / swing, -1, 1);
  const hoursFromNoon = atan2Degrees(Math.sqrt(1 - cosine * cosine), cosine) / DEGREES_PER_HOUR;
  return isAfterNoon ? 12 + hoursFromNoon : 12 - hoursFromNoon;
}
