// Dust behind a drift, and spray in water. It is only for looks, so it lives here and not in the ride.
import { Color } from 'three';
import { TICKS_PER_SECOND } from '../../common/clock';
import { smoothstep, type Point } from '../../common/maths';
import { nextRandom } from '../../common/random';
import { createParticles } from '../../render/particles';
import type { Stage, View } from '../../render/stage';
import { surfaceAt } from '../../terrain/core';
import { hoovesOf } from '../core';

const LIFE_TICKS = 1.1 * TICKS_PER_SECOND;
/** After a slow frame, the puffs of this many ticks are made up for. */
const MAX_TICKS_AT_ONCE = 20;
const DUST = new Color(0xc9b795);
const SPRAY = new Color(0xeef7ff);

interface Puff extends Point {
  readonly bornTick: number;
  readonly strength: number;
  readonly isSpray: boolean;
}

export function createDustView(stage: Stage): View {
  const particles = createParticles(stage);
  const random = { seed: 1 };
  let puffs: Puff[] = [];
  let lastTick = 0;
  let lastPlace = { x: 0, z: 0 };
  const scatter = (): number => 0.7 * (nextRandom(random) - 0.5);

  return ({ level: { terrain }, sim: { mounts: mount, tick }, blend }) => {
    const { motion, wetShare } = mount.ride;
    const isSpray = wetShare > 0.05;
    const strength = isSpray
      ? smoothstep(100, 600, motion.speedCmPerSecond)
      : smoothstep(3, 20, Math.abs(motion.driftDegrees));
    for (let ago = 0; strength > 0 && ago < Math.min(tick - lastTick, MAX_TICKS_AT_ONCE); ago++) {
      const hoof = hoovesOf(mount.legs)[(tick - ago) % 4]!;
      const share = ago / (tick - lastTick);
      const place = {
        x: hoof.x + (lastPlace.x - motion.x) * share + scatter(),
        z: hoof.z + (lastPlace.z - motion.z) * share + scatter(),
      };
      puffs.push({
        ...place,
        y: Math.max(surfaceAt(terrain, place), motion.floorMeters),
        bornTick: tick - ago,
        strength,
        isSpray,
      });
    }
    lastTick = tick;
    lastPlace = mount.pose;
    puffs = puffs.filter(({ bornTick }) => tick - bornTick < LIFE_TICKS);
    for (const puff of puffs) {
      const age = (tick + blend - puff.bornTick) / LIFE_TICKS;
      const meters = puff.isSpray ? 0.4 + 0.7 * age : 0.6 + 1.8 * age;
      particles.add(
        { ...puff, y: puff.y + 0.45 * meters },
        meters,
        puff.isSpray ? SPRAY : DUST,
        0.42 * puff.strength * (1 - age) ** 2,
      );
    }
    particles.finish();
  };
}
