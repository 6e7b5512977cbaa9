// A curve's points or a gradient's stops: a picture with handles to drag, and fields for the chosen one.
import type GUI from 'lil-gui';
import { InputError } from '../../../common/errors';
import { clamp, lerp } from '../../../common/maths';
import { updatePlanetUi, watch, type Gesture, type State, type Store } from '../../../store';
import { button, element } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import { addRow } from '../../../ui/panel';
import { addColour } from '../../../ui/rows';
import { svgElement } from '../../../ui/svg';
import { curveThrough, PLANET_LIMITS, type CurvePoints, type FieldValue } from '../../core';
import { figure } from '../controls';
import { selectedIn } from '../graph/actions';
import { addNumber, type Binding } from './fields';

type Pair = readonly [number, number | string];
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

export function addPairsEditor(folder: GUI, store: Store, binding: Binding, isGradient: boolean): void {
  const pairsIn = (state = store.getState()): readonly Pair[] => binding.read(state) as readonly Pair[];
  const indexIn = (state = store.getState()): number => Math.min(state.ui.planet.pointIndex, pairsIn(state).length - 1);
  const chosenIn = (state = store.getState()): Pair => pairsIn(state)[indexIn(state)]!;
  const write = (pairs: readonly Pair[], gesture?: Gesture): void => binding.write(pairs as FieldValue, gesture);
  const choose = (pointIndex: number): void => updatePlanetUi(store, { pointIndex });
  const curveIn = (state = store.getState()): ((x: number) => number) =>
    curveThrough(pairsIn(state) as CurvePoints, selectedIn(state)?.node.isSmooth === true);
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
    (state) => `${JSON.stringify(pairsIn(state))} ${indexIn(state)} ${String(selectedIn(state)?.node.isSmooth)}`,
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
    choose(index);
    function follow(event: PointerEvent): void {
      const [x, y] = pairAt(event);
      const [oldX, oldY] = chosenIn();
      write(pairsIn().with(index, [fits(x) ? x : oldX, isGradient ? oldY : y]), gesture);
    }
    followDrag(plot, press, follow, () => {
      held = undefined;
      show();
    });
  });

  function insert(x: number, y?: number): void {
    const pairs = pairsIn();
    if (pairs.length >= PLANET_LIMITS.points || pairs.some(([own]) => own === x)) return;
    const index = pairs.filter(([own]) => own < x).length;
    write(
      pairs.toSpliced(index, 0, [
        x,
        isGradient ? pairs[Math.max(index - 1, 0)]![1] : (y ?? Number(curveIn()(x).toPrecision(4))),
      ]),
    );
    choose(index);
  }
  plot.addEventListener('dblclick', (event) => {
    if (document.elementFromPoint(event.clientX, event.clientY)?.parentElement !== handles) insert(...pairAt(event));
  });

  function writeInput(x: number, gesture?: Gesture): void {
    if (!fits(x)) throw new InputError('An input must lie between those of its neighbours.');
    write(pairsIn().with(indexIn(), [x, chosenIn()[1]]), gesture);
  }
  const writeOutput = (y: Pair[1], gesture?: Gesture): void =>
    write(pairsIn().with(indexIn(), [chosenIn()[0], y]), gesture);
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

  const before = (): number => Math.min(indexIn(), pairsIn().length - 2);
  const add = button({
    label: 'Insert',
    help: `Add a ${noun} halfway to the next`,
    run: () => insert((pairsIn()[before()]![0] + pairsIn()[before() + 1]![0]) / 2),
  });
  const remove = button({
    label: 'Drop',
    help: `Remove the chosen ${noun}`,
    run: () => write(pairsIn().toSpliced(indexIn(), 1)),
  });
  const next = button({
    label: 'Next',
    help: `Choose the next ${noun}`,
    run: () => choose((indexIn() + 1) % pairsIn().length),
  });
  watch(
    store,
    (state: State) => pairsIn(state).length,
    (count) => {
      [add.disabled, remove.disabled] = [count >= PLANET_LIMITS.points, count <= 2];
    },
  );
  addRow(folder, 'calls chips', next, add, remove);
}
