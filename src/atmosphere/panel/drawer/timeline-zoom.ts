// The timeline's zoom: two buttons, and the wheel.
import { ZoomIn, ZoomOut } from 'lucide';
import { button, element, setText } from '../../../ui/dom';
import { framesIn, MIN_FRAMES_IN_VIEW, rangeShowing, shiftedRange, zoomedRange, type FrameRange } from '../../core';

const WHEEL_PIXELS_PER_DOUBLING = 200;

export interface TimelineZoom {
  readonly root: HTMLElement;
  /** Returns the frames in view, which follow the present frame when it moves. */
  show(whole: FrameRange, frame: number): FrameRange;
}

/** `plot` is as wide as the curves. */
export function createTimelineZoom(plot: HTMLElement, onChange: () => void): TimelineZoom {
  let whole: FrameRange = { firstFrame: 0, lastFrame: 0 };
  let presentFrame = 0;
  /** Undefined while all of it is in view, however long it grows. */
  let zoomed: FrameRange | undefined;

  function zoom(factor: number, around = presentFrame): void {
    const view = zoomedRange(whole, zoomed ?? whole, factor, around);
    zoomed = framesIn(view) < framesIn(whole) ? view : undefined;
    onChange();
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const { left, width } = plot.getBoundingClientRect();
    const view = zoomed ?? whole;
    const framesPerPixel = framesIn(view) / width;
    const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
    if (!isSideways)
      zoom(2 ** (-event.deltaY / WHEEL_PIXELS_PER_DOUBLING), view.firstFrame + (event.clientX - left) * framesPerPixel);
    else if (zoomed) {
      const pixels = event.deltaX || event.deltaY;
      zoomed = shiftedRange(whole, zoomed, Math.sign(pixels) * Math.ceil(Math.abs(pixels) * framesPerPixel));
      onChange();
    }
  }
  plot.addEventListener('wheel', onWheel, { passive: false });

  const range = element('span', 'muted');
  const help = 'Zoom in. The wheel zooms too, and scrolls with Shift.';
  const zoomIn = button({ label: 'Zoom in on the timeline', help, icon: ZoomIn, isIconOnly: true, run: () => zoom(2) });
  const zoomOut = button({ label: 'Zoom out of the timeline', icon: ZoomOut, isIconOnly: true, run: () => zoom(0.5) });
  const root = element('div', 'zoom', range, zoomOut, zoomIn);

  return {
    root,
    show(timeline, frame) {
      if (timeline.firstFrame !== whole.firstFrame) zoomed = undefined;
      whole = timeline;
      if (zoomed && frame !== presentFrame && framesIn(zoomed) < framesIn(whole))
        zoomed = rangeShowing(whole, zoomed, frame);
      presentFrame = frame;
      const view = zoomed ? shiftedRange(whole, zoomed, 0) : whole;
      const isWhole = framesIn(view) === framesIn(whole);
      root.hidden = framesIn(whole) <= MIN_FRAMES_IN_VIEW;
      zoomIn.disabled = framesIn(view) <= MIN_FRAMES_IN_VIEW;
      zoomOut.disabled = isWhole;
      setText(range, isWhole ? '' : `${view.firstFrame - whole.firstFrame} to ${view.lastFrame - whole.firstFrame}`);
      return view;
    },
  };
}
