// The test ride's card: the result, the profile, the flags, and the saddles side by side.
import { formatFixed } from '../../../common/text';
import type { State } from '../../../store';
import { createCard } from '../../../ui/card';
import { commandButton } from '../../../ui/command-button';
import { element, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { inSeconds, leadInWords, wholeMeters, type Run, type Session } from '../../core';
import {
  COMPARE_SADDLES,
  isRiding,
  RACE_ROAD_TEST,
  REVERSE_ROAD_TEST,
  ROAD_TEST_CARD,
  roadReportIn,
  SPEED_COLOURS,
  testedRoadIn,
  WATCH_ROAD_TEST,
} from '../../model';
import { createFlagList } from './flag-list';
import { createProfile } from './profile';
import './road-test.css';
import { createSaddleTable } from './saddle-table';

function resultInWords({ seconds, track, blockages, gaveUpMeters }: Run): string {
  const length = wholeMeters(track.lengthMeters);
  if (seconds !== null) return `${inSeconds(seconds)} for ${track.isLoop ? `a lap of ${length}` : length}`;
  const [stuck] = blockages;
  return `${stuck ? 'Stuck' : 'Out of time'} at ${wholeMeters(stuck?.fromMeters ?? gaveUpMeters ?? 0)} of ${length}`;
}

function sessionInWords(session: Session | null): string | undefined {
  if (session?.kind === 'watch')
    return `${formatFixed(session.pilot.seconds, 1)} s, ${wholeMeters(session.pilot.progress.meters)}`;
  if (session?.kind !== 'roadRace') return undefined;
  const { racer, pilot } = session;
  if (racer.seconds === 0) return 'The ghost sets off when you do';
  if (racer.isOffRoad) return 'Go back to where you left the road';
  return `${formatFixed(racer.seconds, 1)} s, ${leadInWords(racer, pilot)}`;
}

export function addRoadTestCard(context: PageContext): void {
  const { store } = context;
  const profile = createProfile(context);
  const flagList = createFlagList(store);
  const saddles = createSaddleTable(store);
  const message = element('p', 'muted');
  // The sketch over the level takes the colours of speed from these.
  for (const [band, colour] of SPEED_COLOURS.entries()) document.body.style.setProperty(`--speed-${band}`, colour);

  function show(state: State): void {
    const { comparesSaddles, report: found } = state.ui.roadTest;
    const report = roadReportIn(state);
    const riding = sessionInWords(state.sim.mounts.session);
    setText(card.title, `${testedRoadIn(state)?.name} on ${state.level.mounts.tables.saddle}`);
    setText(card.note, riding ?? (report ? resultInWords(report.run) : ''));
    card.note.classList.toggle('danger', !riding && report?.run.seconds === null);
    // From the saddle, the profile would hide the road.
    card.root.classList.toggle('folded', isRiding(state) && !comparesSaddles);
    setText(message, typeof found === 'string' ? found : 'Riding…');
    message.hidden = report !== undefined;
    saddles.root.hidden = !report || !comparesSaddles;
    profile.root.hidden = !report || comparesSaddles;
    flagList.root.hidden = profile.root.hidden;
    if (!report) return;
    if (comparesSaddles) saddles.show(state);
    else {
      profile.show(report, state);
      flagList.show(report);
    }
  }

  const card = createCard(store, {
    className: 'road-test',
    label: 'Test ride',
    heightId: 'road-test',
    isOpen: (state) => ROAD_TEST_CARD.isOpen(state),
    dependsOn: ({ ui, level, sim, simRevision }) => [ui.roadTest, ui.mode, level, sim.mounts.session && simRevision],
    show,
    close: () => ROAD_TEST_CARD.close(store),
  });
  card.note.after(
    commandButton(context, REVERSE_ROAD_TEST, { isIconOnly: true }),
    commandButton(context, COMPARE_SADDLES, { label: 'Saddles' }),
    commandButton(context, WATCH_ROAD_TEST, { label: 'Watch' }),
    commandButton(context, RACE_ROAD_TEST, { label: 'Race' }),
  );
  card.body.append(message, profile.root, flagList.root, saddles.root);
}
