// The line at the top of the lab: speed, what the mount is doing, and endurance.
import { formatFixed } from '../../../common/text';
import type { State } from '../../../store';
import { element, setText } from '../../../ui/dom';
import { CENTIMETERS_PER_METER, currentMode, FULL_ENDURANCE, gaitNameOf, activeSaddleOf } from '../../core';

const PHASES = {
  halting: 'Halting',
  mounting: 'Mounting',
  dismounting: 'Dismounting',
  thrown: 'Thrown',
  onFoot: 'On foot',
};

function doingInWords({ level, sim: { mounts: mount } }: State): string {
  const { motion, rider, obstacle, contact, wetShare } = mount.ride;
  const { tuning } = activeSaddleOf(level.mounts.tables);
  if (!tuning) return 'The saddle is disabled';
  if (rider.phase !== 'mounted') return PHASES[rider.phase];
  if (obstacle && contact?.name !== undefined) return `Stopped by ${contact.name}`;
  if (obstacle) return obstacle === 'edge' ? "At the level's edge" : `Stopped by a ${obstacle}`;
  const current = currentMode(tuning, motion.speedCmPerSecond);
  const gait = gaitNameOf(mount.legs);
  const remarks = [
    gait !== 'Stand' && gait !== current && gait.toLowerCase(),
    Math.abs(motion.driftDegrees) > 5 && 'drifting',
    wetShare > 0.1 && 'in water',
    motion.isExhausted && 'winded',
  ];
  return [current === motion.target ? current : `${current} → ${motion.target}`, ...remarks.filter(Boolean)].join(', ');
}

export function createGauges(): { readonly elements: readonly HTMLElement[]; show(state: State): void } {
  const speed = element('strong');
  const metric = element('span', 'metric');
  const doing = element('span', 'modes');
  const endurance = Object.assign(element('meter'), {
    max: FULL_ENDURANCE,
    low: 25,
    optimum: FULL_ENDURANCE,
    ariaLabel: 'Endurance',
  });
  return {
    elements: [element('span', 'speed', speed, ' cm/s'), metric, doing, element('label', '', 'Endurance', endurance)],
    show(state) {
      const { motion } = state.sim.mounts.ride;
      setText(speed, formatFixed(motion.speedCmPerSecond, 0));
      setText(metric, `${formatFixed(motion.speedCmPerSecond / CENTIMETERS_PER_METER, 1)} m/s`);
      setText(doing, doingInWords(state));
      endurance.value = motion.endurance;
    },
  };
}
