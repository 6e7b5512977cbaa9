import { extensionOf, stemOf } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { writePng } from '../../../common/png';
import { encodeText } from '../../../common/text';
import { writeZip } from '../../../common/zip';
import { coverAt, COVERS } from '../cover';
import type { GridSize } from '../grid';
import { buildLayer, valueAt, type OnProgress } from '../layer';
import { resampled, scalesBetween } from '../reshape';
import { layerStatistics } from '../statistics';
import { DRY_METERS, type Terrain } from '../terrain';
import type { ExportOptions, TerrainExport } from './format';
import { ENGINE_PRESETS, type Figures, type EnginePreset, type PresetName } from './presets';
import { littleEndianBytes, rowsOf, toIntegers, usualRangeOf } from './samples';

type Files = [path: string, bytes: Uint8Array][];

/** A byte for each of COVERS at each vertex, north row first. A vertex's bytes add up to 255. */
function coverBytes(terrain: Terrain, size: GridSize, onProgress?: OnProgress): Uint8Array {
  const bytes = new Uint8Array(size.columns * size.rows * COVERS.length);
  const shares = new Float64Array(COVERS.length);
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
        bytes[at + index] = byte;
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
    for (let channel = 0; channel < channels && first + channel < COVERS.length; channel++) {
      for (let from = first + channel, to = channel; to < data.length; from += COVERS.length, to += channels)
        data[to] = all[from]!;
    }
    return writePng({ width: size.columns, height: size.rows, channels, data });
  }
  if (splat === 'grey') return COVERS.map((cover, index) => [`layer-${cover}.png`, image(index, 1)]);
  return [0, 4].map((first) => [`splat-${COVERS.slice(first, first + 4).join('-')}.png`, image(first, 4)]);
}

function readMe(preset: EnginePreset, figures: Figures, files: Files): Uint8Array {
  const lines = [
    `Terrain for ${preset.label}, from Sandtable`,
    '',
    ...figures.map(([label, value]) => `${label}: ${value}`),
    '',
    `Files: ${files.map(([path]) => path).join(', ')}`,
    `The heightmap has its ${preset.firstRow} row first. Material images have north at the top, and add up to 255.`,
    'A water map, if there is one, is laid out and scaled like the heightmap: lakes and rivers, and 0 where it is dry.',
    "placed.json is in metres from the level's centre: x east, y up, z south; headings are clockwise from north.",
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
    bytes: writeZip(new Map([...files, ['README.txt', readMe(preset, figures, files)]])),
    warnings,
    figures,
    nameSuffix: `_${presetName}`,
  };
}
