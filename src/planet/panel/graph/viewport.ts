// Panning and zooming. The view is the editor's own, and is neither saved nor undone.
import { clamp } from '../../../common/maths';
import { element } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import type { Spot } from '../../model';

const ZOOM_RANGE = { min: 0.15, max: 1.6 };
const MARGIN_PIXELS = 16;
const CLICK_PIXELS = 4;

export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Viewport {
  readonly root: HTMLElement;
  /** Holds what is drawn in the graph's pixels. */
  readonly sheet: HTMLElement;
  readonly spotOf: (pointer: { clientX: number; clientY: number }) => Spot;
  /** Where all of it cannot be shown at `leastZoom`, its right end is. */
  readonly fit: (bounds: Bounds, leastZoom?: number) => void;
  readonly reveal: (bounds: Bounds) => void;
}

export function createViewport(onClickEmpty: () => void): Viewport {
  const sheet = element('div', 'sheet');
  const root = element('div', 'viewport', sheet);
  let x = 0;
  let y = 0;
  let zoom = 1;

  function show(newX: number, newY: number, newZoom = zoom): void {
    x = newX;
    y = newY;
    zoom = newZoom;
    sheet.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${zoom})`;
    root.style.backgroundPosition = `${Math.round(x)}px ${Math.round(y)}px`;
  }
  const spotOf: Viewport['spotOf'] = ({ clientX, clientY }) => {
    const { left, top } = root.getBoundingClientRect();
    return [(clientX - left - x) / zoom, (clientY - top - y) / zoom];
  };
  root.addEventListener('pointerdown', (press) => {
    if (press.button === 0 && (press.target as Element).closest('.box')) return;
    const fromX = x - press.clientX;
    const fromY = y - press.clientY;
    followDrag(
      root,
      press,
      ({ clientX, clientY }) => show(fromX + clientX, fromY + clientY),
      ({ clientX, clientY }) => {
        if (press.button === 0 && Math.hypot(clientX - press.clientX, clientY - press.clientY) < CLICK_PIXELS)
          onClickEmpty();
      },
    );
  });
  root.addEventListener('contextmenu', (event) => event.preventDefault());
  root.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const [atX, atY] = spotOf(event);
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 32);
      const next = clamp(zoom * Math.exp(-pixels / (event.ctrlKey ? 100 : 600)), ZOOM_RANGE.min, ZOOM_RANGE.max);
      show(x + atX * (zoom - next) - event.deltaX, y + atY * (zoom - next), next);
    },
    { passive: false },
  );

  const room = (): Spot => [root.clientWidth - 2 * MARGIN_PIXELS, root.clientHeight - 2 * MARGIN_PIXELS];
  return {
    root,
    sheet,
    spotOf,
    fit({ left, top, right, bottom }, leastZoom = ZOOM_RANGE.min) {
      const [width, height] = room();
      const next = clamp(Math.min(width / (right - left), height / (bottom - top)), leastZoom, 1);
      const spare = Math.max(width - next * (right - left), 0);
      show(
        MARGIN_PIXELS + width - spare / 2 - next * right,
        MARGIN_PIXELS + (height - next * (top + bottom)) / 2,
        next,
      );
    },
    reveal({ left, top, right, bottom }) {
      const [width, height] = room();
      show(
        clamp(x, MARGIN_PIXELS - zoom * left, MARGIN_PIXELS + width - zoom * right),
        clamp(y, MARGIN_PIXELS - zoom * top, MARGIN_PIXELS + height - zoom * bottom),
      );
    },
  };
}
