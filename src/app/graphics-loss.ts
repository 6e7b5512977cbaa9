import { dismissNotice, LEVEL_EXTENSION, notify, type Store } from '../store';

/** The views rebuild themselves if the browser gives the context back. Until then the level can still be saved. */
export function reportGraphicsLoss(store: Store, canvas: HTMLCanvasElement, download: (format: string) => void): void {
  let noticeId = 0;
  canvas.addEventListener('webglcontextlost', () => {
    const text = 'The browser has taken the 3D view away. The level is intact; if the view does not come back, reload.';
    noticeId = notify(store, 'error', text, { label: 'Download it', run: () => download(LEVEL_EXTENSION) });
  });
  canvas.addEventListener('webglcontextrestored', () => dismissNotice(store, noticeId));
}
