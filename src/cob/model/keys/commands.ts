// The commands of the dope sheet. What they do loads on first use.
import {
  ClipboardPaste,
  Code,
  Copy,
  Diamond,
  FlipHorizontal2,
  Ghost,
  Pin,
  Repeat,
  SkipBack,
  SkipForward,
  Trash2,
  View,
} from 'lucide';
import { extensionOf } from '../../../common/bytes';
import { updateUi, type Command, type Control, type State, type Store } from '../../../store';
import { GLTF_EXTENSIONS } from '../../core';
import { frameUnit } from '../camera';
import { SCRIPT_MODE } from '../mode';
import { isPosed } from '../posing';
import { hasUnit, typeInFocus } from '../units';
import type * as Actions from './actions';
import { clipOnSheet, clipsInFocus, updateSheet } from './sheet-ui';

const modes = [SCRIPT_MODE.id];
const FOR_UNIT = { modes, place: 'Workbench › Keys', when: hasUnit };
/** While the sheet is open, its keys go before the workbench's. */
const FOR_CLIP = { ...FOR_UNIT, priority: 2, when: hasClip };

function hasClip(state: State): boolean {
  return clipOnSheet(state) !== undefined;
}

const hasSelectedKeys = (state: State): boolean => hasClip(state) && state.ui.sheet.selectedKeys.length > 0;
const lacksWalk = (state: State): boolean =>
  hasUnit(state) && clipsInFocus(state).every(({ trigger }) => trigger !== 'moving');

function withActions(act: (actions: typeof Actions, store: Store) => void): Command['run'] {
  return async ({ store }) => act(await import('./actions'), store);
}

/** Shows the sheet, from the unit's side and with the clock stopped. */
function enterSheet(store: Store): void {
  updateUi(store, { isPaused: true });
  updateSheet(store, { isOpen: true });
  frameUnit(store);
}

export const SHOW_KEYS: Command = {
  ...FOR_UNIT,
  id: 'keys.show',
  label: 'Keys',
  keywords: 'animate dope sheet keyframe walk cycle',
  help: 'Animate by keys, which are written into the script',
  icon: Diamond,
  when: (state) => hasUnit(state) && !state.ui.sheet.isOpen,
  run: ({ store }) => enterSheet(store),
};

export const SHOW_CODE: Command = {
  ...FOR_UNIT,
  id: 'keys.showCode',
  label: 'Code',
  help: 'Back to the script, and to your own take',
  icon: Code,
  when: ({ ui }) => ui.sheet.isOpen,
  run: ({ store }) => updateSheet(store, { isOpen: false }),
};

export const SHOW_CLIP_CODE: Command = {
  ...FOR_CLIP,
  id: 'keys.showClipCode',
  label: 'Code of this animation',
  help: 'Read what is written from these keys',
  run: withActions((actions, store) => actions.showCodeOfClip(store)),
};

export const KEY_POSE: Command = {
  ...FOR_UNIT,
  id: 'keys.keyPose',
  label: 'Key this pose',
  keywords: 'insert lines',
  help: 'Make this pose the first frame of an animation of keys, which writes it into the script',
  when: isPosed,
  run: withActions((actions, store) => actions.keyManualPose(store)),
};

export const NEW_CLIP_COMMANDS: readonly Command[] = [
  {
    ...FOR_UNIT,
    id: 'keys.newWalk',
    label: 'New walk',
    help: 'A loop that plays while the unit moves, in step with its speed',
    when: lacksWalk,
    run: withActions(({ addClips, blankClip }, store) =>
      addClips(store, 'New walk', [blankClip(store, 'Walk', 'moving')]),
    ),
  },
  {
    ...FOR_UNIT,
    id: 'keys.newClip',
    label: 'New animation',
    help: 'One that plays when the unit is switched on, or when the script calls it',
    run: withActions(({ addClips, blankClip }, store) =>
      addClips(store, 'New animation', [blankClip(store, 'Animation', 'called')]),
    ),
  },
  {
    ...FOR_UNIT,
    id: 'keys.fromWalk',
    label: 'Keys from its present walk',
    help: 'One cycle of the walk that the script has now',
    when: lacksWalk,
    run: withActions((actions, store) => actions.importPresentWalk(store)),
  },
  {
    ...FOR_UNIT,
    id: 'keys.fromTake',
    label: 'Keys from the take',
    help: 'The loop that is set under Code, or else all that has been played there',
    run: withActions((actions, store) => actions.importTakeRange(store)),
  },
  {
    ...FOR_UNIT,
    id: 'keys.fromModel',
    label: "Keys from the model's animations",
    help: 'Each animation of its own glTF',
    when: (state) => GLTF_EXTENSIONS.includes(extensionOf(typeInFocus(state)?.model?.name ?? '')),
    run: withActions((actions, store) => actions.importModelAnimations(store)),
  },
];

export const DELETE_CLIP: Command = {
  ...FOR_CLIP,
  id: 'keys.deleteClip',
  label: 'Delete this animation',
  help: 'Remove its keys and its code. The call-ins that it took over run again.',
  run: withActions((actions, store) => actions.removeClip(store)),
};

/** While the sheet is open, the workbench's commands for stepping go through the clip in place of the take. */
export function onSheetOr(frameFrom: (playhead: number) => number, otherwise: Command['run']): Command['run'] {
  const onSheet = withActions(({ showClipFrame, playheadOf }, store) =>
    showClipFrame(store, frameFrom(playheadOf(store.getState()))),
  );
  return (context) => (hasClip(context.store.getState()) ? onSheet(context) : otherwise(context));
}

function jumpCommand(which: 'before' | 'after', details: Pick<Command, 'label' | 'icon' | 'keys'>): Command {
  return {
    ...FOR_CLIP,
    ...details,
    id: `keys.key.${which}`,
    help: `Go to the key ${which} this frame`,
    row: 'keying',
    hint: { text: 'key to key', order: 2 },
    run: withActions((actions, store) => actions.showNeighbouringKey(store, which)),
  };
}

export const KEY_BEFORE = jumpCommand('before', { label: 'Previous key', icon: SkipBack, keys: ['['] });
export const KEY_AFTER = jumpCommand('after', { label: 'Next key', icon: SkipForward, keys: [']'] });

export const SET_KEY: Command = {
  ...FOR_CLIP,
  id: 'keys.set',
  label: 'Set key',
  help: 'Key the chosen piece as it stands, or else every piece that moves',
  icon: Diamond,
  keys: ['KeyI'],
  row: 'keying',
  hint: { text: 'set key' },
  run: withActions((actions, store) => actions.setKey(store)),
};

export const PIN_FOOT: Command = {
  ...FOR_CLIP,
  id: 'keys.pin',
  label: 'Pin foot',
  keywords: 'plant slide ground unpin',
  help: 'Keep the chosen foot still on the ground from this frame on, or free it',
  icon: Pin,
  keys: ['KeyP'],
  row: 'keying',
  hint: { text: 'pin foot' },
  run: withActions((actions, store) => actions.togglePin(store)),
};

export const MIRROR: Command = {
  ...FOR_CLIP,
  id: 'keys.mirror',
  label: 'Mirror',
  keywords: 'left right flip',
  help: 'Give the other side the keys and pins of this one, half a cycle later',
  icon: FlipHorizontal2,
  run: withActions((actions, store) => actions.mirrorClip(store)),
};

export const CLOSE_LOOP: Command = {
  ...FOR_CLIP,
  id: 'keys.loop',
  label: 'Close the loop',
  keywords: 'cycle repeat',
  help: 'Lead the last keys back into the first, and play it again and again',
  icon: Repeat,
  isOn: (state) => clipOnSheet(state)?.isLoop ?? false,
  run: withActions((actions, store) => actions.toggleClipLoop(store)),
};

export const STOP_POSE: Command = {
  ...FOR_CLIP,
  id: 'keys.stopPose',
  label: 'Stop in this pose',
  labelIn: (state) => (clipOnSheet(state)?.stopPose.length ? 'Stop at rest' : STOP_POSE.label),
  help: 'Choose the pose that the unit takes when the animation is stopped',
  run: withActions((actions, store) => actions.toggleStopPose(store)),
};

export const COPY_KEYS: Command = {
  ...FOR_CLIP,
  id: 'keys.copy',
  label: 'Copy keys',
  help: 'Copy the selected keys',
  icon: Copy,
  keys: ['Mod+KeyC'],
  row: 'clipboard',
  when: hasSelectedKeys,
  run: withActions((actions, store) => actions.copySelected(store)),
};

export const PASTE_KEYS: Command = {
  ...FOR_CLIP,
  id: 'keys.paste',
  label: 'Paste keys',
  help: 'Paste the copied keys from this frame on',
  icon: ClipboardPaste,
  keys: ['Mod+KeyV'],
  row: 'clipboard',
  when: (state) => hasClip(state) && state.ui.sheet.copiedKeys.length > 0,
  run: withActions((actions, store) => actions.pasteKeys(store)),
};

export const DELETE_KEYS: Command = {
  ...FOR_CLIP,
  id: 'keys.delete',
  label: 'Delete keys',
  help: 'Delete the selected keys, or the selected pin',
  icon: Trash2,
  keys: ['Delete', 'Backspace'],
  row: 'selection',
  when: (state) => hasSelectedKeys(state) || (hasClip(state) && state.ui.sheet.selectedPin !== null),
  run: withActions((actions, store) => actions.deleteSelected(store)),
};

const SELECT_ALL_KEYS: Command = {
  ...FOR_CLIP,
  id: 'keys.selectAll',
  label: 'Select all keys',
  help: 'Select every key of the animation',
  keys: ['Mod+KeyA'],
  row: 'selection',
  run: withActions((actions, store) => actions.selectAllKeys(store)),
};

export const SHOW_GHOSTS: Command = {
  ...FOR_CLIP,
  id: 'keys.ghosts',
  label: 'Ghosts',
  keywords: 'onion skin',
  help: 'Show the key before this frame in blue, and the key after it in green',
  icon: Ghost,
  isOn: ({ ui }) => ui.sheet.showsGhosts,
  run: ({ store }) => updateSheet(store, { showsGhosts: !store.getState().ui.sheet.showsGhosts }),
};

export const SIDE_VIEW: Command = {
  ...FOR_CLIP,
  id: 'keys.sideView',
  label: 'Side view',
  help: 'Look at the unit from its left',
  icon: View,
  run: ({ store }) => frameUnit(store),
};

export const WRITE_AGAIN: Command = {
  ...FOR_CLIP,
  id: 'keys.writeAgain',
  label: 'Write again',
  help: 'Write the keys into the script, in place of what stands between their marks',
  run: withActions((actions, store) => actions.writeKeysAgain(store)),
};

export const KEEP_CODE: Command = {
  ...FOR_CLIP,
  id: 'keys.keepCode',
  label: 'Keep the code',
  help: "Leave the script as it is, and delete the keys of all this unit's animations",
  run: withActions((actions, store) => actions.keepCodeWithoutKeys(store)),
};

export const KEY_COMMANDS: readonly Command[] = [
  SHOW_KEYS,
  SHOW_CODE,
  SHOW_CLIP_CODE,
  KEY_POSE,
  ...NEW_CLIP_COMMANDS,
  DELETE_CLIP,
  SET_KEY,
  PIN_FOOT,
  KEY_BEFORE,
  KEY_AFTER,
  MIRROR,
  CLOSE_LOOP,
  STOP_POSE,
  COPY_KEYS,
  PASTE_KEYS,
  SELECT_ALL_KEYS,
  DELETE_KEYS,
  SHOW_GHOSTS,
  SIDE_VIEW,
  WRITE_AGAIN,
  KEEP_CODE,
];

export const KEY_CONTROLS: readonly Control[] = [
  { modes, keys: ['Ctrl drag'], label: 'Drag copies', row: 'clipboard' },
];
