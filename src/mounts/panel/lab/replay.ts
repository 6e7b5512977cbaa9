// Recording a ride, and what it comes to under the old tables and the present ones.
import { Circle, Download, Flag, Play, Square } from 'lucide';
import { TICKS_PER_SECOND } from '../../../common/clock';
import { distanceBetween } from '../../../common/maths';
import { formatFixed } from '../../../common/text';
import { beginSession, courseOf, stopSession, type Level, type State, type Store } from '../../../store';
import { button, element, setText } from '../../../ui/dom';
import type { PanelActions } from '../../../ui/panel';
import { toggleButton } from '../../../ui/toggle-button';
import { ghostCourse, outcomeOf, outfitOf, type Recording } from '../../core';
import { RIDDEN_COLOUR, type Pane } from './pane';
import { createSpeedPlot } from './speed-plot';

const GHOST_COLOUR = '#cfeaff';
/** A long recording is ridden again only once a drag has paused, so that the drag stays smooth. */
const QUICK_TICKS = 30 * TICKS_PER_SECOND;
const SETTLE_MS = 200;
const INVITATION = 'Record a ride, change the tables, and then replay it or race the ghost of the old ones.';

const secondsIn = (ticks: number): string => `${formatFixed(ticks / TICKS_PER_SECOND, 1)} s`;

function progressInWords({
  sim: {
    mount: { session, ride },
  },
}: State): string {
  if (!session) return '';
  if (session.kind === 'record') return `Recording, ${secondsIn(ride.tick)}`;
  const gap = formatFixed(distanceBetween(ride.motion, session.ghost.ride.motion), 1);
  return `${secondsIn(ride.tick)} of ${secondsIn(session.recording.ticks)}, ${gap} m from the ghost`;
}

export function createReplayPane(store: Store, { download }: PanelActions): Pane {
  const holder = element('div', 'plot');
  const summary = element('p', 'muted');
  const progress = element('p', 'modes');
  const showCurves = createSpeedPlot(holder, 'The recorded ride under the old tables, dashed, and the present ones', [
    { stroke: GHOST_COLOUR, width: 1.25, dash: [4, 3] },
    { stroke: RIDDEN_COLOUR, width: 2 },
  ]);
  const start = (
    kind: 'record' | 'replay' | 'race',
    label: string,
    icon: typeof Play,
    help: string,
  ): HTMLButtonElement =>
    toggleButton(store, ({ sim }) => sim.mount.session?.kind === kind, {
      label,
      icon,
      help,
      run: () => beginSession(store, kind),
    });
  const record = start('record', 'Record', Circle, 'Records from a standstill here, for up to ten minutes');
  const stop = button({ label: 'Stop', icon: Square, run: () => stopSession(store) });
  const needRecording = [
    start('replay', 'Replay', Play, 'Rides the recording under the present tables, beside its ghost'),
    start('race', 'Race', Flag, 'You ride against the ghost'),
    button({
      label: 'Export the ride',
      help: 'Export its stick for the ride command',
      icon: Download,
      isIconOnly: true,
      run: () => download('ride'),
    }),
  ];

  function compare(level: Level, recording: Recording | null): void {
    const { tuning } = outfitOf(level.mounts.tables);
    if (!recording) {
      setText(summary, INVITATION);
      showCurves(
        tuning,
        [0, 10],
        [
          [null, null],
          [null, null],
        ],
      );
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
    const [was, is, gap] = [old.meters, now.meters, distanceBetween(old.end, now.end)].map(
      (meters) => `${formatFixed(meters, 1)} m`,
    );
    setText(
      summary,
      `In ${secondsIn(recording.ticks)} the old tables, dashed, cover ${was} and the present ones ${is}. They end ${gap} apart.`,
    );
  }

  let shown = undefined as Level | undefined;
  let timer = 0;
  return {
    root: element(
      'div',
      'pane replay-pane',
      holder,
      element('div', 'sessions', element('div', 'actions', record, stop, ...needRecording), summary, progress),
    ),
    show(state) {
      const { level } = state;
      const { recording } = state.level.mounts;
      setText(progress, progressInWords(state));
      stop.disabled = !state.sim.mount.session;
      for (const control of needRecording) control.disabled = !recording;
      if (level === shown) return;
      shown = level;
      clearTimeout(timer);
      if (recording && recording.ticks > QUICK_TICKS)
        timer = window.setTimeout(() => compare(level, recording), SETTLE_MS);
      else compare(level, recording);
    },
  };
}
