// Ten minutes over the example level's hills, lake and trees, with a new stick every second and dummies about.
import { nextRandom } from '../src/common/random';
import { MECHANICS } from '../src/mechanics';
import { fitMountSim, MAX_RECORDING_TICKS, outcomeOf, playerOf, tickMount } from '../src/mounts/core';
import { courseOf } from '../src/mounts/model';
import { createRegistry, openingLevel } from '../src/store';
import { race } from './common.js';

export function tenMinutesOfRiding() {
  const level = openingLevel(createRegistry(MECHANICS));
  const random = { seed: 7 };
  const { start } = level.mounts;
  const dummies = Array.from({ length: 10 }, (_, index) => ({
    ...start,
    x: start.x + 6 * (index + 1),
    isGiant: index === 9,
  }));
  const course = { ...courseOf(level), dummies };
  const input = Array.from({ length: 600 }, (_, second) => ({
    tick: 60 * second,
    x: 2 * nextRandom(random) - 1,
    y: 1.3 * nextRandom(random) - 0.3,
    sprint: nextRandom(random) < 0.4,
    lookYawDegrees: 0,
    lookPitchDegrees: 0,
    orders: [{ kind: second % 20 === 0 ? 'nextWeapon' : 'attack' }],
  }));
  const recording = { start, ticks: MAX_RECORDING_TICKS, input };
  if (outcomeOf(recording, course).meters < 1000) throw new Error('The ride got stuck, so it would time a standstill.');
  function withLegs() {
    const sim = fitMountSim(undefined, start, course);
    const inputAt = playerOf(recording);
    for (let tick = 0; tick < recording.ticks; tick++) {
      const held = inputAt(tick);
      sim.orders.push(...(held.orders ?? []));
      tickMount(sim, course, held);
    }
  }
  return race({ replay: () => outcomeOf(recording, course), withLegs }, 7, 2);
}
