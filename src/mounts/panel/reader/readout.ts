// What the reader of a web page sees of his ride: speed, endurance, and how the race stands.
import { TICK_SECONDS } from '../../../common/clock';
import { clamp } from '../../../common/maths';
import { formatFixed } from '../../../common/text';
import type { State, Store } from '../../../store';
import { element, setText } from '../../../ui/dom';
import { CENTIMETERS_PER_METER, FULL_ENDURANCE, type MountSim } from '../../core';
import { isRiding } from '../../model';

export const KMH_PER_METER_A_SECOND = 3.6;

interface Standing {
  readonly clock: string;
  readonly remark: string;
  /** How much of the race is done, from 0 to 1. */
  readonly share: number;
}

function leadOverGhost(meters: number): string {
  if (Math.abs(meters) < 0.5) return 'Level with the ghost';
  return `${formatFixed(Math.abs(meters), 0)} m ${meters > 0 ? 'ahead of' : 'behind'} the ghost`;
}

function standingIn({ session, ride }: MountSim): Standing | undefined {
  if (session?.kind === 'race') {
    const { recording, meters } = session;
    const seconds = formatFixed((recording.ticks - ride.tick) * TICK_SECONDS, 1);
    const goal = 'Cover more ground than the ghost. It starts when you do.';
    const remark = ride.tick === 0 ? goal : leadOverGhost(meters.ridden - meters.ghost);
    return { clock: `${seconds} s left`, remark, share: ride.tick / recording.ticks };
  }
  if (session?.kind !== 'roadRace') return undefined;
  const { racer, pilot } = session;
  const { lengthMeters } = pilot.track;
  let remark = leadOverGhost(racer.meters - Math.min(pilot.progress.meters, lengthMeters));
  if (racer.seconds === 0)
    remark = `Follow the road for ${formatFixed(lengthMeters, 0)} m. The ghost starts when you do.`;
  if (racer.isOffRoad) remark = 'Off the road. Go back to where you left it.';
  return { clock: `${formatFixed(racer.seconds, 1)} s`, remark, share: racer.meters / lengthMeters };
}

export function createRideReadout(store: Store): HTMLElement {
  const speed = element('strong');
  const endurance = element('i');
  const clock = element('strong');
  const remark = element('p');
  const done = element('i');
  const race = element('div', 'race', clock, element('div', 'bar', done), remark);
  const root = element(
    'div',
    'ride-readout',
    element(
      'div',
      'gauges',
      element('p', 'speed', speed, ' km/h'),
      element('div', 'bar', endurance),
      element('p', '', 'Endurance'),
    ),
    race,
  );
  function show(state: State): void {
    root.hidden = !isRiding(state);
    if (root.hidden) return;
    const { motion } = state.sim.mounts.ride;
    const standing = standingIn(state.sim.mounts);
    setText(
      speed,
      formatFixed((Math.abs(motion.speedCmPerSecond) / CENTIMETERS_PER_METER) * KMH_PER_METER_A_SECOND, 0),
    );
    endurance.style.scale = `${motion.endurance / FULL_ENDURANCE} 1`;
    endurance.classList.toggle('is-spent', motion.isExhausted);
    race.hidden = !standing;
    if (!standing) return;
    setText(clock, standing.clock);
    setText(remark, standing.remark);
    done.style.scale = `${clamp(standing.share, 0, 1)} 1`;
  }
  show(store.getState());
  store.subscribe(show);
  return root;
}
