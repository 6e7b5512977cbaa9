// Builds tiles on the pool's workers, and tries again where a worker dies.
import { messageOf } from '../../../common/errors';
import { WorkerError, type WorkerPool } from '../../../store';
import type { Planet, Tile, TileRequest } from '../../core';
import { BUILD_TILES } from '../../model';

export type BuildOutcome = { readonly tiles: readonly Tile[] } | { readonly fault: string };

export interface TileBuilder {
  hasRoom(): boolean;
  /** Never rejects: a failure is an outcome too. */
  build(planet: Planet, request: TileRequest): Promise<BuildOutcome>;
}

const MAX_TRIES = 3;
/** A worker that is killed sends no event, so only its silence shows that it has gone. */
const SILENCE_MS = 30_000;

export function createTileBuilder(workers: WorkerPool): TileBuilder {
  let runningCount = 0;

  async function tryOnce(planet: Planet, { addresses, texels }: TileRequest): Promise<Tile[]> {
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(new WorkerError('its worker fell silent.')), SILENCE_MS);
    try {
      return await workers.run(BUILD_TILES, [planet, addresses, texels], { signal: silence.signal });
    } finally {
      clearTimeout(timer);
    }
  }

  async function tryRepeatedly(planet: Planet, request: TileRequest): Promise<BuildOutcome> {
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      try {
        return { tiles: await tryOnce(planet, request) };
      } catch (error) {
        if (!(error instanceof WorkerError)) return { fault: messageOf(error) };
      }
    }
    return { fault: 'its workers keep stopping. Is Sandtable still being served?' };
  }

  return {
    hasRoom: () => runningCount < workers.size,
    async build(planet, request) {
      runningCount++;
      const outcome = await tryRepeatedly(planet, request);
      runningCount--;
      return outcome;
    },
  };
}
