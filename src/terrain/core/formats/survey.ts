// What a GIS file, or its sidecars, say of where a grid lies and of what its numbers mean.
import type { Crs } from '../../../common/crs/crs';
import { InputError } from '../../../common/errors';

/** In the map's own unit. */
export interface Placement {
  /** Whether x and y are the first cell's outer corner or its centre. */
  readonly anchor: 'corner' | 'center';
  readonly x: number;
  readonly y: number;
  /** Whether y is that of the last row, as in an ASCII grid. */
  readonly isYOfLastRow?: boolean;
  /** From one column to the next, and from one row to the next. */
  readonly stepX: number;
  readonly stepY: number;
}

/** Whatever is not stated is missing. */
export interface Survey {
  readonly placement?: Placement;
  readonly crs?: Crs;
  /** A height is its value times the scale, plus the offset. */
  readonly scale?: number;
  readonly offset?: number;
  /** Of the heights, in the file's own words. */
  readonly unitName?: string;
  readonly noData?: number;
}

/** As in GDAL, an .aux.xml overrides the file, while a world file and a .prj only fill its gaps. */
export interface SidecarSurveys {
  readonly overriding: Survey;
  readonly fallback: Survey;
  readonly warnings: readonly string[];
}

export function mergedSurvey(own: Survey = {}, sidecars?: SidecarSurveys): Survey {
  const merged = { ...sidecars?.fallback, ...own, ...sidecars?.overriding };
  // Beside a grid that has no place, a .prj is that of another file with the same stem.
  return merged.placement ? merged : { ...own, ...sidecars?.overriding };
}

/** `terms` are in GDAL's order: x, its step by column and by row, then y and its two steps. */
export function placementOf(name: string, anchor: Placement['anchor'], terms: readonly number[]): Placement {
  const [x = NaN, stepX = NaN, skewX = NaN, y = NaN, skewY = NaN, stepY = NaN] = terms;
  // Programs that fit a grid to points leave a trace of a turn.
  if (Math.abs(skewX) + Math.abs(skewY) > 1e-6 * Math.abs(stepX))
    throw new InputError(`${name}: its grid is turned. Put north up with gdalwarp.`);
  if (stepX < 0) throw new InputError(`${name}: its columns run from east to west. Put them right with gdalwarp.`);
  return { anchor, x, y, stepX, stepY };
}

/** Leaves out what is undefined, so that it hides nothing in a merge. */
export function surveyOf(facts: { readonly [Key in keyof Survey]: Survey[Key] | undefined }): Survey {
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined));
}
