// The run from the side, with its key. The key gives the figures of the marked place, while there is one.
import { formatDecimal, formatFixed } from '../../../common/text';
import type { State } from '../../../store';
import { element, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { stationIndexAt, topSpeedOf, type Run } from '../../core';
import { ROAD_TEST_CARD, SPEED_COLOURS, updateRoadTest, type RoadReport } from '../../model';
import type { ProfileChart } from './profile-chart';

interface KeyWords {
  readonly speed: string;
  readonly height: string;
  readonly endurance: string;
}

function keyOfRun(run: Run): KeyWords {
  const heights = run.points.map(({ y }) => y);
  const lowest = formatFixed(Math.min(...heights), 0);
  const highest = formatFixed(Math.max(...heights), 0);
  return {
    speed: `0 to ${formatDecimal(topSpeedOf(run.plan.tuning, 'Sprint'), 1)} m/s`,
    height: `Height ${lowest === highest ? lowest : `${lowest} to ${highest}`} m`,
    endurance: 'Endurance',
  };
}

function keyAt(run: Run, meters: number): KeyWords {
  const index = stationIndexAt(run.track, meters);
  const sample = run.samples[index];
  return {
    speed: `${sample ? `${formatFixed(sample.metersPerSecond, 1)} m/s` : 'Not ridden'} at ${Math.round(meters)} m`,
    height: `Height ${formatFixed(run.points[index]!.y, 1)} m`,
    endurance: sample ? `Endurance ${formatFixed(sample.endurance, 0)}` : 'Endurance',
  };
}

/** Where the mount is, while it is being watched or raced. */
function riddenMetersIn({ sim }: State): number | null {
  const { session } = sim.mounts;
  if (session?.kind === 'watch') return session.pilot.progress.meters;
  return session?.kind === 'roadRace' ? session.racer.meters : null;
}

export interface Profile {
  readonly root: HTMLElement;
  show(report: RoadReport, state: State): void;
}

export function createProfile({ store, loader }: PageContext): Profile {
  const holder = Object.assign(element('div', 'plot'), {
    role: 'img',
    ariaLabel: 'Height, speed and endurance along the road',
  });
  const keys = {
    speed: element('span', 'speed'),
    height: element('span', 'height'),
    endurance: element('span', 'endurance'),
  };
  keys.speed.style.setProperty('--swatch', `linear-gradient(to right, ${SPEED_COLOURS.join()})`);
  let chart: ProfileChart | undefined;
  loader.onFirstUse(
    'The profile of the test ride',
    (state) => ROAD_TEST_CARD.isOpen(state),
    async () => {
      const { createProfileChart } = await import('./profile-chart');
      chart = createProfileChart(holder, (markedMeters) => updateRoadTest(store, { markedMeters }));
      // The card is shown anew when this part of the state is.
      updateRoadTest(store, {});
    },
  );
  return {
    root: element('div', 'road-profile', holder, element('div', 'keys', ...Object.values(keys))),
    show(report, state) {
      const { markedMeters } = state.ui.roadTest;
      const words = markedMeters === null ? keyOfRun(report.run) : keyAt(report.run, markedMeters);
      for (const name of ['speed', 'height', 'endurance'] as const) setText(keys[name], words[name]);
      chart?.show(report, markedMeters ?? riddenMetersIn(state));
    },
  };
}
