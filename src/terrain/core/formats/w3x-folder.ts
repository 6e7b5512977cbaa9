// A war3map.w3e with the files around it. The World Editor can save a map as a folder, named as its archive would be.
import { checkFileSize, type NamedBytes } from '../../../common/bytes';
import { writeMpq } from '../../../common/mpq';
import { readContents } from '../map-contents/read';
import type { ImportOptions, TerrainImport } from './format';
import { mapFolderOf, sidecarIn } from './sidecars';
import { readW3e } from './w3e';
import { readW3x } from './w3x';

/** A tool that unpacks a map leaves these behind. They describe the old archive. */
const ARCHIVE_RECORDS = /^\((listfile|attributes|signature)\)$/i;

/** It opens with the doodads that lie beside it, under its own name. */
function readLooseTerrain(file: NamedBytes, options: ImportOptions): TerrainImport {
  const ground = readW3e(file);
  if (!sidecarIn(options, 'doo')) return ground;
  const standing = readContents(ground.terrain, file.name, (name) => sidecarIn(options, name.replace('war3map.', '')));
  return { ...ground, ...standing, warnings: [...ground.warnings, ...standing.warnings] };
}

/** A whole folder is packed, so that from here on it is a map like any other, and exports as one. */
export function readUnpackedMap(file: NamedBytes, options: ImportOptions): TerrainImport {
  const folder = mapFolderOf(file.name);
  if (folder === undefined) return readLooseTerrain(file, options);
  const members = [file, ...(options.sidecars ?? [])]
    .map(({ name, bytes }) => ({ name: name.slice(folder.length + 1).replaceAll('/', '\\'), bytes }))
    .filter(({ name }) => !ARCHIVE_RECORDS.test(name));
  checkFileSize(
    folder,
    members.reduce((count, { bytes }) => count + bytes.length, 0),
  );
  return readW3x({ name: folder, bytes: writeMpq(members) });
}
