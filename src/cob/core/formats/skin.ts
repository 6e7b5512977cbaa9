import { extensionOf } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { paintAtlas } from './gltf/atlas';
import type { FindFile, PictureSource, PieceModel } from './model';
import { readPicture, type DecodeJpeg } from './pictures/read-picture';
import { upsideDown, type Rgba } from './pictures/rgba';
import { paintTiles } from './tiles';

/** Two pictures, of any two sizes, that repeat. Row 0 is v = 0. */
export interface Skin {
  /** Alpha is the share of team colour. */
  readonly colour: Rgba;
  /** Red is glow, green is gloss, and alpha below a half is cut out. */
  readonly extra: Rgba;
  /** Names of the pictures that were not found. */
  readonly missing: readonly string[];
  /** Whole messages, for pictures that could not be read and for what is not shown. */
  readonly problems: readonly string[];
}

function onePixel(...channels: number[]): Rgba {
  return { width: 1, height: 1, data: Uint8Array.from(channels) };
}

/** What `loadSkin` will ask for. */
export function pictureNamesOf({ textureNames, skin, tiles }: PieceModel): string[] {
  if (tiles) return [...new Set(tiles.flatMap((tile) => ('picture' in tile ? tile.picture : [])))];
  const sources = skin?.paints.flatMap((paint) => [paint.colourPicture, paint.emissivePicture, paint.roughnessPicture]);
  return [...new Set([...textureNames, ...(sources ?? [])])].filter(
    (source): source is string => typeof source === 'string' && source !== '',
  );
}

/** A picture that is missing or damaged is reported, and the model is plain there. */
export async function loadSkin(model: PieceModel, findFile: FindFile, decodeJpeg?: DecodeJpeg): Promise<Skin> {
  const missing = new Set<string>();
  const problems = new Set(model.skin?.problems);

  async function load(source: PictureSource): Promise<Rgba | undefined> {
    try {
      const file = typeof source === 'string' ? findFile(source) : source;
      if (file) return await readPicture(file, decodeJpeg);
      if (typeof source === 'string') missing.add(source);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.add(error.message);
    }
    return undefined;
  }

  async function loadNamed(name: string, isAlphaInverted = false): Promise<Rgba | undefined> {
    const picture = name === '' ? undefined : await load(name);
    // The engine flips what the model calls a DDS. Going by that name keeps a converted copy the right way up too.
    if (!picture || extensionOf(name) === 'dds') return picture && upsideDown(picture);
    const { width, height, data } = model.textureOptions?.isFlipped ? upsideDown(picture) : picture;
    return {
      width,
      height,
      data: isAlphaInverted ? data.map((value, at) => (at % 4 === 3 ? 255 - value : value)) : data,
    };
  }

  async function paint(): Promise<Pick<Skin, 'colour' | 'extra'>> {
    if (model.tiles) return paintTiles(model.tiles, load);
    if (model.skin?.paints.length) return paintAtlas(model.skin.paints, load);
    return {
      colour:
        (await loadNamed(model.textureNames[0], model.textureOptions?.isTeamColourInverted)) ??
        onePixel(200, 200, 200, 0),
      extra: (await loadNamed(model.textureNames[1])) ?? onePixel(0, 0, 0, 255),
    };
  }

  const pictures = await paint();
  return { ...pictures, missing: [...missing], problems: [...problems] };
}
