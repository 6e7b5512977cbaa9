// Recording a ride, and what it comes to under the old tables and the present ones.
import { TICKS_PER_SECOND } from '../../../common/clock';
import { distanceBetween } from '../../../common/maths';
import { haveSameItems } from '../../../common/memo';
import { formatFixed } from '../../../common/text';
import type { Level, State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { element, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { ghostCourse, outcomeOf, activeSaddleOf, type Recording } from '../../core';
import { courseOf, EXPORT_RIDE, RACE, RECORD, REPLAY, STOP_SESSION } from '../../model';
import { RIDDEN_COLOUR, type Pane } from './pane';
import type { AddSpeedPlot } from './speed-plot';

const GHOST_COLOUR = '#cfeaff';
/** A long recording is ridden again only once a drag has paused, so that the drag stays smooth. */
const QUICK_TICKS = 30 * TICKS_PER_SECOND;
const SETTLE_MS = 200;
const EMPTY_PLOT_SECONDS = 10;
const INVITATION =
  'Record a ride, then replay it or race its ghost. The ghost has the tables as they were opened, without your tuning.';

const secondsIn = (ticks: number): string => `${formatFixed(ticks / TICKS_PER_SECOND, 1)} s`;

const inMeters = (meters: number): string => `${formatFixed(meters, 1)} m`;

function progressInWords({ sim }: State): string {
  const { session, ride } = sim.mounts;
  if (!session) return '';
  if (session.kind === 'record') return `Recording, ${secondsIn(ride.tick)}`;
  if (!('recording' in session)) return '';
  const gap = formatFixed(session.meters.apart, 1);
  return `${secondsIn(ride.tick)} of ${secondsIn(session.recording.ticks)}, ${gap} m from the ghost`;
}

export function createReplayPane(context: PageContext, addSpeedPlot: AddSpeedPlot): Pane {
  const holder = element('div', 'plot');
  const summary = element('p', 'muted');
  const progress = element('p', 'modes');
  const showCurves = addSpeedPlot(holder, 'The recorded ride under the old tables, dashed, and the present ones', [
    { stroke: GHOST_COLOUR, width: 1.25, dash: [4, 3] },
    { stroke: RIDDEN_COLOUR, width: 2 },
  ]);
  const buttons = [
    commandButton(context, RECORD, { label: 'Record' }),
    commandButton(context, STOP_SESSION, { label: 'Stop' }),
    commandButton(context, REPLAY, { label: 'Replay' }),
    commandButton(context, RACE, { label: 'Race' }),
    commandButton(context, EXPORT_RIDE, { isIconOnly: true }),
  ];

  function compare(level: Level, recording: Recording | null): void {
    const { tuning } = activeSaddleOf(level.mounts.tables);
    if (!recording) {
      setText(summary, INVITATION);
      const noCurve = [null, null];
      showCurves(tuning, [0, EMPTY_PLOT_SECONDS], [noCurve, noCurve]);
      return;
    }
    const old = outcomeOf(recording, ghostCourse(courseOf(level), recording));
    const now = outcomeOf(recording, courseOf(level));
    const seconds = Array.from(now.speedsCmPerSecond, (_, tick) => (tick + 1) / TICKS_PER_SECOND);
    showCurves(
      tuning,
      seconds,
      [old, now].map(({ speedsCmPerSecond }) => [...speedsCmPerSecond]),
    );
    const covered = `the old tables, dashed, cover ${inMeters(old.meters)} and the present ones ${inMeters(now.meters)}`;
    const gap = inMeters(distanceBetween(old.end, now.end));
    setText(summary, `In ${secondsIn(recording.ticks)} ${covered}. They end ${gap} apart.`);
  }

  let shown: readonly unknown[] = [];
  let timer = 0;
  return {
    root: element(
      'div',
      'pane replay-pane',
      holder,
      element('div', 'sessions', element('div', 'actions', ...buttons), summary, progress),
    ),
    show(state) {
      const { level } = state;
      const { recording } = state.level.mounts;
      setText(progress, progressInWords(state));
      // Other edits, such as a drag of the fog, must not ride it twice more for each step.
      const dependsOn = [recording, ...(Object.values(courseOf(level)) as unknown[])];
      if (haveSameItems(dependsOn, shown)) return;
      shown = dependsOn;
      clearTimeout(timer);
      if (recording && recording.ticks > QUICK_TICKS)
        timer = window.setTimeout(() => compare(level, recording), SETTLE_MS);
      else compare(level, recording);
    },
  };
}
