// The World Editor's shallow and deep water: a basin one or two cliff layers down, filled to below its banks.
import { InputError } from '../../../common/errors';
import { clamp } from '../../../common/maths';
import { LAYER_UNITS, STEPS_PER_UNIT } from '../formats/w3e-file';
import { waterFieldOf, waterMetersOf, waterOffsetUnits } from '../formats/w3e-water';
import { valueAt } from '../layer';
import { beneathPaths } from '../stack/stack';
import { DRY_METERS, WARCRAFT_UNITS_PER_METER, type Terrain } from '../terrain';
import { editTerrain } from '../tools/ground-draft';
import type { Vertex } from '../tools/vertex';
import { layerAt, TOP_LAYER } from './corners';
import { editBase, editCorners, neighboursOf, setValue, warcraftPartsOf } from './edit';
import { setLayer } from './layers';

/** Units wade through water up to this deep. */
export const WADING_UNITS = 52;
const LAYER_METERS = LAYER_UNITS / WARCRAFT_UNITS_PER_METER;

export interface Basin {
  readonly layer: number;
  readonly bedMeters: number;
  readonly levelMeters: number;
}

function groundMetersAt(terrain: Terrain, { column, row }: Vertex): number {
  return valueAt(beneathPaths(terrain).heightMeters, column, row);
}

function levelMetersAt(terrain: Terrain, { column, row }: Vertex): number {
  return valueAt(beneathPaths(terrain).waterMeters, column, row);
}

function isWet(terrain: Terrain, vertex: Vertex): boolean {
  return levelMetersAt(terrain, vertex) > groundMetersAt(terrain, vertex);
}

/** It joins water that is among these vertices. Otherwise the first of them is its bank. */
export function basinFor(terrain: Terrain, nearestFirst: readonly Vertex[], isDeep: boolean): Basin {
  const { corners, file } = warcraftPartsOf(terrain);
  const wet = nearestFirst.find((vertex) => isWet(terrain, vertex));
  const start = wet ?? nearestFirst[0]!;
  const groundMeters = groundMetersAt(terrain, start);
  // Outland's water lies so low that a shallow basin would be dry.
  const belowBankUnits = Math.min(-waterOffsetUnits(file.tileset), -waterOffsetUnits('L'));
  const newMeters = groundMeters - belowBankUnits / WARCRAFT_UNITS_PER_METER;
  const levelMeters = wet
    ? levelMetersAt(terrain, wet)
    : waterMetersOf(waterFieldOf(newMeters, file.tileset), file.tileset);
  const depthUnits = (isDeep ? 2 : 1) * LAYER_UNITS - belowBankUnits;
  const bedSteps = Math.round((levelMeters * WARCRAFT_UNITS_PER_METER - depthUnits) * STEPS_PER_UNIT);
  const bedMeters = bedSteps / STEPS_PER_UNIT / WARCRAFT_UNITS_PER_METER;
  const layer = layerAt(corners, start.column, start.row) + Math.round((bedMeters - groundMeters) / LAYER_METERS);
  if (layer < 0 && !wet) {
    const need = isDeep ? 'Deep water needs two cliff layers' : 'Shallow water needs one cliff layer';
    throw new InputError(`${need} below its bank, and this ground is too low. Raise the cliff first.`);
  }
  return { layer: clamp(layer, 0, TOP_LAYER), bedMeters, levelMeters };
}

/** Leaves out the vertices whose water would hang over lower ground or other water, so every basin has a bank. */
export function digBasin(terrain: Terrain, vertices: readonly Vertex[], basin: Basin, cliffType: number): Terrain {
  const { layer, bedMeters, levelMeters } = basin;
  const isDeep = (meters: number): boolean => (levelMeters - meters) * WARCRAFT_UNITS_PER_METER > WADING_UNITS;
  const holdsWater = (vertex: Vertex): boolean =>
    isWet(terrain, vertex)
      ? levelMetersAt(terrain, vertex) === levelMeters
      : groundMetersAt(terrain, vertex) >= levelMeters;
  const isDone = (vertex: Vertex): boolean =>
    isWet(terrain, vertex) && isDeep(groundMetersAt(terrain, vertex)) === isDeep(bedMeters);
  const dug = vertices.filter(
    (vertex) => !isDone(vertex) && holdsWater(vertex) && neighboursOf(terrain, vertex).every(holdsWater),
  );
  const stepped = editCorners(terrain, (draft) => void setLayer(draft, dug, layer, cliffType));
  // The bed is levelled, since units can wade only where it is at the right depth.
  const levelled = editBase(stepped, (base) => {
    for (const vertex of dug)
      setValue(base, vertex, valueAt(base, vertex.column, vertex.row) + (bedMeters - groundMetersAt(stepped, vertex)));
  });
  return editTerrain(levelled, ({ water }) => {
    // The game draws a tile's water between the levels of all four corners, so the bank needs one too.
    for (const vertex of dug.flatMap((bed) => [bed, ...neighboursOf(terrain, bed)]))
      setValue(water, vertex, levelMeters);
  });
}

/** Ground that has risen out of the water is dry, and so is dry ground that has sunk below a level that it had stored. */
export function withMovedGroundDry(before: Terrain, after: Terrain, moved: readonly Vertex[]): Terrain {
  const isBank = (vertex: Vertex): boolean =>
    !isWet(after, vertex) && neighboursOf(after, vertex).some((other) => isWet(before, other) && isWet(after, other));
  const dried = moved.filter((vertex) => !(isWet(before, vertex) && isWet(after, vertex)) && !isBank(vertex));
  return editTerrain(after, ({ water }) => {
    for (const vertex of dried) setValue(water, vertex, DRY_METERS);
  });
}
