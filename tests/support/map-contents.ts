// The members that say what stands on a map, written and read by mdx-m3-viewer's parsers.
import { createRequire } from 'node:module';
import { w3eFile } from './w3e';
import { w3xBytes } from './w3x';

const parser = (path) => createRequire(import.meta.url)(`mdx-m3-viewer/dist/cjs/parsers/w3x/${path}`).default;
const made = (path, fields) => Object.assign(new (parser(path))(), fields);
const buildOf = (hasSkins) => (hasSkins ? 132 : 131);

/** Its records, once the parser has shown that they fill the file by writing the same bytes again. */
export function doodadsIn(bytes, hasSkins = false) {
  const file = made('doo/file', {});
  file.load(new Uint8Array(bytes), buildOf(hasSkins));
  if (!Buffer.from(file.save(buildOf(hasSkins))).equals(bytes)) throw new Error('The records do not fill the file.');
  return file.doodads.map((doodad) => ({ ...doodad, location: [...doodad.location], scale: [...doodad.scale] }));
}

export function unitsIn(bytes) {
  const file = made('unitsdoo/file', {});
  file.load(new Uint8Array(bytes), buildOf(false));
  return file.units;
}

export function unitsBytes(units, { version = 8, subversion = 11, hasSkins = false } = {}) {
  const records = units.map(({ id, x, y, player, ...fields }) =>
    made('unitsdoo/unit', { id, skin: id, player, location: Float32Array.of(x, y, 0), ...fields }),
  );
  return made('unitsdoo/file', { version, subversion, units: records }).save(buildOf(hasSkins));
}

/** The parser has a region's second and third sides under each other's names. */
export function regionsBytes(regions) {
  const records = regions.map(({ name, left, bottom, right, top }) =>
    made('w3r/region', { name, left, right: bottom, bottom: right, top, color: Uint8Array.of(3, 2, 1, 255) }),
  );
  return made('w3r/file', { version: 5, regions: records }).save();
}

/** `margins` are tiles: left, right, bottom and top. */
export function infoBytes({ version = 25, editorVersion = 6072, margins = [0, 0, 0, 0], starts = [] } = {}) {
  const players = starts.map(([x, y], id) => made('w3i/player', { id, startLocation: Float32Array.of(x, y) }));
  const fields = { tileset: 'L', lightEnvironmentTileset: 'L', cameraBoundsComplements: Int32Array.from(margins) };
  return made('w3i/file', { version, editorVersion, players, ...fields }).save();
}

/** Each is a base, an id, and its fields. A number is written as a real. */
export function objectsBytes(objects, extension = 'w3u') {
  const file = made(`${extension === 'w3d' ? 'w3d' : 'w3u'}/file`, { version: 2 });
  for (const [oldId, newId, fields] of objects) {
    const modifications = Object.entries(fields).map(([id, value]) =>
      made('w3u/modification', { id, value, variableType: typeof value === 'string' ? 3 : 2 }),
    );
    const table = oldId === newId ? file.originalTable : file.customTable;
    table.objects.push(made('w3u/modifiedobject', { oldId, newId, modifications }));
  }
  return file.save();
}

/** Flat at 0, with 32 × 32 tiles around the map's origin: a metre is 64 units, and y is -z. */
export async function mapWith(members) {
  const { bytes } = w3eFile({ columns: 33, rows: 33, offset: [-2048, -2048], vertex: () => ({}) });
  return { name: 'my.w3x', bytes: await w3xBytes({ 'war3map.w3e': bytes, ...members }) };
}
