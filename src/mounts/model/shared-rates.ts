// Says which other saddles an edit of the rates has changed, and offers to leave them alone.
import { dismissNotice, notify, type Store } from '../../store';
import { activeSaddleOf, saddlesRetuned, withOwnRates, type MountTables } from '../core';
import { editTables } from './tables';

const MAX_NAMED = 4;

interface Warning {
  readonly noticeId: number;
  readonly text: string;
  /** The tables before the first of the edits that it is about. */
  readonly before: MountTables;
}

function listed(names: readonly string[]): string {
  const more = names.length > MAX_NAMED ? [`${names.length - MAX_NAMED} more`] : [];
  return new Intl.ListFormat('en-GB').format([...names.slice(0, MAX_NAMED), ...more]);
}

function inWords(retuned: readonly string[], saddle: string): string {
  if (retuned.length < 2) return '';
  const others = retuned.filter((name) => name !== saddle);
  return retuned.includes(saddle)
    ? `That also changes ${listed(others)}, with which ${saddle} shares its rates.`
    : `That changes ${listed(others)}, which share those rates.`;
}

export function followSharedRates(store: Store): void {
  let latest: Warning | undefined;

  function warn(text: string, before: MountTables, copyFor: string | undefined): Warning {
    const run = (): unknown => editTables(store, 'Copy the rates', (tables) => withOwnRates(before, tables));
    const action = copyFor === undefined ? undefined : { label: `Copy for ${copyFor} alone`, run };
    return { noticeId: notify(store, 'warning', text, action), text, before };
  }

  store.subscribe(
    ({ level }) => level,
    (level, previous) => {
      const { tables } = level.mounts;
      if (tables === previous.mounts.tables) return;
      const { ui, history } = store.getState();
      const standing = ui.notices.some(({ id }) => id === latest?.noticeId) ? latest : undefined;
      const before = standing?.before ?? previous.mounts.tables;
      const isUndo = history.later.length > 0;
      const retuned = level.id === previous.id && (standing || !isUndo) ? saddlesRetuned(before, tables) : [];
      const text = inWords(retuned, tables.saddle);
      // A slider's drag keeps one notice, whose offer goes back to before the drag.
      if (text === standing?.text) return;
      if (standing) dismissNotice(store, standing.noticeId);
      const canCopy = retuned.includes(tables.saddle) && activeSaddleOf(tables).tuning;
      latest = text ? warn(text, before, canCopy ? tables.saddle : undefined) : undefined;
    },
  );
}
