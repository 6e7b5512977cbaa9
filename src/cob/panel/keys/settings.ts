// Beside the dope sheet: the chosen piece's pose, and the clip's own settings.
import { formatDecimal } from '../../../common/text';
import type { Quantity } from '../../../common/typed-value';
import { orSayWhy, type State, type Store } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { chooser, element, setText } from '../../../ui/dom';
import { numberField, type NumberField } from '../../../ui/number-field';
import type { PageContext } from '../../../ui/page';
import {
  BLEND_FRAMES_RANGE,
  CALL_INS_OF_TRIGGER,
  CLIP_FRAMES_RANGE,
  CLIP_SPEED_RANGE,
  hasOldCallIns,
  withLength,
  type Clip,
  type Trigger,
} from '../../core';
import { clipOnSheet, STOP_POSE, typeInFocus } from '../../model';
import { editClip, keyChannel, modelInFocus, poseAtPlayhead, renameClip, setTrigger } from '../../model/keys/actions';
import { createPoseGrid } from '../workbench/pose-grid';
import type { ClipPane } from './sheet';

const TRIGGER_LABELS: Record<Trigger, string> = {
  moving: 'While moving',
  active: 'While active',
  called: 'When called',
};

function labelled(label: string, help: string, control: HTMLElement, unit = ''): HTMLElement {
  control.ariaLabel = label;
  control.title = help;
  return Object.assign(element('label', '', element('span', '', label), control, element('span', '', unit)), {
    title: help,
  });
}

function clipField(
  store: Store,
  quantity: Quantity,
  field: 'frames' | 'elmosPerSecond' | 'blendFrames',
  change = (clip: Clip, value: number): Clip => ({ ...clip, [field]: value }),
): NumberField {
  const stepName = `Change the animation's ${quantity.label.toLowerCase()}`;
  return numberField(
    store,
    {
      quantity,
      read: (state) => clipOnSheet(state)?.[field] ?? NaN,
      write: (value, gesture) => editClip(store, stepName, (clip) => change(clip, value), gesture),
    },
    (value) => formatDecimal(value, 2),
  );
}

export function createSettings(context: PageContext): ClipPane {
  const { store } = context;
  const pose = createPoseGrid(store, {
    read: (state, channel) => (clipOnSheet(state) ? poseAtPlayhead(state)[channel]! : NaN),
    write: (channel, value, gesture) => keyChannel(store, channel, value, gesture),
  });
  const pieceName = element('h3');
  const name = Object.assign(element('input'), { type: 'text', spellcheck: false, maxLength: 32 });
  const trigger = chooser('Plays', (value) => orSayWhy(store, () => setTrigger(store, value as Trigger)));
  const inFrames = { unit: 'frames', isWhole: true };
  const length = clipField(store, { label: 'Length', ...inFrames, ...CLIP_FRAMES_RANGE }, 'frames', withLength);
  const speed = clipField(store, { label: 'Speed', unit: 'e/s', ...CLIP_SPEED_RANGE }, 'elmosPerSecond');
  const blend = clipField(store, { label: 'Blend', ...inFrames, ...BLEND_FRAMES_RANGE }, 'blendFrames');
  const keepsOld = Object.assign(element('input'), { type: 'checkbox' });
  const oldName = element('span');
  const oldRow = Object.assign(element('label', 'switch', keepsOld, oldName), {
    title:
      "Run the script's own call-ins too, for their dust or sound. If they move the same pieces, the two will fight.",
  });
  const speedRow = labelled(
    'Keyed at',
    'The speed at which it plays as keyed. At any other, it keeps pace.',
    speed.input,
    'e/s',
  );
  const root = element(
    'div',
    'clip-settings posing',
    pieceName,
    pose.root,
    labelled(
      'Length',
      'A new length stretches the keys and pins to fit. There are 30 frames a second.',
      length.input,
      'frames',
    ),
    speedRow,
    labelled(
      'Blend',
      'How long the unit takes to get into the first frame, and into the stop pose',
      blend.input,
      'frames',
    ),
    labelled('Plays', 'What starts and stops it', trigger.root),
    labelled('Name', 'The name of its function in the script', name),
    oldRow,
    commandButton(context, STOP_POSE),
  );

  function show(state: State, clip: Clip): void {
    const chosen = modelInFocus(state).pieces[state.ui.bench.piece ?? -1];
    pieceName.hidden = !chosen;
    setText(pieceName, chosen?.name ?? '');
    pose.show(state);
    if (document.activeElement !== name) name.value = clip.name;
    trigger.show(Object.entries(TRIGGER_LABELS), clip.trigger);
    for (const field of [length, speed, blend]) field.show();
    speedRow.hidden = clip.trigger !== 'moving';
    oldRow.hidden = !hasOldCallIns(typeInFocus(state)!, clip);
    keepsOld.checked = clip.keepsOldCallIns;
    setText(oldName, `Also run the old ${CALL_INS_OF_TRIGGER[clip.trigger][0] ?? ''}`);
  }

  name.addEventListener('keydown', ({ key }) => {
    if (key === 'Escape') name.value = clipOnSheet(store.getState())?.name ?? '';
    if (key === 'Escape' || key === 'Enter') name.blur();
  });
  name.addEventListener('blur', () => {
    orSayWhy(store, () => renameClip(store, name.value.trim()));
    name.value = clipOnSheet(store.getState())?.name ?? '';
  });
  keepsOld.addEventListener('change', () =>
    orSayWhy(store, () =>
      editClip(store, 'Switch the old call-ins', (clip) => ({ ...clip, keepsOldCallIns: keepsOld.checked })),
    ),
  );
  return { root, show };
}
