// Notices when files change. It asks the disk rather than listen to it: that alone works alike for editors that save
// by rename, for a folder that git replaces, and on network drives and in containers.
import { statSync } from 'node:fs';

const LOOK_MS = 150;

export interface FileWatch {
  /** From now on, a change to it counts. */
  readonly add: (path: string) => void;
  /** Changes made while nobody listens are told to the next listener. Returns the way to stop. */
  readonly listen: (listener: (paths: string[]) => void) => () => void;
}

/** Empty while the file is away, as it is for a moment in some editors' saves. */
function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return '';
  }
}

export function createFileWatch(): FileWatch {
  const stamps = new Map<string, { told: string; seen: string }>();
  const listeners = new Set<(paths: string[]) => void>();

  function look(): void {
    const changed: string[] = [];
    for (const [path, known] of listeners.size > 0 ? stamps : []) {
      const stamp = stampOf(path);
      // Only a file that looks the same twice running has been written to its end.
      if (stamp !== '' && stamp === known.seen && stamp !== known.told) {
        known.told = stamp;
        changed.push(path);
      }
      known.seen = stamp;
    }
    if (changed.length > 0) for (const listener of listeners) listener(changed);
  }

  setInterval(look, LOOK_MS).unref();
  return {
    add(path) {
      const stamp = stampOf(path);
      if (!stamps.has(path)) stamps.set(path, { told: stamp, seen: stamp });
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
