// Puts what has been read into the level. This is the one place where a file can replace the user's work.
import { messageOf } from '../../common/errors';
import { counted } from '../../common/text';
import type { Context } from '../commands';
import { replacedDocuments, withoutReplacedEdits } from '../documents';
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

/** The names of the edited documents that `after` would replace. It keeps a checkpoint if it replaces only others. */
function editsReplacedBy(after: Level, { store, keepCheckpoint }: Context, checkpointName: string): string[] {
  const { registry, level } = store.getState();
  const replaced = replacedDocuments(registry, level, after);
  const edited = replaced.filter(({ key }) => level.editedKeys.includes(key));
  // A level from an earlier release does not say what was edited. With another id, it stays a recent level anyway.
  if (edited.length === 0 && replaced.length > 0 && after.id === level.id)
    keepCheckpoint?.({ name: checkpointName, level, isDisposable: true }).catch(() => undefined);
  return edited.map(({ name }) => name);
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
  const edits = staysRecent ? '' : listInWords(editsReplacedBy(after, context, checkpointName));
  let wayBack = '';
  if (edits) {
    if (askToReplace && !(await askToReplace(source, edits))) return;
    wayBack = await keepBeforeReplacing(context, checkpointName);
  }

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
    if (edits) notify(store, 'warning', `${source} replaced your edits to ${edits}. ${wayBack}`);
    if (staysRecent && before.editedKeys.length > 0)
      notify(store, 'info', `${before.name} stays under File, Recent levels, with your edits.`);
  }
}
