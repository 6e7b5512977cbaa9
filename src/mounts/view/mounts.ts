import type { Stage, View } from '../../render/stage';
import { courseOf, type State, type Store } from '../../store';
import { onFirstUse } from '../../ui/on-first-use';
import { ghostCourse, REPORT_SECONDS } from '../core';
import { groundAt } from '../../terrain/core';
import { createDustView } from './dust';
import { createDummies } from './figures';
import { createSteedView } from './steed';

const FLASH_SHARE = 0.2;

export function createMountsView(stage: Stage, store: Store): View {
  const hasOthers = ({ sim: { mount } }: State): boolean => mount.legs.body !== 'horse' || mount.session !== null;
  onFirstUse(store, 'The other animals', hasOthers, async () =>
    (await import('./figures/other-animals')).addOtherAnimals(),
  );
  const own = createSteedView(stage, false);
  const ghost = createSteedView(stage, true);
  const dummies = createDummies(stage);
  const dust = createDustView(stage);
  return (frame) => {
    const { mount } = frame.sim;
    const course = courseOf(frame.level);
    const rival = mount.session?.kind === 'record' ? null : mount.session;
    own(frame, mount, course);
    ghost(frame, rival?.ghost, rival ? ghostCourse(course, rival.recording) : course);
    dummies.show(
      mount.ride.dummies.map((dummy) => ({
        ...dummy,
        y: groundAt(course.terrain, dummy) + dummy.liftMeters,
        isGiant: dummy.home.isGiant,
        flash: Math.max(1 - dummy.reportSeconds / (FLASH_SHARE * REPORT_SECONDS), 0),
      })),
    );
    dust(frame);
  };
}
