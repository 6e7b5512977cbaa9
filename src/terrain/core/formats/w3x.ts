import { extensionOf, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { hasMember, openMpq, readMember, type Mpq } from '../../../common/mpq';
import { counted } from '../../../common/text';
import { membersIn, readContents } from '../map-contents/read';
import type { WarcraftOrigin } from '../origin';
import type { TerrainImport } from './format';
import { readW3e } from './w3e';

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
  const member = membersIn(mpq);
  const w3e = member(TERRAIN);
  if (!w3e) throw noTerrainError(mpq);
  const { terrain, warnings } = readW3e(w3e);
  const isW3m = extensionOf(file.name) === 'w3m';
  const origin: WarcraftOrigin = { kind: 'w3e', bytes: w3e.bytes, archive: file.bytes, ...(isW3m && { isW3m }) };
  const standing = readContents(terrain, file.name, member);
  return { ...standing, terrain: { ...terrain, origin }, warnings: [...warnings, ...standing.warnings] };
}
