// Camera bookmarks, and how the level file stores them.
import type { CameraPose } from '../../common/camera';
import { InputError } from '../../common/errors';
import { nameSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';

export const MAX_BOOKMARKS = 100;
export const MAX_BOOKMARK_NAME_LENGTH = 255;

export interface Bookmark {
  readonly name: string;
  readonly camera: CameraPose;
  /** From the bottom of the view to its top. */
  readonly fovDegrees: number;
  /** Whether it leaves out the level's fog and far plane. */
  readonly isClearView: boolean;
}

export interface Views {
  readonly bookmarks: readonly Bookmark[];
}

export const NO_VIEWS: Views = { bookmarks: [] };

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
