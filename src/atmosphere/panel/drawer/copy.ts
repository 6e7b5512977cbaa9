// The present look, and a transition to it from a kept one, as lines of BSL.
import { Bookmark, ClipboardCopy, Play } from 'lucide';
import { typedValue } from '../../../common/params';
import {
  getParam,
  lookOf,
  orSayWhy,
  paramOf,
  playTransition,
  setParam,
  transitionLinesOf,
  updateAtmosphereUi,
  type Store,
} from '../../../store';
import { button, element, setText } from '../../../ui/dom';
import { lookAsBsl } from '../../core';
import { copyLines } from '../shared';
import type { Pane } from './pane';

const FRAMES = 'fog.transitionFrames';

export function createCopyPane(store: Store): Pane {
  const listing = (label: string): HTMLElement =>
    Object.assign(element('pre'), { tabIndex: 0, role: 'region', ariaLabel: label });
  const present = listing('The present look as BSL');
  const transition = listing('The transition as BSL');
  const frames = Object.assign(element('input'), {
    type: 'text',
    inputMode: 'numeric',
    ariaLabel: 'Frames of the transition',
    title: paramOf(FRAMES).help,
  });
  frames.addEventListener('change', () => {
    orSayWhy(store, () => setParam(store, FRAMES, typedValue(paramOf(FRAMES), frames.value)));
    frames.value = String(getParam(store, FRAMES));
  });
  const keep = button({
    label: 'Start from this look',
    help: 'Keep the present look as the start of a transition',
    icon: Bookmark,
    run: () => updateAtmosphereUi(store, { keptLook: lookOf(store.getState()) }),
  });
  const needingKept = [
    button({
      label: 'Play',
      help: 'Run the transition',
      icon: Play,
      run: () => playTransition(store),
    }),
    button({
      label: 'Copy transition',
      icon: ClipboardCopy,
      run: () => copyLines(store, transitionLinesOf(store.getState())),
    }),
  ];
  const copy = button({
    label: 'Copy this look',
    icon: ClipboardCopy,
    run: () => copyLines(store, lookAsBsl(lookOf(store.getState()))),
  });

  return {
    root: element(
      'div',
      'pane copying',
      element('div', '', element('div', 'actions', element('h3', '', 'The present look'), copy), present),
      element(
        'div',
        '',
        element(
          'div',
          'actions',
          element('h3', '', 'A transition'),
          keep,
          element('label', '', frames, ' frames'),
          ...needingKept,
        ),
        transition,
      ),
    ),
    show(state) {
      const lines = transitionLinesOf(state);
      setText(present, lookAsBsl(lookOf(state)).join('\n'));
      setText(
        transition,
        lines.join('\n') ||
          '# Set the look that it starts from, and press "Start from this look".\n# Then set the look that it ends on.',
      );
      for (const own of needingKept) own.disabled = lines.length === 0;
      if (document.activeElement !== frames) frames.value = String(state.ui.atmosphere.transitionFrames);
    },
  };
}
