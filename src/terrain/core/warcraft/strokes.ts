// The Cliff and Tiles tools. What a stroke levels to is decided where it begins, so it never builds on itself.
import { InputError } from '../../../common/errors';
import type { Place } from '../../../common/maths';
import { valueAt } from '../layer';
import { hasPaint } from '../paint';
import { columnAt, rowAt, type Terrain } from '../terrain';
import { editTerrain } from '../tools/ground-draft';
import { symmetricPlacesOf, type Symmetry } from '../tools/symmetry';
import type { Vertex } from '../tools/vertex';
import type { CliffAction } from './actions';
import { BLIGHT_FLAG, layerAt, TILE_BITS, TOP_LAYER } from './corners';
import { changeCorner, editCorners, setValue, verticesUnder, warcraftPartsOf, type Footprint } from './edit';
import { cliffTypeFor, setLayer } from './layers';
import { addRamp, rampAt, removeRampsAt } from './ramps';
import { basinFor, digBasin, withMovedGroundDry } from './water';

export interface CornerBrush extends Footprint {
  readonly symmetry?: Symmetry;
}

/** Takes a stroke on to one more place. */
export type CornerStroke = (terrain: Terrain, place: Place) => Terrain;

/** How far beyond a brush a cliff lends its type to a new one. */
const CLIFF_TYPE_REACH_CELLS = 2;

function nearestFirst(terrain: Terrain, place: Place, footprint: Footprint): Vertex[] {
  const middleColumn = columnAt(terrain, place.x);
  const middleRow = rowAt(terrain, place.z);
  const squaredDistanceTo = ({ column, row }: Vertex): number => (column - middleColumn) ** 2 + (row - middleRow) ** 2;
  return verticesUnder(terrain, place, footprint).sort((a, b) => squaredDistanceTo(a) - squaredDistanceTo(b));
}

/** Begins a stroke at each image of its start, and takes each on through its own images. */
function symmetric(start: Place, { symmetry }: CornerBrush, begin: (image: Place) => CornerStroke): CornerStroke {
  const strokes = symmetricPlacesOf(symmetry, start).map(begin);
  return (terrain, place) =>
    symmetricPlacesOf(symmetry, place).reduce((edited, image, index) => strokes[index]!(edited, image), terrain);
}

function beginLayerStroke(from: number, step: number, brush: Footprint, cliffType: number): CornerStroke {
  const layer = from + step;
  if (layer < 0) throw new InputError('This ground is on the lowest cliff layer already.');
  if (step > 0 && layer > TOP_LAYER) throw new InputError('This ground is on the highest cliff layer already.');
  return (terrain, place) => {
    let moved: Vertex[] = [];
    const stepped = editCorners(terrain, (draft) => {
      // Raising never cuts higher ground down, and lowering never fills.
      const isShort = ({ column, row }: Vertex): boolean => step * (layer - layerAt(draft, column, row)) >= 0;
      moved = setLayer(draft, verticesUnder(terrain, place, brush).filter(isShort), layer, cliffType);
    });
    return withMovedGroundDry(terrain, stepped, moved);
  };
}

function rampStroke({ radiusMeters }: Footprint): CornerStroke {
  return (terrain, place) => {
    const found = rampAt(terrain, place, radiusMeters);
    return 'ramp' in found ? editCorners(terrain, (draft) => addRamp(draft, found.ramp)) : terrain;
  };
}

export function beginCliffStroke(
  terrain: Terrain,
  start: Place,
  action: CliffAction,
  brush: CornerBrush,
): CornerStroke {
  const { corners, file } = warcraftPartsOf(terrain);
  return symmetric(start, brush, (image) => {
    if (action === 'ramp') return rampStroke(brush);
    const under = nearestFirst(terrain, image, brush);
    if (!under[0]) return (unchanged) => unchanged;
    const radiusMeters = brush.radiusMeters + CLIFF_TYPE_REACH_CELLS * terrain.cellMeters;
    const cliffType = cliffTypeFor(corners, file, nearestFirst(terrain, image, { radiusMeters }));
    if (action === 'shallow' || action === 'deep') {
      const basin = basinFor(terrain, under, action === 'deep');
      return (edited, place) => digBasin(edited, verticesUnder(edited, place, brush), basin, cliffType);
    }
    const step = { raise: 1, lower: -1, level: 0 }[action];
    return beginLayerStroke(layerAt(corners, under[0].column, under[0].row), step, brush, cliffType);
  });
}

export function beginRampRemoval(start: Place, brush: CornerBrush): CornerStroke {
  return symmetric(
    start,
    brush,
    () => (terrain, place) =>
      editCorners(terrain, (draft) => removeRampsAt(draft, verticesUnder(terrain, place, brush))),
  );
}

/** `tile` counts in the map's list. Blight gives way to it, and so does paint, which would hide it. */
export function beginTileStroke(start: Place, tile: number, brush: CornerBrush): CornerStroke {
  const painted = (corner: number): number => (corner & ~(TILE_BITS | BLIGHT_FLAG)) | tile;
  function paintAt(terrain: Terrain, place: Place): Terrain {
    const vertices = verticesUnder(terrain, place, brush);
    const tiled = editCorners(terrain, (draft) => vertices.forEach((vertex) => changeCorner(draft, vertex, painted)));
    if (!hasPaint(tiled)) return tiled;
    return editTerrain(tiled, ({ paint, morePaint }) => {
      for (const coats of [paint, morePaint]) vertices.forEach((vertex) => setValue(coats, vertex, 0));
    });
  }
  return symmetric(start, brush, () => paintAt);
}

export function tileAt(terrain: Terrain, { column, row }: Vertex): number {
  return valueAt(warcraftPartsOf(terrain).corners, column, row) & TILE_BITS;
}
