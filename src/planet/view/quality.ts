import type { Quality } from '../../store';
import type { TileBudget } from '../core';

export interface GlobePreset extends TileBudget {
  /** With more tiles than this, each is drawn with every second vertex. */
  readonly fineMeshes: number;
  /** How long new tiles wait to be drawn: a slow frame takes cores from the workers. */
  readonly redrawMs: number;
}

export const GLOBE_PRESETS: Readonly<Record<Quality, GlobePreset>> = {
  low: { tilePixels: 110, splits: 120, fineMeshes: 90, redrawMs: 900 },
  medium: { tilePixels: 90, splits: 200, fineMeshes: 600, redrawMs: 50 },
  high: { tilePixels: 64, splits: 290, fineMeshes: 900, redrawMs: 30 },
};
