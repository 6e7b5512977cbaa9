// Under the dope sheet: playing and stepping, and what can be done to keys.
import { orSayWhy, type State } from '../../../store';
import { commandButton, commandNamed } from '../../../ui/command-button';
import { chooser, element, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { pinHolding, type Clip, type Ease } from '../../core';
import {
  CLOSE_LOOP,
  COPY_KEYS,
  DELETE_KEYS,
  FRAME_BACK,
  FRAME_ON,
  HOLD,
  KEY_AFTER,
  KEY_BEFORE,
  MIRROR,
  PASTE_KEYS,
  PIN_FOOT,
  PLAY,
  SET_KEY,
  SHOW_GHOSTS,
  SIDE_VIEW,
} from '../../model';
import {
  chosenLeg,
  easeSelected,
  modelInFocus,
  playheadOf,
  selectedKeysOf,
  sideToMirror,
} from '../../model/keys/actions';
import type { ClipPane } from './sheet';
import { EASE_OPTIONS } from './sheet-rows';

export function createToolbar(context: PageContext): ClipPane {
  const { store } = context;
  const iconButton = (command: typeof PLAY): HTMLElement => commandButton(context, command, { isIconOnly: true });
  const { keys } = commandNamed(context, 'clock.paused');
  const play = commandButton(context, PLAY, { isIconOnly: true, keys });
  const hold = commandButton(context, HOLD, { isIconOnly: true, keys });
  const pin = commandButton(context, PIN_FOOT);
  const mirror = commandButton(context, MIRROR);
  const ease = chooser('Ease', (value) => value && orSayWhy(store, () => easeSelected(store, value as Ease)));
  ease.root.title = 'How the pieces pass through the selected keys';
  const group = (...children: HTMLElement[]): HTMLElement => element('div', 'group', ...children);
  const root = element(
    'footer',
    'transport',
    group(iconButton(KEY_BEFORE), iconButton(FRAME_BACK), play, hold, iconButton(FRAME_ON), iconButton(KEY_AFTER)),
    group(commandButton(context, SET_KEY), pin, mirror),
    group(ease.root, ...[COPY_KEYS, PASTE_KEYS, DELETE_KEYS].map(iconButton)),
    group(commandButton(context, CLOSE_LOOP, { label: 'Loop' }), ...[SHOW_GHOSTS, SIDE_VIEW].map(iconButton)),
  );

  function relabel(button: HTMLElement, text: string): void {
    button.ariaLabel = text;
    setText(button.querySelector('span')!, text);
  }

  function show(state: State, clip: Clip): void {
    const { isPaused } = state.ui;
    play.hidden = !isPaused;
    hold.hidden = isPaused;
    const leg = isPaused ? chosenLeg(state) : undefined;
    relabel(pin, leg && pinHolding(modelInFocus(state), clip, leg.end, playheadOf(state)) ? 'Unpin' : PIN_FOOT.label);
    relabel(mirror, sideToMirror(state) > 0 ? 'Mirror left to right' : 'Mirror right to left');
    const [first = '', ...others] = new Set(selectedKeysOf(state).map((key) => key.ease));
    const isOneEase = first !== '' && others.length === 0;
    ease.show(isOneEase ? EASE_OPTIONS : [['', first ? 'Mixed' : 'Ease'], ...EASE_OPTIONS], isOneEase ? first : '');
    ease.root.disabled = first === '';
  }
  return { root, show };
}
