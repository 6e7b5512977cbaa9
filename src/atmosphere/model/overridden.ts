// Values that were set on the level by hand, and that `main` replaces whenever the scripts start.
import { dismissNotice, notify, orSayWhy, watch, type Command, type State, type Store } from '../../store';
import { errorsIn, keysOverriddenByMain, programOf, withValueInMain, type LookKey, type Span } from '../core';
import { isDrawerShown, revealInEditor } from './drawer';
import { isOverridden } from './look';
import { editAtmosphere } from './state';

const VALUE_NAMES: Readonly<Record<LookKey, string>> = {
  fovDegrees: 'FOV',
  farUnits: 'far plane',
  red: 'fog colour',
  green: 'fog colour',
  blue: 'fog colour',
  start: 'fog start',
  end: 'fog end',
};

function overriddenKeysIn({ level: { atmosphere } }: State): LookKey[] {
  const { scripts } = atmosphere;
  return errorsIn(programOf(scripts)).length > 0 ? [] : keysOverriddenByMain(scripts, atmosphere);
}

/** Empty if `main` overrides nothing that was set by hand. */
export function describeOverridden(state: State): string {
  const names = new Set(overriddenKeysIn(state).map((key) => VALUE_NAMES[key]));
  if (names.size === 0) return '';
  return `main overrides your ${new Intl.ListFormat('en-GB').format(names)} whenever the scripts start.`;
}

function writeLookIntoScripts(store: Store): void {
  const { atmosphere } = store.getState().level;
  let written: { scripts: typeof atmosphere.scripts; at?: Span } = { scripts: atmosphere.scripts };
  for (const key of overriddenKeysIn(store.getState()))
    written = withValueInMain(written.scripts, key, atmosphere[key]);
  if (!written.at) return;
  editAtmosphere(store, 'Write the fog into the script', { scripts: written.scripts });
  revealInEditor(store, written.at, { takesFocus: false });
}

export const WRITE_INTO_SCRIPT: Command = {
  id: 'atmosphere.writeIntoScript',
  label: 'Write my fog into the script',
  help: 'Change the numbers that main sets to the ones that you set. The rest of the script stays as it is.',
  place: 'Fog and frustum',
  when: (state) => overriddenKeysIn(state).length > 0,
  run: ({ store }) => void orSayWhy(store, () => writeLookIntoScripts(store)),
};

/** The panel says it, and opens with the drawer. While that is closed, as after a reload, a notice does. */
export function announceOverridden(store: Store): void {
  let noticeId = 0;
  function announcementIn(state: State): string {
    const isInEffect = !isDrawerShown(state) && overriddenKeysIn(state).some((key) => isOverridden(state, key));
    return isInEffect ? describeOverridden(state) : '';
  }
  watch(store, announcementIn, (text) => {
    if (noticeId) dismissNotice(store, noticeId);
    const run = (): void => void orSayWhy(store, () => writeLookIntoScripts(store));
    noticeId = text ? notify(store, 'info', text, { label: WRITE_INTO_SCRIPT.label, run }) : 0;
  });
}
