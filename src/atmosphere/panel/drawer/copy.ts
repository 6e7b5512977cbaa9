// The present look, and a transition to it from a kept one, as lines of BSL.
import type { NumberParam } from '../../../common/params';
import { paramOf, setParam, type State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { element, setText } from '../../../ui/dom';
import { numberField } from '../../../ui/number-field';
import type { PageContext } from '../../../ui/page';
import { lookAsBsl } from '../../core';
import { lookOf, PLAY_TRANSITION, START_TRANSITION_HERE, transitionLinesOf } from '../../model';
import { COPY_LOOK, COPY_TRANSITION } from '../copy-commands';
import type { Pane } from './pane';

const FRAMES_PARAM_ID = 'fog.transitionFrames';

export function createCopyPane(context: PageContext): Pane {
  const { store } = context;
  const listing = (label: string): HTMLElement =>
    Object.assign(element('pre'), { tabIndex: 0, role: 'region', ariaLabel: label });
  const present = listing('The present look as BSL');
  const transition = listing('The transition as BSL');
  const framesParam = paramOf(store, FRAMES_PARAM_ID) as NumberParam<State>;
  const frames = numberField(store, {
    quantity: framesParam,
    read: framesParam.read,
    write: (value) => setParam(store, FRAMES_PARAM_ID, value),
  });
  Object.assign(frames.input, { ariaLabel: 'Frames of the transition', title: framesParam.help });
  const presentBar = element(
    'div',
    'actions',
    element('h3', '', 'The present look'),
    commandButton(context, COPY_LOOK, { label: 'Copy this look' }),
  );
  const transitionBar = element(
    'div',
    'actions',
    element('h3', '', 'A transition'),
    commandButton(context, START_TRANSITION_HERE),
    element('label', '', frames.input, ' frames'),
    commandButton(context, PLAY_TRANSITION, { label: 'Play' }),
    commandButton(context, COPY_TRANSITION),
  );

  return {
    root: element(
      'div',
      'pane copying',
      element('div', '', presentBar, present),
      element('div', '', transitionBar, transition),
    ),
    show(state) {
      const lines = transitionLinesOf(state);
      setText(present, lookAsBsl(lookOf(state)).join('\n'));
      setText(
        transition,
        lines.join('\n') ||
          '# Set the look that it starts from, and press "Start from this look".\n# Then set the look that it ends on.',
      );
      frames.show();
    },
  };
}
