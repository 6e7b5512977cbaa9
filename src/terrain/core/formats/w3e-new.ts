// Ground that did not come from Warcraft, as if it had.
import { cliffAt } from '../cliffs';
import { coverAt } from '../cover';
import { wholeRect } from '../grid';
import { editRect, valueAt } from '../layer';
import { MATERIALS, type Material } from '../paint';
import type { Path } from '../paths/path';
import { withPaths, withSea } from '../stack/compose';
import { pathsOf } from '../stack/stack';
import { DRY_METERS, type Terrain } from '../terrain';
import { editTerrain } from '../tools/ground-draft';
import { withOpenedCorners } from '../warcraft/ground';
import { writeW3e } from './w3e';
import { w3eOf, type W3eFile } from './w3e-file';
import { waterOf } from './w3e-water';

/** The tile of Lordaeron Summer that stands for each material. It has no sand and no snow. */
const TILE_OF_MATERIAL: Readonly<Partial<Record<Material, string>>> = {
  grass: 'Lgrs',
  rock: 'Lrok',
  sand: 'Ldro',
  snow: 'Lrok',
};
const OTHER_TILE = 'Ldrt';

function writeTiles(file: W3eFile, terrain: Terrain): void {
  const tiles = MATERIALS.map((material) => file.textures.indexOf(TILE_OF_MATERIAL[material] ?? OTHER_TILE));
  const shares = new Float64Array(MATERIALS.length);
  for (let vertex = 0; vertex < file.columns * file.rows; vertex++) {
    coverAt(terrain, vertex % file.columns, Math.floor(vertex / file.columns), shares);
    file.setCorner(vertex, file.corner(vertex) | tiles[shares.indexOf(Math.max(...shares))]!);
  }
}

/**
 * For 2 m cells, and at most 480 of them to a side. A map has no sea, so that becomes water at every vertex, and no
 * paint, so each vertex gets the tile of the material that shows most there.
 */
export function asWarcraftGround(terrain: Terrain): Terrain {
  const { bytes } = writeW3e(terrain, 'war3map.w3e');
  const file = w3eOf(bytes);
  writeTiles(file, terrain);
  const waterMeters = waterOf(file);
  const whole = wholeRect(terrain);
  const converted = editTerrain(withSea(terrain, DRY_METERS), ({ water, paint, morePaint }) => {
    editRect(water, whole, (_, column, row) => valueAt(waterMeters, column, row));
    for (const coats of [paint, morePaint]) editRect(coats, whole, () => 0);
  });
  const ground = { ...withOpenedCorners(converted), origin: { kind: 'w3e', bytes, archive: null } } satisfies Terrain;
  // A Spring map's texture or a planet's colours would hide the tiles, and all that is painted with them.
  delete ground.picture;
  delete ground.colour;
  // Tall land goes on a higher cliff layer, and a path's heights count from the layer under it.
  const layerMeters = cliffAt(ground, { x: 0, z: 0 });
  const onLayer = (path: Path): Path => ({
    ...path,
    points: path.points.map((point) => ({ ...point, y: point.y - layerMeters })),
  });
  return layerMeters === 0 ? ground : withPaths(ground, pathsOf(ground).map(onLayer));
}
