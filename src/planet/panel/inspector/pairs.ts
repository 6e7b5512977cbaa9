// A curve's points or a gradient's stops: a picture with handles to drag, and fields for the chosen one.
import type GUI from 'lil-gui';
import { InputError } from '../../../common/errors';
import { clamp, lerp } from '../../../common/maths';
import { watch, type Gesture } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { element } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import type { PageContext } from '../../../ui/page';
import { addRow } from '../../../ui/panel';
import { addColour } from '../../../ui/rows';
import { svgElement } from '../../../ui/svg';
import { curveThrough, type CurvePoints } from '../../core';
import {
  changeChosenPair,
  choosePair,
  DELETE_PAIR,
  figure,
  INSERT_PAIR,
  insertPair,
  NEXT_PAIR,
  selectedNodeIn,
  type Pair,
} from '../../model';
import { addNumber, type Binding } from './fields';

type Span = readonly [number, number];

const SAMPLES = 120;

function spanOf(values: readonly number[]): Span {
  const min = Math.min(...values);
  const max = Math.max(...values);
  return min < max ? [min, max] : [min - 1, max + 1];
}

const shareIn = ([min, max]: Span, value: number): number => (value - min) / (max - min);
/** To a thousandth of the span or finer, so that dragging leaves short numbers. */
const valueIn = ([min, max]: Span, share: number): number =>
  Number(lerp(min, max, share).toFixed(clamp(3 - Math.floor(Math.log10(max - min)), 0, 20)));

export function addPairsEditor(folder: GUI, context: PageContext, binding: Binding, isGradient: boolean): void {
  const { store } = context;
  const pairsIn = (state = store.getState()): readonly Pair[] => binding.read(state) as readonly Pair[];
  const indexIn = (state = store.getState()): number => Math.min(state.ui.planet.pointIndex, pairsIn(state).length - 1);
  const chosenIn = (state = store.getState()): Pair => pairsIn(state)[indexIn(state)]!;
  const curveIn = (state = store.getState()): ((x: number) => number) =>
    curveThrough(pairsIn(state) as CurvePoints, selectedNodeIn(state)?.node.isSmooth === true);
  const fits = (x: number): boolean =>
    x > (pairsIn()[indexIn() - 1]?.[0] ?? -Infinity) && x < (pairsIn()[indexIn() + 1]?.[0] ?? Infinity);
  /** The axes hold still during a drag. */
  let held: [Span, Span] | undefined;
  const spans = (): [Span, Span] =>
    held ?? [spanOf(pairsIn().map(([x]) => x)), isGradient ? [-1, 1] : spanOf(pairsIn().map(([, y]) => Number(y)))];

  const line = svgElement('polyline');
  const picture = svgElement('svg', { viewBox: '0 0 1 1', preserveAspectRatio: 'none' });
  const handles = element('div');
  const axes = [element('span'), element('span')] as const;
  const plot = element('div', 'plot', picture, handles);
  picture.append(line);
  addRow(folder, `pairs ${isGradient ? 'stops' : 'points'}`, plot).title =
    'Drag a handle to move it. Double-click to add one.';
  addRow(folder, 'help facts', ...axes);

  function show(): void {
    const [across, up] = spans();
    const pairs = pairsIn();
    const percent = (x: number): string => `${100 * shareIn(across, x)}%`;
    if (isGradient)
      plot.style.background = `linear-gradient(to right, ${pairs.map(([x, colour]) => `${colour} ${percent(x)}`).join()})`;
    else {
      const curve = curveIn();
      const pointAt = (step: number): string =>
        `${step / SAMPLES},${1 - shareIn(up, curve(lerp(...across, step / SAMPLES)))}`;
      line.setAttribute('points', Array.from({ length: SAMPLES + 1 }, (_, step) => pointAt(step)).join(' '));
    }
    axes[0].textContent = `In ${across.map(figure).join(' to ')}`;
    axes[1].textContent = isGradient ? '' : `Out ${up.map(figure).join(' to ')}`;
    handles.replaceChildren(
      ...pairs.map(([x, y], index) => {
        const handle = element('i', index === indexIn() ? 'chosen' : '');
        Object.assign(
          handle.style,
          { left: percent(x) },
          isGradient ? { background: y } : { top: `${100 - 100 * shareIn(up, Number(y))}%` },
        );
        return handle;
      }),
    );
  }
  watch(
    store,
    (state) => `${JSON.stringify(pairsIn(state))} ${indexIn(state)} ${String(selectedNodeIn(state)?.node.isSmooth)}`,
    show,
  );

  function pairAt({ clientX, clientY }: MouseEvent): [number, number] {
    const { left, bottom, width, height } = plot.getBoundingClientRect();
    const [across, up] = spans();
    return [
      valueIn(across, clamp((clientX - left) / width, -0.04, 1.04)),
      valueIn(up, clamp((bottom - clientY) / height, -0.1, 1.1)),
    ];
  }
  plot.addEventListener('pointerdown', (press) => {
    const index = [...handles.children].indexOf(press.target as Element);
    const gesture = Symbol();
    if (index < 0) return;
    held = spans();
    choosePair(store, index);
    function follow(event: PointerEvent): void {
      const [x, y] = pairAt(event);
      const [oldX, oldY] = chosenIn();
      changeChosenPair(store, [fits(x) ? x : oldX, isGradient ? oldY : y], gesture);
    }
    followDrag(plot, press, follow, () => {
      held = undefined;
      show();
    });
  });

  plot.addEventListener('dblclick', (event) => {
    if (document.elementFromPoint(event.clientX, event.clientY)?.parentElement !== handles)
      insertPair(store, ...pairAt(event));
  });

  function writeInput(x: number, gesture?: Gesture): void {
    if (!fits(x)) throw new InputError('An input must lie between those of its neighbours.');
    changeChosenPair(store, [x, chosenIn()[1]], gesture);
  }
  const writeOutput = (y: Pair[1], gesture?: Gesture): void => changeChosenPair(store, [chosenIn()[0], y], gesture);
  const noun = isGradient ? 'stop' : 'point';
  addNumber(
    folder,
    store,
    { label: 'Input', help: `Where the chosen ${noun} lies.` },
    { read: (state) => chosenIn(state)[0], write: writeInput },
  );
  if (isGradient)
    addColour(
      folder,
      store,
      { label: 'Colour', help: "The chosen stop's colour." },
      { read: (state) => String(chosenIn(state)[1]), write: writeOutput },
    );
  else
    addNumber(
      folder,
      store,
      { label: 'Output', help: 'What the curve gives there.' },
      { read: (state) => Number(chosenIn(state)[1]), write: writeOutput },
    );

  addRow(
    folder,
    'calls chips',
    commandButton(context, NEXT_PAIR, { label: 'Next' }),
    commandButton(context, INSERT_PAIR, { label: 'Insert' }),
    commandButton(context, DELETE_PAIR, { label: 'Delete' }),
  );
}
