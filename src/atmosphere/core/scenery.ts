import type { NamedBytes } from '../../common/bytes';
import type { Point } from '../../common/maths';

/**
 * A model as the first release stored it. The page makes a prop of it when the level opens, so it stays here only where
 * nothing is drawn, or if it cannot be read. The point is the middle of its floor.
 */
export interface StoredScenery extends Point {
  /** The model first, then its materials, buffers and pictures. */
  readonly files: readonly NamedBytes[];
  /** The size of its bounding box, in the file's units. */
  readonly size: Point;
  readonly metersPerUnit: number;
  /** Clockwise from how it lies in its file. */
  readonly headingDegrees: number;
}

export const SCENERY_RANGES = {
  place: { min: -1e6, max: 1e6 },
  scale: { min: 1e-6, max: 1000 },
  heading: { min: -180, max: 180 },
};
