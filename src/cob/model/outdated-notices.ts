// An error's notice stays until it is dismissed, so one about a unit is dismissed here when its cause has gone.
import { dismissNotice, type Stop, type Store } from '../../store';
import { buildOf, diagnosticInBrief, scriptErrorsOf, typesOf, type ScriptedUnits } from '../core';
import { hasErrorsInWords, missingInWords, runningInWords } from './unit-words';

/** How each notice begins that could be showing about what is wrong with these units. */
function complaintsAbout(units: ScriptedUnits): string[] {
  return typesOf(units).flatMap((type) => [
    ...scriptErrorsOf(type).map(diagnosticInBrief),
    ...(buildOf(type).isStale ? [hasErrorsInWords(type), runningInWords(type)] : []),
    ...(buildOf(type).missing.length > 0 ? [missingInWords(type)] : []),
  ]);
}

export function dismissOutdatedNotices(store: Store): Stop {
  return store.subscribe(
    ({ level }) => level.cob,
    (cob, before) => {
      const { notices } = store.getState().ui;
      if (notices.length === 0) return;
      const present = new Set(complaintsAbout(cob));
      const outdated = complaintsAbout(before).filter((complaint) => !present.has(complaint));
      for (const { id, text } of notices)
        if (outdated.some((complaint) => text.startsWith(complaint))) dismissNotice(store, id);
    },
  );
}
