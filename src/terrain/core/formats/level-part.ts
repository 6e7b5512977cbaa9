// A preset's heightmap may be padded, or finer than the level. Its name or its text says which samples are the level's
// vertices, as in heightmap_part97by129_129x129_cell2m_0to80m.raw, so that it opens as the level was.
import type { GridSize } from '../grid';
import { createGridBuilder, type GridBuilder } from './grid-builder';

/** From the file's first sample, every `step`-th along each axis. */
export interface LevelPart extends GridSize {
  readonly step: number;
}

export const PART_KEY = 'Sandtable part v1';

/** It goes before the usual ending of the name. */
export function partSuffixOf({ columns, rows, step }: LevelPart): string {
  return `_part${columns}by${rows}${step > 1 ? `step${step}` : ''}`;
}

/** `text` must go on with the file's own size, or else the file has been resized since. */
function partIn(text: string, file: GridSize): LevelPart | undefined {
  const match = new RegExp(`_part(\\d+)by(\\d+)(?:step([1-9]\\d*))?_${file.columns}x${file.rows}_`).exec(text);
  if (!match) return undefined;
  const part = { columns: Number(match[1]), rows: Number(match[2]), step: Number(match[3] ?? 1) };
  const fits = (side: keyof GridSize): boolean => part[side] >= 2 && (part[side] - 1) * part.step < file[side];
  return fits('columns') && fits('rows') ? part : undefined;
}

/** Keeps only the level's part of a file, if `text` names one. */
export function createLevelBuilder(name: string, file: GridSize, text = ''): GridBuilder {
  const part = partIn(text, file);
  if (!part) return createGridBuilder(name, file);
  const { columns, rows, step } = part;
  const builder = createGridBuilder(name, part);
  const isKept = (sample: number, count: number): boolean => sample % step === 0 && sample / step < count;
  const one = new Float32Array(1);
  return {
    grid: builder.grid,
    needsRow: (row) => isKept(row, rows),
    add(row, heights, firstColumn = 0, columnStep = 1) {
      for (let index = 0, column = firstColumn; index < heights.length; index++, column += columnStep) {
        if (!isKept(column, columns)) continue;
        one[0] = heights[index]!;
        builder.add(row / step, one, column / step);
      }
    },
  };
}
