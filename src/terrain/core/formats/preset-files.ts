import { extensionOf, stemOf } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { writePng } from '../../../common/png';
import { encodeText } from '../../../common/text';
import { writeZip } from '../../../common/zip';
import { coverAt } from '../cover';
import type { GridSize } from '../grid';
import { buildLayer, valueAt, type OnProgress } from '../layer';
import { materialsOf, splatChannelsOf } from '../materials/stock';
import { MATERIALS } from '../paint';
import { resampled, scalesBetween } from '../reshape';
import { layerStatistics } from '../statistics';
import { DRY_METERS, type Terrain } from '../terrain';
import type { ExportOptions, TerrainExport } from './format';
import { ENGINE_PRESETS, type Figures, type EnginePreset, type PresetName } from './presets';
import { littleEndianBytes, rowsOf, toIntegers, usualRangeOf } from './samples';

type Files = [path: string, bytes: Uint8Array][];

/** Grass, dirt, rock, sand and snow have a map even where the level has none of them. */
const USUAL_COUNT = 5;

/** A byte for each of MATERIALS at each vertex, north row first. A vertex's bytes add up to 255. */
function coverBytes(terrain: Terrain, size: GridSize, onProgress?: OnProgress): Uint8Array {
  const bytes = new Uint8Array(size.columns * size.rows * MATERIALS.length);
  const shares = new Float64Array(MATERIALS.length);
  const channels = splatChannelsOf(terrain.shading);
  const [across, up] = scalesBetween(terrain, size);
  for (let row = size.rows - 1, at = 0; row >= 0; row--) {
    for (let column = 0; column < size.columns; column++) {
      coverAt(terrain, Math.round(column * across), Math.round(row * up), shares);
      // Rounding the running total, rather than each share, makes the bytes add up exactly.
      let total = 0;
      let written = 0;
      for (let index = 0; index < shares.length; index++) {
        total += shares[index]!;
        const byte = Math.round(255 * total) - written;
        bytes[at + channels[index]!]! += byte;
        written += byte;
      }
      at += shares.length;
    }
    if (row % 64 === 0) onProgress?.(1 - row / size.rows);
  }
  return bytes;
}

function splatFiles(terrain: Terrain, size: GridSize, { splat }: EnginePreset, onProgress?: OnProgress): Files {
  const all = coverBytes(terrain, size, onProgress);
  function image(first: number, channels: number): Uint8Array {
    const data = new Uint8Array(size.columns * size.rows * channels);
    for (let channel = 0; channel < channels; channel++) {
      for (let from = first + channel, to = channel; to < data.length; from += MATERIALS.length, to += channels)
        data[to] = all[from]!;
    }
    return writePng({ width: size.columns, height: size.rows, channels, data });
  }
  if (splat === 'rgba') {
    return [
      ['splat-grass-dirt-rock-sand.png', image(0, 4)],
      ['splat-snow.png', image(4, 4)],
    ];
  }
  function isUsed(index: number): boolean {
    for (let at = index; at < all.length; at += MATERIALS.length) if (all[at]! > 0) return true;
    return false;
  }
  return MATERIALS.flatMap((id, index): Files =>
    index < USUAL_COUNT || isUsed(index) ? [[`layer-${id}.png`, image(index, 1)]] : [],
  );
}

/** Which of the level's materials each map, or each channel of one, holds. */
function materialLines({ shading }: Terrain, { splat }: EnginePreset): string[] {
  const channels = splatChannelsOf(shading);
  return MATERIALS.flatMap((id, channel) => {
    const names = materialsOf(shading).flatMap(({ name }, index) => (channels[index] === channel ? [name] : []));
    const where =
      splat === 'grey' ? `layer-${id}` : `${channel < 4 ? 'First' : 'Second'} splat map, ${'RGBA'[channel % 4]!}`;
    return names.length > 0 ? [`${where}: ${names.join(', ')}`] : [];
  });
}

function readMe(terrain: Terrain, preset: EnginePreset, figures: Figures, files: Files): Uint8Array {
  const lines = [
    `Terrain for ${preset.label}, from Sandtable`,
    '',
    ...figures.map(([label, value]) => `${label}: ${value}`),
    '',
    `Files: ${files.map(([path]) => path).join(', ')}`,
    `The heightmap has its ${preset.firstRow} row first. Material images have north at the top, and add up to 255.`,
    'A water map, if there is one, is laid out and scaled like the heightmap: lakes and rivers, and 0 where it is dry.',
    "placed.json is in metres from the level's centre: x east, y up, z south; headings are clockwise from north.",
    '',
    ...materialLines(terrain, preset),
  ];
  return encodeText(`${lines.join('\r\n')}\r\n`);
}

/** A .zip holds everything. Under a heightmap's extension, it is the heightmap alone. */
export function writePreset(
  terrain: Terrain,
  name: string,
  presetName: PresetName,
  placed: object,
  options: ExportOptions,
): TerrainExport {
  const preset: EnginePreset = ENGINE_PRESETS[presetName];
  const isBundle = extensionOf(name) === 'zip';
  const extension = isBundle ? preset.extensions[0] : extensionOf(name);
  if (!preset.extensions.includes(extension)) {
    throw new InputError(
      `${name}: the ${preset.label} preset writes ${['zip', ...preset.extensions].map((end) => `.${end}`).join(', ')}.`,
    );
  }
  const size = preset.sizeFor(terrain);
  const { range = usualRangeOf(terrain) } = options;
  const encoded = (data: Uint16Array): Uint8Array =>
    extension === 'png'
      ? writePng({ width: size.columns, height: size.rows, channels: 1, data })
      : littleEndianBytes(data);
  const { integers, warnings } = toIntegers(
    name,
    rowsOf(resampled(terrain.heightMeters, size), preset.firstRow),
    range,
  );
  const figures = preset.figures(terrain, size, range);
  if (!isBundle) return { bytes: encoded(integers), warnings, figures };

  const files: Files = [
    [`heightmap.${extension}`, encoded(integers)],
    ...splatFiles(terrain, size, preset, options.onProgress),
  ];
  if (layerStatistics(terrain.waterMeters).max > DRY_METERS) {
    const [across, up] = scalesBetween(terrain, size);
    const water = buildLayer(size, (column, row) =>
      valueAt(terrain.waterMeters, Math.round(column * across), Math.round(row * up)),
    );
    files.push([`water.${extension}`, encoded(toIntegers(name, rowsOf(water, preset.firstRow), range).integers)]);
  }
  files.push([
    'placed.json',
    encodeText(`${JSON.stringify({ version: 1, name: stemOf(name), ...placed }, null, 1)}\n`),
  ]);
  return {
    bytes: writeZip(new Map([...files, ['README.txt', readMe(terrain, preset, figures, files)]])),
    warnings,
    figures,
    nameSuffix: `_${presetName}`,
  };
}
