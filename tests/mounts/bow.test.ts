import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { chaseCamera } from '../../src/mounts/core';
import { beginSession } from '../../src/mounts/model';
import { stepClock } from '../../src/store';
import { fixture } from '../support/files';
import { readLevelFile } from '../support/levels';
import { openStore } from '../support/store';
import { riding, W } from './course';

const DEGREES = 180 / Math.PI;
const ATTACK = { orders: [{ kind: 'attack' }] };

/** How far right of the sight and above it a point is. */
function offSight({ course, ride }, { x, y, z }) {
  const camera = chaseCamera(course.terrain, ride.boom);
  const right = Math.atan2(x - camera.x, camera.z - z) * DEGREES - camera.yawDegrees;
  const up = Math.atan2(y - camera.y, Math.hypot(x - camera.x, z - camera.z)) * DEGREES - camera.pitchDegrees;
  return { right, up, degrees: Math.hypot(right, up) };
}

function armed(place) {
  const archer = riding({ dummies: [{ ...place, headingDegrees: 0, isGiant: false }] });
  archer.order({ kind: 'equip', weapon: 'Bow' });
  return archer;
}

/** Turns the look as a user would, until the sight is on the point. */
function aimAt(archer, point, input, ticks = 150) {
  const look = { lookYawDegrees: 0, lookPitchDegrees: 0 };
  for (let tick = 0; tick < ticks; tick++) {
    const { right, up } = offSight(archer, point);
    look.lookYawDegrees += right / 2;
    look.lookPitchDegrees += up / 2;
    archer.go({ ...input, ...look }, 1);
  }
  return { ...input, ...look };
}

describe("the bow's arrow", () => {
  it('hits the dummy that the sight was on, which stays under the sight in the draw', () => {
    fc.assert(
      fc.property(fc.integer({ min: -130, max: 130 }), fc.integer({ min: 6, max: 110 }), (bearing, meters) => {
        const place = { x: meters * Math.sin(bearing / DEGREES), z: -meters * Math.cos(bearing / DEGREES) };
        const archer = armed(place);
        const look = aimAt(archer, { ...place, y: 1 }, {});
        archer.go({ ...look, ...ATTACK }, 1);
        archer.go(look, 62, () => expect(offSight(archer, { ...place, y: 1 }).degrees).toBeLessThan(10 / meters));
        expect(archer.go(look, 150).dummies[0].damageTaken).toBe(26);
      }),
      { seed: 1, numRuns: 25 },
    );
  });

  it('hits it from a running horse', () => {
    const place = { x: 6, z: -50 };
    const archer = armed(place);
    const input = aimAt(archer, { ...place, y: 1 }, W);
    archer.go({ ...input, ...ATTACK }, 1);
    expect(archer.go(input, 150).dummies[0].damageTaken).toBe(26);
  });

  it('follows a look during the draw, and gives the camera back afterward', () => {
    const place = { x: 0, z: -20 };
    const archer = armed(place);
    const look = aimAt(archer, { ...place, y: 1 }, {});
    archer.go({ ...look, ...ATTACK }, 1);
    const { dummies, boom } = archer.go({ ...look, lookYawDegrees: look.lookYawDegrees + 10 }, 280);
    expect([dummies[0].damageTaken, boom.lookPitchDegrees]).toEqual([0, expect.closeTo(look.lookPitchDegrees, 1)]);
  });
});

describe('a stored recording with a shot', () => {
  function replayed(name) {
    const store = openStore(readLevelFile(fixture(`levels/${name}.sandtable`)));
    beginSession(store, 'replay');
    const { ghost, recording } = store.getState().sim.mounts.session;
    stepClock(store, recording.ticks);
    expect(ghost.ride).toEqual(store.getState().sim.mounts.ride);
    return ghost.ride;
  }

  it('of version 3 hits the dummy that its sight was on', () => {
    expect(replayed('mounts-v3').dummies[0].damageTaken).toBe(26);
  });

  // It has the same input. The code that wrote version 2 made it, and gave these figures: a miss.
  it('of version 2 ends to the bit as it did', () => {
    const { arrows, boom, dummies } = replayed('mounts-v2-bow');
    expect([arrows[0].tip, boom.lookPitchDegrees, dummies[0].damageTaken]).toEqual([
      { x: 3.9508306112333673, y: 4.876734852956905, z: -101.21381005820882 },
      11.599999999999998,
      0,
    ]);
  });
});
