// Changes to the grid itself: resampling and cropping.
import type { Place } from '../../common/maths';
import { sameSize, type GridSize } from './grid';
import { blendedAt, buildLayer, fillLayer, uniformLayer, valueAt, type Layer, type OnProgress } from './layer';
import type { Origin } from './origin';
import { isUnpainted, unpainted } from './paint';
import { purposeOf } from './purpose';
import { carriedPaths, denseRises, sparseRises } from './stack/carry';
import { withPaths } from './stack/compose';
import { withSculpture } from './stack/layers';
import { checkLayerBytes, stackOf, tileCountIn, withoutStack, type SculptLayer } from './stack/stack';
import { layerStatistics } from './statistics';
import { checkGridSize, DRY_METERS, type Terrain } from './terrain';
import { withOpenedCorners } from './warcraft/ground';

/** Cells to cut off each side. A negative number adds that many, as copies of the edge. */
export interface Margins {
  readonly west: number;
  readonly east: number;
  readonly south: number;
  readonly north: number;
}

export type Reshape =
  | { readonly kind: 'resize'; readonly size: GridSize; readonly cellMeters: number }
  | { readonly kind: 'crop'; readonly margins: Margins };

export function sizeAfter(before: GridSize, reshape: Reshape): GridSize {
  if (reshape.kind === 'resize') return reshape.size;
  const { west, east, south, north } = reshape.margins;
  return { columns: before.columns - west - east, rows: before.rows - south - north };
}

/** How many old columns, and old rows, one new one spans. */
export function scalesBetween(from: GridSize, to: GridSize): [number, number] {
  return [(from.columns - 1) / (to.columns - 1), (from.rows - 1) / (to.rows - 1)];
}

/** Corners stay corners, so an even slope stays even to its last row. */
export function resampled(layer: Layer, size: GridSize, onProgress?: OnProgress): Layer {
  if (sameSize(layer, size)) return layer;
  const [across, up] = scalesBetween(layer, size);
  return buildLayer(size, (column, row) => blendedAt(layer, column * across, row * up), onProgress);
}

function flyHeightWarnings(terrain: Terrain, reshape: Reshape): string[] {
  const warnings: string[] = [];
  if (reshape.kind === 'crop') {
    const sides = (['west', 'south'] as const).filter((side) => reshape.margins[side] % 2 !== 0);
    if (sides.length > 0) {
      warnings.push(
        `An odd number of cells on the ${sides.join(' and ')} side swaps odd and even vertices, so fly heights will change. An even number keeps them.`,
      );
    }
  } else if (!sameSize(terrain, reshape.size)) {
    warnings.push('Resampling changes which ground lies on odd vertices, so fly heights will change.');
  }
  return warnings;
}

/** What the user should be told before this reshape is applied. */
export function reshapeWarnings(terrain: Terrain, reshape: Reshape, purpose = purposeOf({ terrain })): string[] {
  const warnings = purpose === 'spring' ? [] : flyHeightWarnings(terrain, reshape);
  const kind = terrain.origin?.kind;
  if (kind === 'w3e' || kind === 'smf') {
    const lost =
      kind === 'w3e'
        ? 'Its cliffs become plain slopes, and its tile types and markers are lost.'
        : "It exports as a new map, without that map's own settings, scripts and models.";
    warnings.push(
      `The terrain will no longer fit the map that it came from, and cannot be written back into it. ${lost}`,
    );
  }
  return warnings;
}

function originAfter({ origin, cellMeters }: Terrain, reshape: Reshape): Origin | null {
  if (origin?.kind === 'integers') return origin;
  if (origin?.kind !== 'asc') return null;
  if (reshape.kind === 'crop') {
    const { west, south } = reshape.margins;
    return { ...origin, west: origin.west + west * cellMeters, south: origin.south + south * cellMeters };
  }
  const shift = origin.anchor === 'corner' ? (cellMeters - reshape.cellMeters) / 2 : 0;
  return { ...origin, west: origin.west + shift, south: origin.south + shift };
}

/** How many times as long the ground becomes, from west to east and from north to south. */
function stretchOf(terrain: Terrain, reshape: Reshape): Place {
  if (reshape.kind === 'crop') return { x: 1, z: 1 };
  const scale = (key: 'columns' | 'rows'): number =>
    ((reshape.size[key] - 1) * reshape.cellMeters) / ((terrain[key] - 1) * terrain.cellMeters);
  return { x: scale('columns'), z: scale('rows') };
}

/** Tells where each place of the old terrain is on the new one. */
export function placeMapOf(terrain: Terrain, reshape: Reshape): (place: Place) => Place {
  const stretch = stretchOf(terrain, reshape);
  if (reshape.kind === 'resize') return ({ x, z }) => ({ x: x * stretch.x, z: z * stretch.z });
  const { west, east, south, north } = reshape.margins;
  const halfCellMeters = terrain.cellMeters / 2;
  return ({ x, z }) => ({ x: x - (west - east) * halfCellMeters, z: z - (north - south) * halfCellMeters });
}

export function reshapeTerrain(terrain: Terrain, reshape: Reshape, onProgress?: OnProgress): Terrain {
  const { columns, rows } = sizeAfter(terrain, reshape);
  const size = { columns, rows };
  checkGridSize('The result', size);
  const [across, up] = reshape.kind === 'resize' ? scalesBetween(terrain, size) : [1, 1];
  const { west, south } = reshape.kind === 'crop' ? reshape.margins : { west: 0, south: 0 };
  const nearestIn = (layer: Layer | Layer<Uint32Array>) => (column: number, row: number) =>
    valueAt(layer, west + Math.round(column * across), south + Math.round(row * up));
  const { baseMeters, layers, chosenId, beneath, drainedLakes } = stackOf(terrain);
  /** The base is part 0 of the work, and each layer one more. */
  function reshapedHeights(heights: Layer, part: number): Layer {
    const onPartProgress = (share: number): void => onProgress?.((part + share) / (layers.length + 1));
    return reshape.kind === 'resize'
      ? resampled(heights, size, onPartProgress)
      : buildLayer(size, nearestIn(heights), onPartProgress);
  }
  const mapPlace = placeMapOf(terrain, reshape);
  const picture = terrain.picture && {
    ...terrain.picture,
    northWest: mapPlace(terrain.picture.northWest),
    southEast: mapPlace(terrain.picture.southEast),
    groundMeters: reshapedHeights(terrain.picture.groundMeters, 0),
  };
  const dry = uniformLayer(size, DRY_METERS);
  const bare = unpainted(size);
  const base = {
    ...withOpenedCorners(withoutStack(terrain)),
    ...size,
    cellMeters: reshape.kind === 'resize' ? reshape.cellMeters : terrain.cellMeters,
    heightMeters: reshapedHeights(baseMeters, 0),
    waterMeters:
      layerStatistics(beneath.waterMeters).max === DRY_METERS ? dry : fillLayer(dry, nearestIn(beneath.waterMeters)),
    paint: isUnpainted(beneath.paint) ? bare : fillLayer(bare, nearestIn(beneath.paint)),
    ...(terrain.morePaint && { morePaint: fillLayer(bare, nearestIn(terrain.morePaint)) }),
    ...(terrain.colour && { colour: fillLayer(bare, nearestIn(terrain.colour)) }),
    ...(picture && { picture }),
    origin: originAfter(terrain, reshape),
  };
  if (!terrain.stack) return base;
  const reshapedLayers: SculptLayer[] = [];
  for (const [index, layer] of layers.entries()) {
    reshapedLayers.push({ ...layer, rises: sparseRises(reshapedHeights(denseRises(terrain, layer.rises), index + 1)) });
    checkLayerBytes('At that size, the layers', tileCountIn(reshapedLayers));
  }
  const stretch = stretchOf(terrain, reshape);
  const sculpted = withSculpture(base, {
    layers: reshapedLayers,
    chosenId,
    ...(drainedLakes && { drainedLakes: drainedLakes.map((lake) => ({ ...lake, ...mapPlace(lake) })) }),
  });
  const paths = carriedPaths(terrain, sculpted, mapPlace, Math.sqrt(stretch.x * stretch.z));
  return withPaths(sculpted, paths);
}

/** The grid with at most this many vertices on its longer side, and about the same shape. */
export function sizeAtMost({ columns, rows }: GridSize, side: number): GridSize {
  const scale = Math.min((side - 1) / (Math.max(columns, rows) - 1), 1);
  return {
    columns: Math.max(Math.round((columns - 1) * scale), 1) + 1,
    rows: Math.max(Math.round((rows - 1) * scale), 1) + 1,
  };
}
