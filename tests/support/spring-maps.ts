// A small level for Spring, and readers of an exported map that share no code with the product's.
import { unzipSync, zipSync } from 'fflate';
import { levelOn, levelWithFile } from '../../src/store';
import { withSea } from '../../src/terrain/core';
import { readGround, writeLevel } from './ground-files';
import { REGISTRY } from './store';
import { terrainOf } from './terrain';

/** In metres from the north-west corner. No mirror or turn of it is the same. */
export const lopsidedMeters = (east, south) =>
  4 + 0.11 * east - 0.05 * south + 9 * Math.sin(east / 9) * Math.cos(south / 14) + (east > 90 && south < 40 ? 12 : 0);

/** By default a map of 2 × 2, with its sea at 0. */
export function lopsidedLevel({ east = 128, south = 128, cellMeters = 1, seaMeters = 0 } = {}) {
  const rows = south / cellMeters + 1;
  const heightOf = (column, row) => lopsidedMeters(column * cellMeters, (rows - 1 - row) * cellMeters);
  const terrain = withSea(terrainOf(east / cellMeters + 1, rows, heightOf, cellMeters), seaMeters);
  const level = levelOn(REGISTRY, 'Lopsided', terrain);
  const at = (x, z, headingDegrees = 0) => ({ x, z, headingDegrees });
  const springMap = {
    starts: [at(-40, -50), at(45, 31.5), at(10, -20)],
    metalSpots: [
      { ...at(-30.3, 12.7), metalPerSecond: 2 },
      { ...at(21, -44), metalPerSecond: 4.5 },
    ],
    vents: [at(33, 5)],
  };
  const props = [
    { ...at(-12.5, -33.25, 90), kind: 'fir', scale: 1 },
    { ...at(50, -8, -30), kind: 'cottage', scale: 1 },
    { ...at(3, 40, 180), kind: 'rock', scale: 2 },
  ];
  return { ...level, springMap: { ...level.springMap, ...springMap }, placement: { ...level.placement, props } };
}

export async function exportMap(level, name = 'lopsided.sdz', options = {}) {
  const { bytes, warnings } = await writeLevel(level, name, options);
  return { name, bytes, warnings, files: unzipSync(bytes) };
}

/** As another program would have made it: without the level that our own export carries. */
export const withoutLevel = (files) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !path.startsWith('sandtable/')));

export async function openMap(files, name = 'map.sdz') {
  const file = await readGround({ name, bytes: zipSync(files, { level: 0 }) });
  return { level: levelWithFile(REGISTRY, file), warnings: file.warnings };
}

/** By the engine's SMFFormat.h. */
export function partsOfSmf(bytes) {
  const buffer = Buffer.from(bytes);
  const [east, south] = [24, 28].map((at) => buffer.readInt32LE(at));
  const [min, max] = [44, 48].map((at) => buffer.readFloatLE(at));
  const part = (pointerAt, count) => buffer.subarray(buffer.readInt32LE(pointerAt)).subarray(0, count);
  const heights = part(52, 2 * (east + 1) * (south + 1));
  return {
    east,
    south,
    heights,
    elmosAt: (column, row) => min + ((max - min) * heights.readUInt16LE(2 * (row * (east + 1) + column))) / 65536,
    types: part(56, (east * south) / 4),
    minimap: part(64, 699_048),
    metal: part(68, (east * south) / 4),
  };
}
