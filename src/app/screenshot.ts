// Pictures of the 3D view alone, without panels, labels or aids.
import { InputError } from '../common/errors';
import type { Picture, Stage } from '../render/stage';
import {
  checkScreenshotSize,
  dismissNotice,
  notify,
  showsLevel,
  stateForScreenshot,
  type PictureSize,
  type Quality,
  type Store,
} from '../store';
import { element, offerDownload } from '../ui/dom';

/** A view may spread its work over several frames. */
const MAX_FRAMES = 20;

export interface Screenshots {
  /** The size of the 3D view on the screen, in the screen's own pixels. */
  viewSize(): PictureSize;
  /** Draws the level into a canvas, at that canvas's size. */
  drawInto(target: HTMLCanvasElement, quality?: Quality): void;
  save(size?: PictureSize, quality?: Quality): Promise<void>;
}

const afterPaint = (): Promise<void> => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** `redraw` draws the view as the user sees it. */
export function createScreenshots(store: Store, stage: Stage, picture: Picture, redraw: () => void): Screenshots {
  const gl = stage.renderer.getContext();

  function viewSize(): PictureSize {
    return { width: Math.round(stage.size.x * devicePixelRatio), height: Math.round(stage.size.y * devicePixelRatio) };
  }

  function drawInto(target: HTMLCanvasElement, quality?: Quality): void {
    const { width, height } = target;
    const state = stateForScreenshot(store.getState(), target);
    const ui = { ...state.ui, quality: quality ?? state.ui.quality };
    try {
      for (let frame = 0; frame < MAX_FRAMES; frame++)
        if (stage.draw(picture, false, true, { state: { ...state, ui }, width, height })) break;
      // A device that lacks the memory makes a smaller buffer, or loses its context, and throws nothing.
      if (gl.isContextLost() || gl.drawingBufferWidth < width || gl.drawingBufferHeight < height)
        throw new InputError(`This device cannot draw ${width} × ${height}. Choose a smaller size.`);
      target.getContext('2d')!.drawImage(stage.canvas, 0, 0, width, height);
    } finally {
      redraw();
    }
  }

  async function pngOf(size: PictureSize, quality?: Quality): Promise<Blob | null> {
    const target = Object.assign(element('canvas'), size);
    if (showsLevel(store.getState())) drawInto(target, quality);
    else {
      // A mode's own scene is laid out for the window. It is drawn anew, since a moving picture is drawn roughly.
      redraw();
      target.getContext('2d')!.drawImage(stage.canvas, 0, 0, size.width, size.height);
    }
    return new Promise((resolve) => target.toBlob(resolve));
  }

  async function save(size = viewSize(), quality?: Quality): Promise<void> {
    checkScreenshotSize(size);
    const noticeId = notify(store, 'busy', `Drawing ${size.width} × ${size.height}…`);
    try {
      await afterPaint();
      const png = await pngOf(size, quality);
      if (!png) throw new Error('The browser could not make a picture of the view.');
      offerDownload(png, `${store.getState().level.name}.png`);
    } finally {
      dismissNotice(store, noticeId);
    }
  }

  return { viewSize, drawInto, save };
}
