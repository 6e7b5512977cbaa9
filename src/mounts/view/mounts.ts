import type { Stage, View } from '../../render/stage';
import { footOfDummy, ghostIn, REPORT_SECONDS } from '../core';
import { courseOf } from '../model';
import { createDustView } from './dust';
import { createDummies } from './figures';
import { createMountAndRiderView } from './mount-and-rider';

/** A dummy that is hit flashes for this share of the time that its report shows. */
const FLASH_SHARE = 0.2;

export function createMountsView(stage: Stage): View {
  const ridden = createMountAndRiderView(stage, false);
  const ghost = createMountAndRiderView(stage, true);
  const dummies = createDummies(stage);
  const dust = createDustView(stage);
  return (frame) => {
    const mount = frame.sim.mounts;
    const course = courseOf(frame.level);
    const rival = ghostIn(mount.session, course);
    ridden(frame, mount, course);
    ghost(frame, rival?.mount, rival?.course ?? course);
    dummies.show(
      mount.ride.dummies.map((dummy) => ({
        ...dummy,
        y: footOfDummy(dummy, course.terrain),
        isGiant: dummy.home.isGiant,
        flash: Math.max(1 - dummy.reportSeconds / (FLASH_SHARE * REPORT_SECONDS), 0),
      })),
    );
    dust(frame);
  };
}
