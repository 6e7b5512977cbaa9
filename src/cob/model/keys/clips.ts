// Adding, changing and removing a unit's clips. Each change writes the script again, in the same undo step.
import { InputError, quoted } from '../../../common/errors';
import { edit, notify, type Gesture, type Level, type Store } from '../../../store';
import {
  CALL_INS_OF_TRIGGER,
  CLIP_NAME,
  emptyClip,
  hasEditedKeyCode,
  hasOldCallIns,
  isClipNameTaken,
  MAX_CLIPS,
  rigOf,
  withClips,
  withKeyCodeReleased,
  type Clip,
  type PieceModel,
  type Trigger,
  type UnitType,
} from '../../core';
import { typeInFocus, unitInFocus, withTypesChanged } from '../units';
import { clipInFocus, clipsInFocus, NOTHING_SELECTED, updateSheet } from './sheet-ui';

/** For a unit that could not move until it was given a walk. */
const FIRST_ELMOS_PER_SECOND = 30;

function putType(store: Store, stepName: string, after: UnitType, gesture?: Gesture): void {
  const before = typeInFocus(store.getState())!;
  const walkOf = ({ keys }: UnitType): Clip | undefined => keys?.clips.find(({ trigger }) => trigger === 'moving');
  const newWalk = walkOf(before) ? undefined : walkOf(after);
  function change(level: Level): Level {
    const changed = withTypesChanged(level, [{ before, after }]);
    const units = changed.cob.units.map((unit) =>
      newWalk && unit.type === after && unit.elmosPerSecond === 0
        ? { ...unit, elmosPerSecond: newWalk.elmosPerSecond }
        : unit,
    );
    return { ...changed, cob: { ...changed.cob, units } };
  }
  edit(store, stepName, change, gesture);
}

function putClips(store: Store, stepName: string, clips: readonly Clip[], gesture?: Gesture): void {
  const type = typeInFocus(store.getState())!;
  const isEdited = hasEditedKeyCode(type);
  if (isEdited && type.keys)
    throw new InputError(
      `${type.script.name}: the code that was written from the keys has been edited. Choose Write again or Keep the code first.`,
    );
  // Code from keys that this level does not have is the script's own.
  putType(store, stepName, withClips(isEdited ? withKeyCodeReleased(type) : type, clips), gesture);
}

/** A trigger plays one clip, so any other that had it is left to be called. */
function withSoleTrigger(clips: readonly Clip[], owner: Clip): Clip[] {
  return clips.map((clip) =>
    clip !== owner && clip.trigger === owner.trigger && clip.trigger !== 'called'
      ? { ...clip, trigger: 'called' }
      : clip,
  );
}

export function editClip(
  store: Store,
  stepName: string,
  change: (clip: Clip, model: PieceModel) => Clip,
  gesture?: Gesture,
): void {
  const state = store.getState();
  const before = clipInFocus(state);
  if (!before) return;
  const after = change(before, rigOf(typeInFocus(state)!).model);
  if (JSON.stringify(after) === JSON.stringify(before)) return;
  const clips = clipsInFocus(state).map((clip) => (clip === before ? after : clip));
  putClips(store, stepName, withSoleTrigger(clips, after), gesture);
}

function freeName(type: UnitType, wanted: string, others: readonly Clip[]): string {
  const word =
    wanted
      .replace(/\W+/g, '_')
      .replace(/^[^a-z]+|_$/gi, '')
      .slice(0, 24) || 'Animation';
  const name = word[0]!.toUpperCase() + word.slice(1);
  for (let number = 0; ; number++) {
    const candidate = [name, `Keyed${name}`][number] ?? `${name}${number}`;
    if (!isClipNameTaken(type, candidate, others)) return candidate;
  }
}

/** A clip without keys for the unit in focus, with a name like `wanted` that its script and `others` leave free. */
export function blankClip(store: Store, wanted: string, trigger: Trigger, others: readonly Clip[] = []): Clip {
  const { type, elmosPerSecond } = unitInFocus(store.getState())!.unit;
  const name = freeName(type, wanted, [...clipsInFocus(store.getState()), ...others]);
  return emptyClip(rigOf(type).model, name, trigger, elmosPerSecond || FIRST_ELMOS_PER_SECOND);
}

function tellOfOldCallIns(store: Store): void {
  const type = typeInFocus(store.getState())!;
  const clip = clipInFocus(store.getState())!;
  if (clip.keepsOldCallIns || !hasOldCallIns(type, clip)) return;
  const callIns = CALL_INS_OF_TRIGGER[clip.trigger].join(' and ');
  notify(store, 'info', `${clip.name} takes over ${callIns}. The old ones stay in ${type.script.name}, unused.`);
}

/** Shows the first of them on the sheet. */
export function addClips(store: Store, stepName: string, added: readonly Clip[]): void {
  const clips = clipsInFocus(store.getState());
  if (clips.length + added.length > MAX_CLIPS)
    throw new InputError(
      `A unit can have ${MAX_CLIPS} animations of keys, and this would make ${clips.length + added.length}.`,
    );
  putClips(store, stepName, added.reduce(withSoleTrigger, [...clips, ...added]));
  updateSheet(store, { ...NOTHING_SELECTED, isOpen: true, clipIndex: clips.length });
  tellOfOldCallIns(store);
}

export function setTrigger(store: Store, trigger: Trigger): void {
  editClip(store, 'Change what plays the animation', (clip) => ({
    ...clip,
    trigger,
    keepsOldCallIns: trigger === 'active',
  }));
  tellOfOldCallIns(store);
}

export function renameClip(store: Store, name: string): void {
  const state = store.getState();
  const clip = clipInFocus(state);
  if (!clip || name === clip.name) return;
  if (!CLIP_NAME.test(name))
    throw new InputError(
      `${quoted(name)} cannot name a function. Use up to 32 letters and digits, starting with a letter.`,
    );
  const others = clipsInFocus(state).filter((other) => other !== clip);
  if (isClipNameTaken(typeInFocus(state)!, name, others))
    throw new InputError(`The script already uses the name ${name}, Stop${name} or Time${name}.`);
  editClip(store, 'Rename the animation', () => ({ ...clip, name }));
}

export function removeClip(store: Store): void {
  const clip = clipInFocus(store.getState());
  const others = clipsInFocus(store.getState()).filter((other) => other !== clip);
  putClips(store, 'Delete the animation', others);
  updateSheet(store, NOTHING_SELECTED);
}

/** Replaces whatever stands between the marks. */
export function writeKeysAgain(store: Store): void {
  const type = typeInFocus(store.getState())!;
  putType(store, 'Write the keys again', withClips(type, clipsInFocus(store.getState())));
}

export function keepCodeWithoutKeys(store: Store): void {
  putType(store, 'Keep the code without its keys', withKeyCodeReleased(typeInFocus(store.getState())!));
}
