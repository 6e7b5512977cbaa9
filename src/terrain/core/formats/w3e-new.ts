// Ground that did not come from Warcraft, as if it had.
import { wholeRect } from '../grid';
import { editRect, valueAt } from '../layer';
import { withSea } from '../stack/compose';
import { DRY_METERS, type Terrain } from '../terrain';
import { editTerrain } from '../tools/ground-draft';
import { writeW3e } from './w3e';
import { w3eOf } from './w3e-file';
import { waterOf } from './w3e-water';

/** For 2 m cells, and at most 480 of them to a side. A map has no sea, so that becomes water at every vertex. */
export function asWarcraftGround(terrain: Terrain): Terrain {
  const { bytes } = writeW3e(terrain, 'war3map.w3e');
  const waterMeters = waterOf(w3eOf(bytes));
  const watered = editTerrain(withSea(terrain, DRY_METERS), ({ water }) =>
    editRect(water, wholeRect(terrain), (_, column, row) => valueAt(waterMeters, column, row)),
  );
  return { ...watered, origin: { kind: 'w3e', bytes, archive: null } };
}
