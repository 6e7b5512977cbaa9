// The card under a ride: gauges, and the tuning lab's four panes.
import { ChevronDown } from 'lucide';
import { formatFixed } from '../../../common/text';
import { updateRide, watch, type State, type Store } from '../../../store';
import { byId, element, setText } from '../../../ui/dom';
import type { PanelActions } from '../../../ui/panel';
import { toggleButton } from '../../../ui/toggle-button';
import {
  CENTIMETERS_PER_METER,
  currentMode,
  FULL_ENDURANCE,
  gaitNameOf,
  LAB_TABS,
  outfitOf,
  type LabTab,
} from '../../core';
import type { Pane } from './pane';
import { createReplayPane } from './replay';
import { createSpeedPane } from './speed';
import { createStickPane } from './stick';
import { createTablesPane } from './tables';

const PHASES = {
  halting: 'Halting',
  mounting: 'Mounting',
  dismounting: 'Dismounting',
  thrown: 'Thrown',
  onFoot: 'On foot',
};

function doingInWords({ level, sim: { mount } }: State): string {
  const { motion, rider, obstacle, wetShare } = mount.ride;
  const { tuning } = outfitOf(level.mounts.tables);
  if (!tuning) return 'The saddle is disabled';
  if (rider.phase !== 'mounted') return PHASES[rider.phase];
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

export function addLab(store: Store, actions: PanelActions): void {
  const panes: Record<LabTab, Pane> = {
    speed: createSpeedPane(store),
    tables: createTablesPane(store, actions),
    stick: createStickPane(store),
    replay: createReplayPane(store, actions),
  };
  const isOn =
    (tab: string) =>
    ({ ui }: State): boolean =>
      ui.ride.tab === tab;
  const tabs = (Object.keys(LAB_TABS) as LabTab[]).map((tab) =>
    toggleButton(store, isOn(tab), { label: LAB_TABS[tab], run: () => updateRide(store, { tab }) }),
  );
  const fold = toggleButton(store, isOn('none'), {
    label: 'Fold the lab',
    icon: ChevronDown,
    isIconOnly: true,
    run: () => updateRide(store, { tab: isOn('none')(store.getState()) ? 'speed' : 'none' }),
  });
  const speed = element('strong');
  const metric = element('span', 'metric');
  const doing = element('span', 'modes');
  const endurance = Object.assign(element('meter'), {
    max: FULL_ENDURANCE,
    low: 25,
    optimum: FULL_ENDURANCE,
    ariaLabel: 'Endurance',
  });
  const gauges = [
    element('span', 'speed', speed, ' cm/s'),
    metric,
    doing,
    element('label', '', 'Endurance', endurance),
  ];
  const header = element('header', '', ...gauges, element('nav', '', ...tabs, fold));
  const card = element('section', 'card ride', header, ...Object.values(panes).map(({ root }) => root));
  card.ariaLabel = 'The ride';
  byId('drawer').append(card);

  watch(
    store,
    (state) => (state.ui.mode === 'ride' ? state : null),
    (state) => {
      card.hidden = !state;
      if (!state) return;
      const { motion } = state.sim.mount.ride;
      setText(speed, formatFixed(motion.speedCmPerSecond, 0));
      setText(metric, `${formatFixed(motion.speedCmPerSecond / CENTIMETERS_PER_METER, 1)} m/s`);
      setText(doing, doingInWords(state));
      endurance.value = motion.endurance;
      for (const [tab, pane] of Object.entries(panes)) {
        pane.root.hidden = tab !== state.ui.ride.tab;
        if (!pane.root.hidden) pane.show(state);
      }
    },
  );
}
