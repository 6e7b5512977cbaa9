import { beneathPaths, isUnpainted, pathsOf, type Terrain } from '../core';

/** The parts of the ground's look that this terrain needs in its shaders. */
export function featuresOf(terrain: Terrain): Record<'TILES' | 'COLOURS' | 'PAINT' | 'ROADS', boolean> {
  return {
    TILES: terrain.origin?.kind === 'w3e' && !terrain.colour,
    COLOURS: terrain.colour !== undefined,
    PAINT: !isUnpainted(beneathPaths(terrain).paint),
    ROADS: pathsOf(terrain).some(({ kind }) => kind === 'road'),
  };
}
