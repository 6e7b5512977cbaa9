import type { State } from '../../store';
import { isUnpainted } from '../core';

/** The parts of the ground's shaders that this level and these overlays need. */
export function featuresOf({
  level: { terrain },
  ui: { overlays },
}: State): Record<'OVERLAYS' | 'TILES' | 'COLOURS' | 'PAINT', boolean> {
  return {
    OVERLAYS: overlays.contours || overlays.slope || overlays.grid || overlays.lift || overlays.difference,
    TILES: terrain.origin?.kind === 'w3e' && !terrain.colour,
    COLOURS: terrain.colour !== undefined,
    PAINT: !isUnpainted(terrain.paint),
  };
}
