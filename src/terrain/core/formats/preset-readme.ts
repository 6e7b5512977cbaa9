// A preset's plain heightmap says nothing of its scale, but the README beside it does.
import { baseNameOf, UINT16_MAX } from '../../../common/bytes';
import { decodeText } from '../../../common/text';
import type { ImportOptions, ImportSettings } from './format';
import { nameSuffixOf } from './name-suffix';
import { sidecarIn } from './sidecars';
import { SPRING_ELMOS_PER_METER } from './smf-file';

type Figure = (label: string) => number[];

interface Scale extends ImportSettings {
  /** From north to south, where the README gives it. */
  readonly otherCellMeters?: number;
}

/** The figures have four decimals, so further digits are only noise. */
const tidy = (meters: number): number => Number(meters.toFixed(4));

/** For an engine that divides by 65536. */
function rangeFrom(min: number, fullSpan: number): { min: number; max: number } {
  return { min: tidy(min), max: tidy(min + (fullSpan * UINT16_MAX) / (UINT16_MAX + 1)) };
}

/** The reverse of each preset's figures, by the first word of its label. */
const SCALE_READERS: Readonly<Record<string, (figure: Figure) => Scale>> = {
  Unity(figure) {
    const [side = NaN] = figure('Resolution');
    const [width = NaN, height = NaN, length = NaN] = figure('Terrain Size');
    return {
      size: { columns: side, rows: side },
      cellMeters: width / (side - 1),
      otherCellMeters: length / (side - 1),
      range: rangeFrom(figure('Position')[1] ?? NaN, height),
      firstRow: 'south',
    };
  },
  Unreal(figure) {
    const [x = NaN, y = NaN, z = NaN] = figure('Scale').map((centimetres) => centimetres / 100);
    const middleMeters = (figure('Location')[2] ?? NaN) / 100;
    return { cellMeters: x, otherCellMeters: y, range: rangeFrom(middleMeters - 256 * z, 512 * z) };
  },
  Godot(figure) {
    const [columns = NaN, rows = NaN] = figure('R16 Size');
    const [min = NaN, max = NaN] = figure('R16 Range');
    return { size: { columns, rows }, cellMeters: figure('Vertex Spacing')[0] ?? NaN, range: { min, max } };
  },
  Spring(figure) {
    const [elmosPerMeter = NaN] = figure('Scale');
    const metersOf = (label: string): number => (figure(label)[0] ?? NaN) / elmosPerMeter;
    return {
      cellMeters: SPRING_ELMOS_PER_METER / elmosPerMeter,
      range: rangeFrom(metersOf('minheight'), metersOf('maxheight') - metersOf('minheight')),
    };
  },
};

/** As an ending for the heightmap's name, if it came with a preset's README. */
export function scaleOfReadMe(
  name: string,
  options: ImportOptions,
): { suffix: string; warnings: string[] } | undefined {
  const text = decodeText(sidecarIn(options, 'readme.txt')?.bytes.subarray(0, 8192) ?? new Uint8Array());
  const engine = /^Terrain for (Unity|Unreal|Godot|Spring).*, from Sandtable/.exec(text)?.[1];
  if (!engine) return undefined;
  const listedSuffix = /^Files: .*?\bheightmap(_[\w.-]+)\.(?:raw|r16),/m.exec(text)?.[1];
  if (listedSuffix) return { suffix: listedSuffix, warnings: [] };

  // Zips of the first release list no such name, and their heightmaps were stretched to the engine's grid.
  const lines = text.split('\n');
  const figure: Figure = (label) => {
    const value = lines.find((line) => line.startsWith(`${label}: `))?.slice(label.length) ?? '';
    return (value.match(/-?\d+(?:\.\d+)?/g) ?? []).map(Number);
  };
  const { otherCellMeters, ...scale } = SCALE_READERS[engine]!(figure);
  const isStretched = otherCellMeters !== undefined && otherCellMeters !== scale.cellMeters;
  const warning = `${baseNameOf(name)}: it was stretched to a square when it was exported, and opens as one.`;
  return { suffix: nameSuffixOf(scale), warnings: isStretched ? [warning] : [] };
}
