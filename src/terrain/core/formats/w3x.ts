import { sameBytes, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { isSigned, openMpq, readMember, replaceMember } from '../../../common/mpq';
import type { Terrain } from '../terrain';
import { readTrees } from './doo';
import type { TerrainExport, TerrainImport } from './format';
import { readW3e, writeW3e } from './w3e';

const TERRAIN = 'war3map.w3e';

export function readW3x(file: NamedBytes): TerrainImport {
  const mpq = openMpq(file);
  function member(name: string): NamedBytes | undefined {
    const bytes = readMember(mpq, name);
    return bytes && { name: `${file.name} (${name})`, bytes };
  }
  const w3e = member(TERRAIN);
  if (!w3e)
    throw new InputError(`${file.name}: the archive has no ${TERRAIN}, so it is not a map, or it is protected.`);
  const { terrain: ground, warnings } = readW3e(w3e);
  const terrain: Terrain = { ...ground, origin: { kind: 'w3e', bytes: w3e.bytes, archive: file.bytes } };
  try {
    const doodads = member('war3map.doo');
    return { terrain, warnings, trees: doodads ? readTrees(terrain, doodads, member('war3map.w3b')) : [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { terrain, warnings: [...warnings, `${error.message} The map opened without its trees.`] };
  }
}

/** Always patches the map as it was opened, so that it does not grow with each export. */
export function writeW3x(terrain: Terrain, name: string): TerrainExport {
  const { origin } = terrain;
  if (origin?.kind !== 'w3e' || !origin.archive) {
    throw new InputError(
      `${name}: only an opened map can be written back. Export a .w3e, and put that into a map of the same size.`,
    );
  }
  const { bytes: w3e, warnings } = writeW3e(terrain, name);
  if (sameBytes(w3e, origin.bytes)) return { bytes: origin.archive, warnings };
  const bytes = replaceMember(openMpq({ name, bytes: origin.archive }), TERRAIN, w3e);
  const readBack = readMember(openMpq({ name, bytes }), TERRAIN);
  if (!readBack || !sameBytes(readBack, w3e))
    throw new InputError(`${name}: the map did not take the new terrain. Export a .w3e instead.`);
  const stale = `${name}: pathing, shadows, the minimap and doodads' heights are as they were. Open it in the World Editor, recalculate shadows and save.`;
  const unsigned = isSigned(origin.archive)
    ? [`${name}: its signature was dropped, since no edit can keep it valid.`]
    : [];
  return { bytes, warnings: [...warnings, ...unsigned, stale] };
}
