import { handleOfDropped } from './file-handles';

export interface Dropped {
  readonly entry: FileSystemEntry | null;
  readonly file: File | null;
  readonly handle: Promise<FileSystemFileHandle | undefined>;
}

export function acceptDrops(open: (dropped: readonly Dropped[]) => void): void {
  const showTarget = (isShown: boolean): unknown => document.body.classList.toggle('is-drop-target', isShown);
  window.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    showTarget(true);
  });
  window.addEventListener('dragleave', (event) => event.relatedTarget === null && showTarget(false));
  // In the capture phase, so that the editor does not paste a dropped file's text.
  function onDrop(event: DragEvent): void {
    showTarget(false);
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    // The browser empties the items when the event is over.
    open(
      Array.from(event.dataTransfer.items, (item) => ({
        entry: item.webkitGetAsEntry(),
        file: item.getAsFile(),
        handle: handleOfDropped(item),
      })),
    );
  }
  window.addEventListener('drop', onDrop, { capture: true });
}
