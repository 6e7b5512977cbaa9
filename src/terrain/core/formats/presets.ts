// What each engine's importer wants: the size, the row order, and the numbers to type in.
import { UINT16_MAX } from '../../../common/bytes';
import { clamp } from '../../../common/maths';
import { formatDecimal } from '../../../common/text';
import type { GridSize } from '../grid';
import type { Range } from '../statistics';
import { DRY_METERS, halfExtentOf, spanMetersOf, type Terrain } from '../terrain';
import { SPRING_ELMOS_PER_METER } from './smf-file';

export type Figures = (readonly [label: string, value: string])[];

export interface EnginePreset {
  readonly label: string;
  /** The extensions of its heightmap. The first is the usual one. */
  readonly extensions: readonly [string, ...string[]];
  readonly firstRow: 'north' | 'south';
  /** Four materials to an image, or a grey image each. */
  readonly splat: 'rgba' | 'grey';
  sizeFor(terrain: Terrain): GridSize;
  figures(terrain: Terrain, size: GridSize, range: Range): Figures;
}

const short = (value: number): string => formatDecimal(value, 4);
const MAX_SPRING_SQUARES = 4096;

/** Picks the smallest of these sides that holds the terrain without loss, or else the largest. */
function squareAmong(sides: readonly number[]): (terrain: Terrain) => GridSize {
  return ({ columns, rows }) => {
    const side = sides.find((candidate) => candidate >= Math.max(columns, rows)) ?? sides.at(-1)!;
    return { columns: side, rows: side };
  };
}

/** For an engine that divides by 65536, where the highest value is 65535. */
const fullSpan = ({ min, max }: Range): number => ((max - min) * (UINT16_MAX + 1)) / UINT16_MAX;

function seaFigure({ seaMeters }: Terrain, label: string, describe: (meters: number) => string): Figures {
  return [[label, seaMeters === DRY_METERS ? 'no sea' : describe(seaMeters)]];
}

export const ENGINE_PRESETS = {
  unity: {
    label: 'Unity',
    extensions: ['raw', 'r16'],
    firstRow: 'south',
    splat: 'rgba',
    sizeFor: squareAmong([33, 65, 129, 257, 513, 1025, 2049, 4097]),
    figures(terrain, size, range) {
      const half = halfExtentOf(terrain);
      return [
        ['Depth', 'Bit 16'],
        ['Resolution', `${size.columns}`],
        ['Byte Order', 'Windows'],
        ['Flip Vertically', 'off'],
        ['Terrain Size', `X ${short(2 * half.x)}, Y ${short(fullSpan(range))}, Z ${short(2 * half.z)}`],
        ['Position', `X ${short(-half.x)}, Y ${short(range.min)}, Z ${short(-half.z)}`],
        ...seaFigure(terrain, 'Water Y', short),
      ];
    },
  },
  unreal: {
    label: 'Unreal',
    extensions: ['png', 'r16'],
    firstRow: 'north',
    splat: 'grey',
    sizeFor: squareAmong([127, 253, 505, 1009, 2017, 4033]),
    figures(terrain, size, range) {
      const half = halfExtentOf(terrain);
      const [x, y] = [half.x, half.z].map((meters) => short((200 * meters) / (size.columns - 1)));
      return [
        ['Resolution', `${size.columns} × ${size.rows}`],
        ['Scale', `X ${x!}, Y ${y!}, Z ${short((fullSpan(range) * 100) / 512)}`],
        ['Location', `X 0, Y 0, Z ${short(100 * (range.min + fullSpan(range) / 2))}`],
        ...seaFigure(terrain, 'Water Z', (meters) => short(100 * meters)),
      ];
    },
  },
  godot: {
    label: 'Godot (Terrain3D)',
    extensions: ['r16', 'raw'],
    firstRow: 'north',
    splat: 'rgba',
    sizeFor: ({ columns, rows }) => ({ columns, rows }),
    figures: (terrain, size, range) => [
      ['R16 Size', `${size.columns} × ${size.rows}`],
      ['R16 Range', `${range.min} to ${range.max}`],
      ['Vertex Spacing', short(terrain.cellMeters)],
      ...seaFigure(terrain, 'Water Y', short),
    ],
  },
  spring: {
    label: 'Spring',
    extensions: ['png', 'raw', 'r16'],
    firstRow: 'north',
    splat: 'rgba',
    // A square is always a metre, so the level keeps its size in metres as nearly as it can.
    sizeFor(terrain) {
      const half = halfExtentOf(terrain);
      const scale = Math.min(MAX_SPRING_SQUARES / spanMetersOf(terrain), 1);
      const side = (meters: number): number =>
        clamp(128 * Math.round((2 * meters * scale) / 128), 128, MAX_SPRING_SQUARES) + 1;
      return { columns: side(half.x), rows: side(half.z) };
    },
    figures(terrain, size, range) {
      const elmosPerMeter = (SPRING_ELMOS_PER_METER * (Math.max(size.columns, size.rows) - 1)) / spanMetersOf(terrain);
      // Spring's water stands at 0, so the heights count from the sea.
      const lowMeters = range.min - (terrain.seaMeters === DRY_METERS ? Math.min(range.min, 0) : terrain.seaMeters);
      return [
        [
          'Map size',
          `${(size.columns - 1) / 64} × ${(size.rows - 1) / 64}, from ${size.columns} × ${size.rows} pixels`,
        ],
        ['minheight', short(lowMeters * elmosPerMeter)],
        ['maxheight', short((lowMeters + fullSpan(range)) * elmosPerMeter)],
        ['Scale', `${short(elmosPerMeter)} elmos a metre`],
        ...seaFigure(terrain, 'Water height', () => '0'),
      ];
    },
  },
} as const satisfies Record<string, EnginePreset>;

export type PresetName = keyof typeof ENGINE_PRESETS;

export function isPresetName(name: string): name is PresetName {
  return Object.hasOwn(ENGINE_PRESETS, name);
}
