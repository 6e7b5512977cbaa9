// Puts what has been read into the level. This is the one place where a file can replace the user's work.
import { messageOf } from '../../common/errors';
import { counted } from '../../common/text';
import type { Context } from '../commands';
import { documentsReplacedIn, withoutReplacedEdits } from '../documents';
import { putLevel } from '../edit';
import { clearNotices, notify } from '../notices';
import type { Level, State } from '../state';
import type { Opening } from './importer';

const MAX_NAMED = 4;

function withOpening(level: Level, opening: Opening, state: State): Level {
  const opened = opening.apply(level, state);
  return opening.isWholeLevel ? opened : withoutReplacedEdits(state.registry, level, opened);
}

function levelWith(openings: readonly Opening[], state: State): Level {
  return openings.reduce((level, opening) => withOpening(level, opening, state), state.level);
}

function listInWords(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const rest = distinct.length > MAX_NAMED ? [counted(distinct.length - MAX_NAMED + 1, 'other file')] : [];
  const named = rest.length > 0 ? distinct.slice(0, MAX_NAMED - 1) : distinct;
  return new Intl.ListFormat('en-GB').format([...named, ...rest]);
}

/** Keeps the level as it is now, and returns a sentence on where to find it. */
async function keepBeforeReplacing({ store, keepCheckpoint }: Context, name: string): Promise<string> {
  const untilReload = 'Undo brings them back, until the page is reloaded.';
  if (!keepCheckpoint) return untilReload;
  try {
    await keepCheckpoint({ name, level: store.getState().level, isDisposable: false });
    return 'Undo brings them back, and so does a checkpoint under File, Recent levels.';
  } catch (error) {
    if (error instanceof DOMException && error.name === 'AbortError') throw error;
    return `${untilReload} No checkpoint could be kept: ${messageOf(error)}`;
  }
}

/** What `after` would replace of the open level's documents, in words. Each is empty if there is none of its kind. */
function replacedBy(after: Level, { registry, level }: State): { any: string; edited: string; uncertain: string } {
  const replaced = documentsReplacedIn(registry, level, after);
  const among = (keys: readonly string[]): string =>
    listInWords(replaced.filter(({ key }) => keys.includes(key)).map(({ name }) => name));
  const edited = among(level.editedKeys);
  // Under another id, the level stays a recent level, which is enough for what is not known to be edited.
  if (after.id !== level.id) return { any: '', edited, uncertain: '' };
  return { any: among(replaced.map(({ key }) => key)), edited, uncertain: among(level.uncertainKeys) };
}

function show({ store }: Context, openings: readonly Opening[]): void {
  try {
    for (const opening of openings) opening.show?.(store);
  } finally {
    for (const warning of openings.flatMap(({ warnings = [] }) => warnings)) notify(store, 'warning', warning);
  }
}

/**
 * Applies the openings as one undo step, and shows them. If that would replace edits, it asks first where someone is
 * there to ask, keeps a checkpoint, and says so. `source` names the files.
 */
export async function applyOpenings(context: Context, source: string, openings: readonly Opening[]): Promise<void> {
  const { store, askToReplace, keepCheckpoint } = context;
  const { level: before, ui } = store.getState();
  const checkpointName = `${before.name}, before ${source}`;
  // Another level replaces nothing, as long as this one is autosaved.
  const staysRecent = openings.some(({ isWholeLevel }) => isWholeLevel) && ui.autosave !== 'failed';
  let after = levelWith(openings, store.getState());
  const { any, edited, uncertain } = replacedBy(staysRecent ? before : after, store.getState());
  if (edited && askToReplace && !(await askToReplace(source, edited))) return;
  const wayBack = edited || uncertain ? await keepBeforeReplacing(context, checkpointName) : '';
  if (any && !wayBack)
    keepCheckpoint?.({ name: checkpointName, level: before, isDisposable: true }).catch(() => undefined);

  const { level } = store.getState();
  if (level !== before) {
    // An edit that was made meanwhile must not be lost either.
    after = levelWith(openings, store.getState());
    keepCheckpoint?.({ name: checkpointName, level, isDisposable: false }).catch(() => undefined);
  }
  putLevel(store, `Open ${source}`, after);
  // Earlier notices were about the level as it was.
  if (after !== level) clearNotices(store);
  try {
    show(context, openings);
  } finally {
    if (edited) notify(store, 'warning', `${source} replaced your edits to ${edited}. ${wayBack}`);
    else if (uncertain) notify(store, 'info', `${source} replaced ${uncertain}, with any edits of yours. ${wayBack}`);
    if (staysRecent && before.editedKeys.length > 0)
      notify(store, 'info', `${before.name} stays under File, Recent levels, with your edits.`);
  }
}
