// Writes a preset: a zip of all that an engine needs, or its heightmap alone.
import { extensionOf, stemOf } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { encodeText } from '../../../common/text';
import { writeZip } from '../../../common/zip';
import { buildFilesOf, type LevelScene } from '../engines/build-file';
import { heightmapOf, scaleSuffixOf, waterMapOf, type HeightmapSpec } from '../engines/heightmap';
import { ENGINE_KITS } from '../engines/kits';
import { colourMapOf, coverOn, type Files } from '../engines/maps';
import type { OnProgress } from '../layer';
import { layerStatistics } from '../statistics';
import { DRY_METERS, type Terrain } from '../terrain';
import type { ExportOptions, TerrainExport } from './format';
import { ENGINE_PRESETS, PRESET_LEVEL_FILE, presetChangesOf, type Figures, type PresetName } from './presets';
import { presetRangeOf } from './samples';

/** What a zip holds besides the terrain. Each is made only if it is needed. */
export interface PresetContents {
  /** For placed.json. */
  placed(): object;
  scene(): Promise<LevelScene>;
  /** The level that opens when the zip is opened. */
  levelFile(): Uint8Array;
}

interface Part {
  readonly files: Files;
  readonly figures: Figures;
  readonly lines: string[];
}

/** Reports the progress of one part of the work as progress of the whole. */
type ProgressBetween = (from: number, to: number) => OnProgress;

/** The material maps, and all that the engine's script needs. */
async function enginePartOf(
  terrain: Terrain,
  presetName: PresetName,
  { fit, range }: HeightmapSpec,
  contents: PresetContents,
  between: ProgressBetween,
): Promise<Part> {
  const kit = ENGINE_KITS[presetName];
  const { script } = kit;
  const cover = coverOn(terrain, fit, kit.maskSizeOf?.(fit) ?? fit, between(0.1, 0.3));
  const { files, lines, ownFiles } = kit.masksOf(terrain.shading, cover);
  if (kit.takesColourMap || terrain.colour || terrain.picture)
    files.push(['colours.png', colourMapOf(terrain, fit, between(0.4, 0.7))]);
  if (!script) return { files, lines, figures: [] };
  const build = await buildFilesOf(terrain, await contents.scene(), {
    script,
    terrainSettings: script.terrainOf(terrain, fit, range),
    weightFiles: kit.takesColourMap ? [] : ownFiles,
    onProgress: between(kit.takesColourMap ? 0.7 : 0.4, 0.8),
  });
  return { files: [...files, ...script.filesOf(cover), ...build.files], lines, figures: build.figures };
}

function readMeOf(terrain: Terrain, presetName: PresetName, { files, figures, lines }: Part): Uint8Array {
  const preset = ENGINE_PRESETS[presetName];
  const steps = ENGINE_KITS[presetName].script?.steps ?? [];
  const paragraphs = [
    [`Terrain for ${preset.label}, from Sandtable`],
    steps.map((step, index) => `${index + 1}. ${step}`),
    figures.map(([label, value]) => `${label}: ${value}`),
    presetChangesOf(preset, terrain).map((change) => `Note: ${change}`),
    [
      `Files: ${[...new Set(files.map(([path]) => path.replace(/\/.*/, '/')))].join(', ')}`,
      `The heightmap has its ${preset.fitFor(terrain).firstRow} row first. Material images have north at the top, and add up to 255.`,
      'A water map, if there is one, is laid out and scaled like the heightmap: lakes and rivers, and 0 where it is dry.',
      "placed.json is in metres from the level's centre: x east, y up, z south; headings are clockwise from north.",
      ...(steps.length > 0 ? ["build.json has the same places in the engine's own axes and units."] : []),
      `${PRESET_LEVEL_FILE} is what Sandtable opens of this zip. The engine does not need it.`,
    ],
    lines,
  ];
  const text = paragraphs.flatMap((paragraph) => (paragraph.length > 0 ? [...paragraph, ''] : []));
  return encodeText(text.join('\r\n'));
}

/** A .zip holds everything. Under a heightmap's extension, it is the heightmap alone. */
export async function writePreset(
  terrain: Terrain,
  name: string,
  presetName: PresetName,
  contents: PresetContents,
  { range = presetRangeOf(terrain), onProgress }: ExportOptions,
): Promise<TerrainExport> {
  const preset = ENGINE_PRESETS[presetName];
  const isBundle = extensionOf(name) === 'zip';
  const extension = isBundle ? preset.extensions[0] : extensionOf(name);
  if (!preset.extensions.includes(extension)) {
    throw new InputError(
      `${name}: the ${preset.label} preset writes ${['zip', ...preset.extensions].map((end) => `.${end}`).join(', ')}.`,
    );
  }
  const spec = { name, extension, fit: preset.fitFor(terrain), range };
  const heightmap = heightmapOf(terrain, spec);
  const warnings = [...presetChangesOf(preset, terrain).map((change) => `${name}: ${change}`), ...heightmap.warnings];
  const figures = preset.figures(terrain, spec.fit, range);
  // A PNG holds its scale, and a RAW needs it in its name or in a watermark.
  const suffix = extension === 'png' ? '' : scaleSuffixOf(terrain, spec);
  if (!isBundle) {
    const isScaleInName = stemOf(name).endsWith(suffix);
    if (!isScaleInName && !heightmap.watermarked)
      warnings.push(
        `${name}: a RAW cannot hold its scale. To open it here again, end its name in ${suffix}.${extension}.`,
      );
    const bytes = isScaleInName ? heightmap.bytes : (heightmap.watermarked ?? heightmap.bytes);
    return { bytes, warnings, figures, nameSuffix: suffix };
  }

  const between: ProgressBetween = (from, to) => (share) => onProgress?.(from + (to - from) * share);
  const engine = await enginePartOf(terrain, presetName, spec, contents, between);
  const files: Files = [[`heightmap.${extension}`, heightmap.watermarked ?? heightmap.bytes]];
  if (suffix) files.push([`heightmap${suffix}.${extension}`, heightmap.bytes]);
  if (layerStatistics(terrain.waterMeters).max > DRY_METERS)
    files.push([`water.${extension}`, waterMapOf(terrain, spec)]);
  const placed = { version: 1, name: stemOf(name), ...contents.placed() };
  files.push(...engine.files, ['placed.json', encodeText(`${JSON.stringify(placed, null, 1)}\n`)]);
  files.push([PRESET_LEVEL_FILE, contents.levelFile()]);
  onProgress?.(0.9);
  figures.push(...engine.figures);
  const readMe = readMeOf(terrain, presetName, { files, figures, lines: engine.lines });
  return {
    bytes: writeZip(new Map([...files, ['README.txt', readMe]])),
    warnings,
    figures,
    nameSuffix: `_${presetName}`,
  };
}
