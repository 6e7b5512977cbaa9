import { extensionOf, sameBytes, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { hasMember, isSigned, openMpq, readMember, replaceMember, type Mpq } from '../../../common/mpq';
import { counted } from '../../../common/text';
import type { WarcraftOrigin } from '../origin';
import type { Terrain } from '../terrain';
import { withTrees } from './doo';
import type { TerrainExport, TerrainImport } from './format';
import { readW3e, writeW3e } from './w3e';

const TERRAIN = 'war3map.w3e';
const CAMPAIGN_INFO = 'war3campaign.w3f';

/** A campaign's description names its maps, each as text that ends in a zero. So does the list of files, by lines. */
function mapsIn(mpq: Mpq): string[] {
  const texts = [CAMPAIGN_INFO, '(listfile)'].map((name) => new TextDecoder().decode(readMember(mpq, name)));
  const names = texts.flatMap((text) => text.split(/[\0\r\n]/));
  return [...new Set(names)].filter((name) => /\.w3[xm]$/i.test(name) && hasMember(mpq, name));
}

function noTerrainError(mpq: Mpq): InputError {
  const { name } = mpq.file;
  const maps = mapsIn(mpq);
  if (maps.length === 0 && !hasMember(mpq, CAMPAIGN_INFO))
    return new InputError(`${name}: the archive has no ${TERRAIN}, so it is not a map, or it is protected.`);
  const contents = maps.length > 0 ? `${counted(maps.length, 'map')}: ${maps.join(', ')}` : 'no map that can be found';
  return new InputError(
    `${name}: it is a campaign, with ${contents}. Export a map from the World Editor's Campaign Editor, and open that.`,
  );
}

export function readW3x(file: NamedBytes): TerrainImport {
  const mpq = openMpq(file);
  function member(extension: string): NamedBytes | undefined {
    const name = `war3map.${extension}`;
    const bytes = readMember(mpq, name);
    return bytes && { name: `${file.name} (${name})`, bytes };
  }
  const w3e = member('w3e');
  if (!w3e) throw noTerrainError(mpq);
  const { terrain, warnings } = readW3e(w3e);
  const isW3m = extensionOf(file.name) === 'w3m';
  const origin: WarcraftOrigin = { kind: 'w3e', bytes: w3e.bytes, archive: file.bytes, ...(isW3m && { isW3m }) };
  return withTrees({ terrain: { ...terrain, origin }, warnings }, member);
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
