import type { World } from './context';
import { IDENTITY } from './matrices';

export const FLAT_WORLD_PLACE_ELMOS = 256;

/** The unit stands still on flat ground with heading 0, has no weapon, and nobody listens to it. */
export function flatWorld(groundElmos = 0): World {
  const place = { 12: FLAT_WORLD_PLACE_ELMOS, 13: groundElmos, 14: FLAT_WORLD_PLACE_ELMOS };
  const body = Object.assign(Array.from(IDENTITY), place);
  const nothing = (): undefined => undefined;
  return {
    bodyMatrix: () => body,
    heading: () => 0,
    elmosPerFrame: () => 0,
    maxElmosPerFrame: () => 0,
    groundAt: () => groundElmos,
    surfaceAt: () => Math.max(groundElmos, 0),
    weapon: nothing,
    emit: nothing,
    onCall: nothing,
    print: nothing,
    echo: nothing,
    warn: nothing,
  };
}
