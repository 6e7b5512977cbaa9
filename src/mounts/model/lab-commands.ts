// The commands of the tuning lab: its tabs, its tables and its recordings.
import { ChevronDown, Circle, Copy, Download, Flag, FolderOpen, Play, Square } from 'lucide';
import type { Command, State } from '../../store';
import { LAB_TABS, withCopyOfSaddle, type LabTab } from '../core';
import { RIDE_EXPORTER } from './exporters';
import { beginSession, stopSession, type RecordingSessionKind } from './sessions';
import { RIDE_MODE_ID, updateRide } from './state';
import { editTables } from './tables';

export const LAB_PLACE = 'Tuning lab';
const IN_THE_LAB = { place: LAB_PLACE, modes: [RIDE_MODE_ID] };

const TAB_HELP: Record<LabTab, string> = {
  speed: 'Show the speed over time, and the figures of each mode',
  tables: "Show the mount's tables, to edit them",
  stick: "Show the stick's zones, to change their angles",
  replay: 'Show the recorded ride under the old tables and the present ones',
};

const isFolded = ({ ui }: State): boolean => ui.ride.tab === 'none';
const hasRecording = ({ level }: State): boolean => level.mounts.recording !== null;

export function labTabCommand(tab: LabTab): Command {
  return {
    ...IN_THE_LAB,
    id: `ride.lab.${tab}`,
    label: `${LAB_TABS[tab]} in the lab`,
    help: TAB_HELP[tab],
    isOn: ({ ui }) => ui.ride.tab === tab,
    run: ({ store }) => updateRide(store, { tab }),
  };
}

export const FOLD_LAB: Command = {
  ...IN_THE_LAB,
  id: 'ride.lab.fold',
  label: 'Fold the lab',
  labelIn: (state) => (isFolded(state) ? 'Unfold the lab' : 'Fold the lab'),
  help: 'Show the tuning lab, or keep only the gauges',
  icon: ChevronDown,
  run: ({ store }) => updateRide(store, { tab: isFolded(store.getState()) ? 'speed' : 'none' }),
};

export const COPY_SADDLE: Command = {
  ...IN_THE_LAB,
  id: 'ride.copySaddle',
  label: 'Copy saddle',
  help: 'Adds a copy of the saddle in use, with rate rows of its own',
  icon: Copy,
  run: ({ store }) => editTables(store, 'Copy saddle', withCopyOfSaddle),
};

export const OPEN_TABLES: Command = {
  id: 'ride.openTables',
  label: 'Open tables',
  help: 'Open DataTables as CSV or JSON. They can also be dropped.',
  icon: FolderOpen,
  place: LAB_PLACE,
  run: ({ chooseFiles }) => chooseFiles(),
};

export const EXPORT_TABLE: Command = {
  id: 'ride.exportTable',
  label: 'Export table',
  help: "Export the lab's table in its file's own shape",
  icon: Download,
  place: LAB_PLACE,
  run: ({ store, download }) => download(store.getState().ui.ride.table),
};

function sessionCommand(
  kind: RecordingSessionKind,
  details: Pick<Command, 'label' | 'help' | 'icon' | 'when'>,
): Command {
  return {
    ...IN_THE_LAB,
    ...details,
    id: `ride.${kind}`,
    isOn: ({ sim }) => sim.mounts.session?.kind === kind,
    run: ({ store }) => beginSession(store, kind),
  };
}

export const RECORD = sessionCommand('record', {
  label: 'Record a ride',
  help: 'Records from a standstill here, for up to ten minutes',
  icon: Circle,
});

export const REPLAY = sessionCommand('replay', {
  label: 'Replay the ride',
  help: 'Rides the recording under the present tables, beside its ghost',
  icon: Play,
  when: hasRecording,
});

export const RACE = sessionCommand('race', {
  label: 'Race the ghost',
  help: 'You ride against the ghost',
  icon: Flag,
  when: hasRecording,
});

export const STOP_SESSION: Command = {
  id: 'ride.stop',
  label: 'Stop the recording or the replay',
  help: "Ends the recording, the replay, the race or the test rider's run",
  icon: Square,
  place: LAB_PLACE,
  when: ({ sim }) => sim.mounts.session !== null,
  run: ({ store }) => stopSession(store),
};

export const EXPORT_RIDE: Command = {
  id: 'ride.exportRide',
  label: 'Export the ride',
  help: 'Export its stick for the ride command',
  icon: Download,
  place: LAB_PLACE,
  when: hasRecording,
  run: ({ download }) => download(RIDE_EXPORTER.id),
};

export const LAB_COMMANDS: readonly Command[] = [
  ...(Object.keys(LAB_TABS) as LabTab[]).map(labTabCommand),
  FOLD_LAB,
  COPY_SADDLE,
  OPEN_TABLES,
  EXPORT_TABLE,
  RECORD,
  REPLAY,
  RACE,
  STOP_SESSION,
  EXPORT_RIDE,
];
