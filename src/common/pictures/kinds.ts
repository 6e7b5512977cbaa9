// Tells pictures apart by how they begin.
import { startsWithAscii, type NamedBytes } from '../bytes';
import { InputError } from '../errors';

export const PNG_MAGIC = '\x89PNG';
export const JPEG_MAGIC = '\xff\xd8\xff';
export const EXR_MAGIC = 'v/1\x01';
const LFS_MAGIC = 'version https://git-lfs';
const OTHER_KINDS = { GIF8: 'a GIF', RIFF: 'a WebP or another RIFF file', '8BPS': 'a Photoshop file' };

/** A text may begin with BM too, but has no zeros where a BMP gives the size of its header. */
export function isBmp(bytes: Uint8Array): boolean {
  return startsWithAscii(bytes, 'BM') && !bytes[16] && !bytes[17];
}

/** TGA alone has no signature, so it is whatever is not known to be something else. */
export function isOtherKind(bytes: Uint8Array): boolean {
  return [LFS_MAGIC, ...Object.keys(OTHER_KINDS)].some((magic) => startsWithAscii(bytes, magic));
}

/** `kinds` names those that the caller reads. */
export function refuseOtherKind({ name, bytes }: NamedBytes, kinds: string): never {
  if (startsWithAscii(bytes, LFS_MAGIC))
    throw new InputError(`${name}: it is only a Git LFS pointer. Run "git lfs pull" to get the picture.`);
  const [, other] = Object.entries(OTHER_KINDS).find(([magic]) => startsWithAscii(bytes, magic)) ?? [];
  throw new InputError(`${name}: it is ${other ? `${other}, ` : ''}not a ${kinds} picture. Save it as one.`);
}
