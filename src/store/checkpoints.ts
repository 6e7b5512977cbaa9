// A checkpoint is a level as it was at one moment, kept until after a reload. The page stores them.
import { defineJob } from './jobs';
import type { Level } from './state';

export interface CheckpointRequest {
  readonly name: string;
  readonly level: Level;
  /** One that holds no edits which would otherwise be lost makes room for later ones of its kind. */
  readonly isDisposable: boolean;
}

/** Checkpoints store each file under its SHA-256, so they share whatever is the same in them. */
export const HASH_FILES = defineJob({
  id: 'checkpoint.hash',
  async run({ onProgress }, files: readonly Uint8Array[]): Promise<string[]> {
    // The browser's own digest is missing from a page that is served over plain HTTP.
    const [{ sha256 }, { bytesToHex }] = await Promise.all([
      import('@noble/hashes/sha2'),
      import('@noble/hashes/utils'),
    ]);
    return files.map((bytes, index) => {
      if (index % 64 === 0) onProgress(index / files.length);
      return bytesToHex(sha256(bytes));
    });
  },
});
