import { beneathPaths, hasPaint, hasRules, isUnpainted, MATERIALS, materialsOf, pathsOf, type Terrain } from '../core';

type Feature = 'TILES' | 'COLOURS' | 'PICTURE' | 'PAINT' | 'MORE_PAINT' | 'EXTRA_MATERIALS' | 'TEXTURES' | 'ROADS';

/** The parts of the ground's look that this terrain needs in its shaders. */
export function featuresOf(terrain: Terrain): Record<Feature, boolean> {
  const materials = materialsOf(terrain.shading);
  const extras = materials.slice(MATERIALS.indexOf('extra1'));
  const hasMorePaint = terrain.morePaint !== undefined && !isUnpainted(terrain.morePaint);
  return {
    TILES: terrain.origin?.kind === 'w3e' && !terrain.colour,
    COLOURS: terrain.colour !== undefined,
    PICTURE: terrain.picture !== undefined,
    PAINT: hasPaint(beneathPaths(terrain)),
    MORE_PAINT: hasMorePaint,
    EXTRA_MATERIALS: hasMorePaint || extras.some((material) => material.isBase || hasRules(material)),
    TEXTURES: materials.some(({ texture }) => texture),
    ROADS: pathsOf(terrain).some(({ kind }) => kind === 'road'),
  };
}
