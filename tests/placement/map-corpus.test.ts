// Run by hand: SANDTABLE_MAPS=FOLDER npx vitest run tests/placement/map-corpus. It prints the figures that the docs give.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sameBytes } from '../../src/common/bytes';
import { openMpq, readMember } from '../../src/common/mpq';
import { plantableTypesOf, snappedFor, treeOfType, treeTypeOf } from '../../src/placement/core';
import { mapBytesOf, readMap } from '../../src/placement/core/warcraft/storage';
import { PROP } from '../../src/placement/model';
import { levelWithFile } from '../../src/store';
import { columnAt, rowAt } from '../../src/terrain/core';
import { readDoodadFile } from '../../src/terrain/core/map-contents/records';
import { openMap, readGround, writeLevel } from '../support/ground-files';
import { doodadsIn } from '../support/map-contents';
import { REGISTRY } from '../support/store';

const FOLDER = process.env.SANDTABLE_MAPS;
const UNWALKABLE = 2;
const memberOf = (file, name) => readMember(openMpq(file), name);
const placesOf = ({ placement }) => placement.props.map(({ mapType, x, z }) => `${mapType} ${x} ${z}`).join();

function survey(level, file, add) {
  const { terrain, placement } = level;
  const { markers, markerTypes, regions, bounds } = placement.map;
  const pathing = memberOf(file, 'war3map.wpm');
  for (const tree of placement.props) {
    const { x, z } = snappedFor(treeTypeOf(level, tree), terrain, tree);
    add('trees');
    add('trees on our grid', x === tree.x && z === tree.z);
    const isPlayable =
      bounds && x > bounds.northWest.x && x < bounds.southEast.x && z > bounds.northWest.z && z < bounds.southEast.z;
    if (!pathing || !isPlayable) continue;
    const cell = Math.floor(4 * rowAt(terrain, z)) * 4 * (terrain.columns - 1) + Math.floor(4 * columnAt(terrain, x));
    add('playable trees');
    add('playable trees on walkable cells', !(pathing[16 + cell] & UNWALKABLE));
  }
  for (const marker of markers) {
    const { id, kind, name } = markerTypes[marker.type];
    add(kind);
    add('markers without a name', [id, 'Doodad', 'Destructable', 'Item'].includes(name));
  }
  add('regions', regions.length);
  add('maps with bounds', bounds !== undefined);
}

/** Erases the first tree, moves the second and plants one. */
async function expectEditsWritten(level, file, add) {
  const opened = memberOf(file, 'war3map.doo');
  if (!opened) return;
  const tree = treeOfType(plantableTypesOf(level)[0], { x: 1, z: 1, headingDegrees: 180 }, 1);
  const rest = level.placement.props.slice(1).map((prop, index) => (index === 0 ? { ...prop, x: 3, z: 3 } : prop));
  const edited = PROP.withList(PROP.withList(level, rest), [...rest, tree]);
  const written = { name: 'out.w3x', ...(await writeLevel(edited, 'out.w3x')) };
  expect.soft(placesOf(await openMap(written)) === placesOf(edited), file.name).toBe(true);
  add('edited maps that reopen the same');
  const bytes = memberOf(written, 'war3map.doo');
  const { version, hasSkins, records } = readDoodadFile({ name: file.name, bytes });
  // The other reader does not know version 6.
  if (version === 6) return;
  expect.soft(doodadsIn(bytes, hasSkins).length, file.name).toBe(records.length);
  add('edited maps that the other reader accepts');
}

it.skipIf(!FOLDER)('reads, keeps and edits what stands on real maps', { timeout: 3_600_000 }, async () => {
  const figures = {};
  const add = (name, count = 1) => (figures[name] = (figures[name] ?? 0) + Number(count));
  for (const name of readdirSync(FOLDER, { recursive: true }).filter((path) => /\.w3[xm]$/i.test(path))) {
    const file = { name, bytes: new Uint8Array(readFileSync(join(FOLDER, name))) };
    const ground = await readGround(file).catch((error) => console.log(error.message));
    if (!ground) continue;
    add('maps');
    add('maps with a notice', ground.warnings.length > 0);
    for (const warning of ground.warnings) console.log(warning);
    const level = levelWithFile(REGISTRY, ground);
    readMap({ name, bytes: mapBytesOf(level.placement.map) });
    survey(level, file, add);
    expect.soft(sameBytes((await writeLevel(level, 'out.w3x')).bytes, file.bytes), name).toBe(true);
    await expectEditsWritten(level, file, add);
  }
  console.log(figures);
});
