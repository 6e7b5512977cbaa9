// What each engine's importer wants: the grid, and the numbers to type in.
import { UINT16_MAX } from '../../../common/bytes';
import { formatDecimal } from '../../../common/text';
import { fitInWords, type Fit } from '../engines/fit';
import { godotFit, springFit, terrain3dLayoutOf, unityFit, unrealComponentFor, unrealFit } from '../engines/grids';
import type { Range } from '../statistics';
import { DRY_METERS, halfExtentOf, type Lattice, type Terrain } from '../terrain';
import { SPRING_ELMOS_PER_METER } from './smf-file';

export type Figures = (readonly [label: string, value: string])[];

export interface EnginePreset {
  readonly label: string;
  /** The extensions of its heightmap. The first is the usual one. */
  readonly extensions: readonly [string, ...string[]];
  /** What the dialog says of it. */
  readonly summary: string;
  fitFor(level: Lattice): Fit;
  figures(terrain: Terrain, fit: Fit, range: Range): Figures;
  /** What else is done to the level, besides fitting it to the grid. */
  changes?(level: Lattice): string[];
}

/** The file in a preset's zip that opens in place of all the others. */
export const PRESET_LEVEL_FILE = 'preset.sandtable';

const short = (value: number): string => formatDecimal(value, 4);

/** For an engine that divides by 65536, where the highest value is 65535. */
export const fullSpanOf = ({ min, max }: Range): number => ((max - min) * (UINT16_MAX + 1)) / UINT16_MAX;

/** In centimetres. Unreal's heights run 256 units each way from the middle value, at a scale of 1. */
export function landscapeOf(level: Lattice, fit: Fit, range: Range): Record<'corner' | 'scale', number[]> {
  const half = halfExtentOf(level);
  return {
    corner: [-100 * half.x, -100 * half.z, 100 * (range.min + fullSpanOf(range) / 2)],
    scale: [100 * fit.spacingMeters, 100 * fit.spacingMeters, (fullSpanOf(range) * 100) / 512],
  };
}

function seaFigure({ seaMeters }: Terrain, label: string, describe: (meters: number) => string): Figures {
  return [[label, seaMeters === DRY_METERS ? 'no sea' : describe(seaMeters)]];
}

const axesInWords = (values: readonly number[]): string =>
  values.map((value, axis) => `${'XYZ'[axis]!} ${short(value)}`).join(', ');

const PRESETS = {
  unity: {
    label: 'Unity',
    extensions: ['raw', 'r16'],
    summary:
      'A zip with an editor script that builds the terrain, water, props, sun and fog. These numbers are only for importing by hand.',
    fitFor: unityFit,
    figures(terrain, fit, range) {
      const half = halfExtentOf(terrain);
      const sideMeters = (fit.columns - 1) * fit.spacingMeters;
      return [
        ['Depth', 'Bit 16'],
        ['Resolution', `${fit.columns}`],
        ['Byte Order', 'Windows'],
        ['Flip Vertically', 'off'],
        ['Terrain Size', axesInWords([sideMeters, fullSpanOf(range), sideMeters])],
        ['Position', axesInWords([-half.x, range.min, -half.z])],
        ...seaFigure(terrain, 'Water Y', short),
      ];
    },
  },
  unreal: {
    label: 'Unreal',
    extensions: ['png', 'r16'],
    summary:
      'A zip with a Python script that builds the ground as a mesh, with water, props, sun and fog. These numbers are for importing a landscape in its place.',
    fitFor: unrealFit,
    figures(terrain, fit, range) {
      const { sectionQuads, sectionsASide, quads } = unrealComponentFor(fit);
      const { corner, scale } = landscapeOf(terrain, fit, range);
      // The import panel takes the landscape's centre.
      const centre = [fit.columns - 1, fit.rows - 1, 0].map(
        (cells, axis) => corner[axis]! + (cells * scale[axis]!) / 2,
      );
      return [
        ['Resolution', `${fit.columns} × ${fit.rows}`],
        ['Section Size', `${sectionQuads} × ${sectionQuads} quads`],
        ['Sections Per Component', `${sectionsASide} × ${sectionsASide}`],
        ['Number of Components', `${(fit.columns - 1) / quads} × ${(fit.rows - 1) / quads}`],
        ['Scale', axesInWords(scale)],
        ['Location', axesInWords(centre)],
        ...seaFigure(terrain, 'Water Z', (meters) => short(100 * meters)),
      ];
    },
  },
  godot: {
    label: 'Godot (Terrain3D)',
    extensions: ['r16', 'raw'],
    summary:
      'A zip with a scene whose script builds the terrain, water, props, sun and fog. These numbers are only for importing by hand.',
    fitFor: godotFit,
    figures(terrain, fit, range) {
      const { unitsPerMeter, regionSize, importPosition, centre } = terrain3dLayoutOf(terrain);
      const inUnits = (meters: number): number => Number((meters * unitsPerMeter).toPrecision(15));
      return [
        ['R16 Size', `${fit.columns} × ${fit.rows}`],
        ['R16 Range', `${inUnits(range.min)} to ${inUnits(range.max)}`],
        ['Vertex Spacing', short(inUnits(terrain.cellMeters))],
        ['Region Size', `${regionSize}`],
        ['Import Position', axesInWords(importPosition)],
        ["Level's centre", `X ${short(centre[0])}, Z ${short(centre[1])}`],
        ...seaFigure(terrain, 'Water Y', (meters) => short(inUnits(meters))),
      ];
    },
    changes(level) {
      const { unitsPerMeter } = terrain3dLayoutOf(level);
      if (unitsPerMeter === 1) return [];
      return [`a vertex spacing must be 0.25 to 100, so everything is scaled to ${unitsPerMeter} units a metre.`];
    },
  },
  spring: {
    label: 'Spring',
    extensions: ['png', 'raw', 'r16'],
    summary:
      'A zip of the heightmap, material maps, water and what is placed. Give these numbers to the map compiler; they are in the zip too.',
    fitFor: springFit,
    figures(terrain, fit, range) {
      const elmosPerMeter = SPRING_ELMOS_PER_METER / fit.spacingMeters;
      // Spring's water stands at 0, so the heights count from the sea.
      const lowMeters = range.min - (terrain.seaMeters === DRY_METERS ? Math.min(range.min, 0) : terrain.seaMeters);
      return [
        ['Map size', `${(fit.columns - 1) / 64} × ${(fit.rows - 1) / 64}, from ${fit.columns} × ${fit.rows} pixels`],
        ['minheight', short(lowMeters * elmosPerMeter)],
        ['maxheight', short((lowMeters + fullSpanOf(range)) * elmosPerMeter)],
        ['Scale', `${short(elmosPerMeter)} elmos a metre`],
        ...seaFigure(terrain, 'Water height', () => '0'),
      ];
    },
  },
} satisfies Record<string, EnginePreset>;

export type PresetName = keyof typeof PRESETS;
export const ENGINE_PRESETS: Readonly<Record<PresetName, EnginePreset>> = PRESETS;

export function isPresetName(name: string): name is PresetName {
  return Object.hasOwn(ENGINE_PRESETS, name);
}

/** All that is done to a level to suit the engine, each as a clause without a capital. */
export function presetChangesOf(preset: EnginePreset, level: Lattice): string[] {
  return [...fitInWords(level, preset.fitFor(level)), ...(preset.changes?.(level) ?? [])];
}
