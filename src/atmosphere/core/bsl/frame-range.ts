// The part of a timeline that is in view.
import { clamp } from '../../../common/maths';

export interface FrameRange {
  readonly firstFrame: number;
  readonly lastFrame: number;
}

export const MIN_FRAMES_IN_VIEW = 8;

export function framesIn({ firstFrame, lastFrame }: FrameRange): number {
  return lastFrame - firstFrame;
}

function rangeWithin(whole: FrameRange, from: number, frames: number): FrameRange {
  const length = Math.min(Math.max(frames, MIN_FRAMES_IN_VIEW), framesIn(whole));
  const firstFrame = clamp(Math.round(from), whole.firstFrame, whole.lastFrame - length);
  return { firstFrame, lastFrame: firstFrame + length };
}

/** A factor above 1 zooms in. The frame `around` keeps its place on the screen as far as the ends allow. */
export function zoomedRange(whole: FrameRange, view: FrameRange, factor: number, around: number): FrameRange {
  const round = factor > 1 ? Math.floor : Math.ceil;
  const frames = Math.max(round(framesIn(view) / factor), MIN_FRAMES_IN_VIEW);
  const share = clamp((around - view.firstFrame) / Math.max(framesIn(view), 1), 0, 1);
  return rangeWithin(whole, view.firstFrame + share * (framesIn(view) - frames), frames);
}

export function shiftedRange(whole: FrameRange, view: FrameRange, frames: number): FrameRange {
  return rangeWithin(whole, view.firstFrame + frames, framesIn(view));
}

/** Moves the view only if the frame has left it, and then puts that frame in the middle. */
export function rangeShowing(whole: FrameRange, view: FrameRange, frame: number): FrameRange {
  const isInView = frame >= view.firstFrame && frame <= view.lastFrame;
  return rangeWithin(whole, isInView ? view.firstFrame : frame - framesIn(view) / 2, framesIn(view));
}
