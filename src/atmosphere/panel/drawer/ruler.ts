// The true fog curve over distance, with a handle for each plane.
import { clamp } from '../../../common/maths';
import { logScale } from '../../../common/params';
import { formatDecimal } from '../../../common/text';
import { descendIfFogbound, setParam, type Gesture, type Store } from '../../../store';
import { element, setText } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import {
  changeForPlaneDepth,
  fogAmountAt,
  frustumValueAt,
  METERS_PER_FOOT,
  metersTo,
  ONI_UNITS_PER_METER,
  PLANES,
  type Look,
  type Plane,
} from '../../core';
import { lookOf } from '../../model';
import { hexOf } from '../fog-colour';
import { stretchedSvg, type Pane } from './pane';

const NEAREST_METERS = 0.3;
const USUAL_REACH_METERS = 3000;
const CURVE_POINTS = 200;
const TICK_METERS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000];
const COLUMNS = ['', 'Frustum value', 'Units', 'Metres', 'Feet'];

type Movable = Exclude<Plane, 'near'>;
/** How high each handle sits, so that planes at one depth can all be grabbed. */
const HANDLE_HEIGHTS: Record<Movable, number> = { start: 0, half: 0.5, end: 1, far: 0.25 };

const lengthInWords = (length: number): string => formatDecimal(length, length < 1000 ? 2 : 0);

function cellsOf(look: Look, plane: Plane): string[] {
  const meters = metersTo(look, plane);
  return [
    formatDecimal(frustumValueAt(look, plane), 6),
    ...[meters * ONI_UNITS_PER_METER, meters, meters / METERS_PER_FOOT].map(lengthInWords),
  ];
}

export function createRuler(store: Store): Pane {
  const [svg, area, curve] = stretchedSvg('area', 'curve');
  const ticks = element('div', 'ticks');
  const clipped = element('div', 'clipped');
  const graph = element(
    'div',
    'graph',
    ticks,
    svg,
    clipped,
    element('span', 'top', '100%'),
    element('span', 'bottom', 'No fog'),
  );
  let reachMeters = 0;
  let isDragging = false;
  const scale = (): ReturnType<typeof logScale> => logScale(NEAREST_METERS, reachMeters);
  const percent = (meters: number): string => `${100 * scale().toTravel(meters)}%`;

  function move(plane: Movable, travel: number, gesture: Gesture): void {
    const wasClear = store.getState().ui.clearView;
    const [key, value] = changeForPlaneDepth(lookOf(store.getState()), plane, scale().fromTravel(clamp(travel, 0, 1)));
    setParam(store, key === 'farUnits' ? 'frustum.far' : `fog.${key}`, value, gesture);
    if (wasClear) descendIfFogbound(store);
  }

  function addHandle(plane: Movable): HTMLElement {
    const handle = element('div', `handle plane-${plane}`, element('span', '', PLANES[plane]));
    Object.assign(handle, {
      role: 'slider',
      tabIndex: 0,
      ariaLabel: `${PLANES[plane]} on the ruler`,
      ariaValueMin: '0',
      title: 'Drag, or use the arrow keys',
    });
    handle.style.bottom = `${100 * HANDLE_HEIGHTS[plane]}%`;
    const travel = (): number => scale().toTravel(metersTo(lookOf(store.getState()), plane));
    handle.addEventListener('pointerdown', (press) => {
      const from = travel();
      const gesture = Symbol();
      isDragging = true;
      followDrag(
        handle,
        press,
        ({ clientX }) => move(plane, from + (clientX - press.clientX) / graph.clientWidth, gesture),
        () => {
          isDragging = false;
        },
      );
    });
    // All the key presses while it has the focus are one undo step.
    let keyGesture = Symbol();
    handle.addEventListener('focus', () => {
      keyGesture = Symbol();
    });
    handle.addEventListener('keydown', ({ key, shiftKey }) => {
      const steps =
        Number(key === 'ArrowRight' || key === 'ArrowUp') - Number(key === 'ArrowLeft' || key === 'ArrowDown');
      if (steps !== 0) move(plane, travel() + steps * (shiftKey ? 0.05 : 0.005), keyGesture);
    });
    return graph.appendChild(handle);
  }

  const near = graph.appendChild(element('div', 'near', element('span', '', PLANES.near)));
  const handles = (Object.keys(HANDLE_HEIGHTS) as Movable[]).map((plane) => [plane, addHandle(plane)] as const);
  const rows = (Object.keys(PLANES) as Plane[]).map((plane) => ({
    plane,
    cells: COLUMNS.slice(1).map(() => element('td')),
  }));
  const table = element(
    'table',
    '',
    element('tr', '', ...COLUMNS.map((name) => element(name ? 'th' : 'td', '', name))),
    ...rows.map(({ plane, cells }) => element('tr', '', element('th', `plane-${plane}`, PLANES[plane]), ...cells)),
  );
  const explanation = element(
    'p',
    'muted',
    'These are depths along the view, not distances. So things come a little out of the fog as you turn from them, as they do in Oni.',
  );

  function fitAxis(farMeters: number): void {
    const wantedMeters = Math.max(USUAL_REACH_METERS, 1.5 * farMeters);
    if (isDragging || wantedMeters === reachMeters) return;
    reachMeters = wantedMeters;
    const marks = TICK_METERS.filter((meters) => meters < reachMeters).map((meters) => {
      const mark = element('div', '', element('span', '', meters < 1000 ? `${meters} m` : `${meters / 1000} km`));
      mark.style.left = percent(meters);
      return mark;
    });
    ticks.replaceChildren(...marks);
  }

  return {
    root: element('div', 'pane ruler', graph, element('div', 'figures', table, explanation)),
    show(state) {
      const look = lookOf(state);
      const from = metersTo(look, 'near');
      const to = metersTo(look, 'far');
      fitAxis(to);
      // The planes are among the points, so that the corners are sharp.
      const depths = Array.from({ length: CURVE_POINTS + 1 }, (_, step) =>
        logScale(from, to).fromTravel(step / CURVE_POINTS),
      )
        .concat(metersTo(look, 'start'), metersTo(look, 'end'))
        .sort((a, b) => a - b);
      const points = depths.map(
        (meters) => `${scale().toTravel(meters).toFixed(4)} ${(1 - fogAmountAt(look, meters)).toFixed(4)}`,
      );
      curve!.setAttribute('d', `M${points.join('L')}`);
      area!.setAttribute('d', `M${scale().toTravel(from)} 1L${points.join('L')}V1Z`);
      area!.style.fill = hexOf(look);
      near.style.left = percent(from);
      clipped.style.left = percent(to);
      for (const [plane, handle] of handles) {
        const meters = metersTo(look, plane);
        handle.style.left = percent(meters);
        Object.assign(handle, {
          ariaValueNow: lengthInWords(meters),
          ariaValueMax: String(reachMeters),
          ariaValueText: `${lengthInWords(meters)} m`,
        });
      }
      for (const { plane, cells } of rows) cellsOf(look, plane).forEach((text, index) => setText(cells[index]!, text));
    },
  };
}
