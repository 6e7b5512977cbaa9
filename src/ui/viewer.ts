// What a mechanic adds to the screen of an exported web page, and the plain controls that it builds that from.
import type { IconNode } from 'lucide';
import { clamp } from '../common/maths';
import { linearScale, type NumberParam, type SliderScale } from '../common/params';
import { orSayWhy, paramOf, setParam, watch, type Command, type State, type Store } from '../store';
import { element, setText } from './dom';
import type { Shown, StageContext } from './page';

/** A button in the bar at the bottom. It either does something, or opens a sheet of controls above the bar. */
export type DockItem = {
  readonly label: string;
  readonly help: string;
  readonly icon: IconNode;
  /** Lower ones come first. */
  readonly order: number;
  readonly isPrimary?: boolean;
  readonly when?: (state: State) => boolean;
} & ({ readonly run: () => void } | { readonly sheet: HTMLElement });

/** A line in the page's help. */
export interface Tip {
  /** The mode that it holds in. */
  readonly mode: string;
  readonly device: 'keys' | 'touch' | 'gamepad';
  /** As written on screen for QWERTY, such as "Shift" or "Drag". */
  readonly keys: readonly string[];
  readonly text: string;
  /** Whether it also shows over the view, until the reader has begun. */
  readonly isHint?: boolean;
}

export interface ViewerParts {
  readonly dock?: readonly DockItem[];
  /** Shown at the top, in the middle. */
  readonly readout?: HTMLElement;
  /** Those whose keys work here. */
  readonly commands?: readonly Command[];
  readonly tips?: readonly Tip[];
  /** Once a frame, before the clock runs. */
  takeInput?(elapsedSeconds: number): void;
}

export interface ViewerPage extends Shown {
  /** It is called after `show`. */
  offer?(context: StageContext): ViewerParts;
}

export interface SliderSpec {
  readonly id: string;
  readonly label: string;
  readonly describe: (state: State) => string;
  /** The parameter's own unless given. */
  readonly scaleOf?: (state: State) => SliderScale;
  readonly steps?: number;
}

export function sliderRow(store: Store, { id, label, describe, scaleOf, steps = 200 }: SliderSpec): HTMLElement {
  const param = paramOf(store, id) as NumberParam<State>;
  const scaleIn = scaleOf ?? (param.slider || (() => linearScale(param.min, param.max)));
  const input = Object.assign(element('input'), { type: 'range', max: String(steps), ariaLabel: label });
  const value = element('span', 'value');
  input.addEventListener('input', () => {
    const wanted = scaleIn(store.getState()).fromTravel(input.valueAsNumber / steps);
    orSayWhy(store, () => setParam(store, id, clamp(wanted, param.min, param.max)));
  });
  watch(
    store,
    (state) => Math.round(steps * scaleIn(state).toTravel(param.read(state))),
    (step) => (input.value = String(step)),
  );
  watch(store, describe, (text) => {
    setText(value, text);
    input.ariaValueText = text;
  });
  return element('label', 'slider', element('span', '', label), value, input);
}

export interface ChoiceSpec {
  readonly label: string;
  readonly isChosen: (state: State) => boolean;
  readonly choose: () => void;
  /** A second line, in smaller letters. */
  readonly detail?: string;
}

/** A row of a list, which is lit while it is the one in effect. */
export function choiceButton(store: Store, { label, detail, isChosen, choose }: ChoiceSpec): HTMLElement {
  const made = element(
    'button',
    'choice',
    element('span', '', label),
    ...(detail ? [element('small', '', detail)] : []),
  );
  made.type = 'button';
  made.addEventListener('click', choose);
  watch(store, isChosen, (isLit) => (made.ariaPressed = String(isLit)));
  return made;
}
