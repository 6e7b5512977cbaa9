// Camera bookmarks, and how the level file stores them.
import type { CameraPose } from '../../common/camera';
import { InputError } from '../../common/errors';
import { wrapAngle } from '../../common/maths';
import { nameSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { distanceInSpace } from '../../common/vectors';

const MAX_BOOKMARKS = 100;

export interface View {
  readonly camera: CameraPose;
  /** From the bottom of the view to its top. */
  readonly fovDegrees: number;
  /** Whether it leaves out the level's fog and far plane. */
  readonly isClearView: boolean;
}

export interface Bookmark extends View {
  readonly name: string;
}

export interface Views {
  readonly bookmarks: readonly Bookmark[];
}

export const NO_VIEWS: Views = { bookmarks: [] };

/** Closer than this, in metres or degrees, two views look the same. */
export const SAME_VIEW_TOLERANCE = 0.01;

export function isSamePose(one: CameraPose, other: CameraPose): boolean {
  const turnDegrees = wrapAngle(one.yawDegrees - other.yawDegrees, 360);
  const differences = [distanceInSpace(one, other), turnDegrees, one.pitchDegrees - other.pitchDegrees];
  return differences.every((difference) => Math.abs(difference) < SAME_VIEW_TOLERANCE);
}

export function viewsOf(bookmarks: readonly Bookmark[]): Views {
  if (bookmarks.length > MAX_BOOKMARKS)
    throw new InputError(`A level holds at most ${MAX_BOOKMARKS} bookmarks. Remove one first.`);
  return bookmarks.length === 0 ? NO_VIEWS : { bookmarks };
}

/** The first of "View 1", "View 2" and so on that is not taken. */
export function freshBookmarkName({ bookmarks }: Views): string {
  let number = 1;
  while (bookmarks.some(({ name }) => name === `View ${number}`)) number++;
  return `View ${number}`;
}

// The camera may be far outside the level, and a resize can move it farther still.
const coordinateSchema = v.pipe(v.number(), v.finite());

const bookmarkSchema = v.object({
  name: nameSchema,
  camera: v.object({
    x: coordinateSchema,
    y: coordinateSchema,
    z: coordinateSchema,
    yawDegrees: numberIn({ min: -180, max: 180 }),
    pitchDegrees: numberIn({ min: -90, max: 90 }),
  }),
  fovDegrees: numberIn({ min: 1, max: 179 }),
  isClearView: v.boolean(),
});

const viewsSchema = v.object({ bookmarks: v.pipe(v.array(bookmarkSchema), v.maxLength(MAX_BOOKMARKS)) });

export const VIEWS_SECTION: Section<Views> = {
  version: 1,
  empty: NO_VIEWS,
  write: (views) => ({ data: views }),
  read: (source) => viewsOf(source.data(viewsSchema).bookmarks),
};
