import type { Store } from '../store';
import { offerDownload } from '../ui/dom';

/** The 3D view alone, without panels or labels. It is drawn anew, since a moving picture is drawn roughly. */
export async function saveScreenshot(store: Store, canvas: HTMLCanvasElement, draw: () => void): Promise<void> {
  draw();
  const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!picture) throw new Error('The browser could not make a picture of the view.');
  offerDownload(picture, `${store.getState().level.name}.png`);
}
