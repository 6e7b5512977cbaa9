import { enterMode, openingLevel, type Example, type Level, type Registry } from '../../store';
import { atDusk } from '../ties';
import { RIDE_MODE_ID } from './state';

const DUMMY_COUNT = 6;

/** A staggered row of dummies on the opening level's meadow, with a giant at its end. */
function tiltyard(registry: Registry): Level {
  const level = openingLevel(registry);
  const dummies = Array.from({ length: DUMMY_COUNT }, (_, index) => ({
    x: -70 + 16 * index,
    z: 132 + 3 * (index % 2),
    headingDegrees: 270,
    isGiant: index === DUMMY_COUNT - 1,
  }));
  const start = { x: -90, z: 133, headingDegrees: 90 };
  return atDusk({ ...level, name: 'Tiltyard', mounts: { ...level.mounts, start, dummies } });
}

export const TILTYARD: Example = {
  id: 'ride',
  label: 'Riding: Tiltyard',
  invitation: '[W] runs, Shift sprints, [Q] draws a weapon.',
  level: tiltyard,
  show: (store) => enterMode(store, RIDE_MODE_ID),
};
