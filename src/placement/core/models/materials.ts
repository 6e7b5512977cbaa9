// Packs a model's materials and their pictures into a GLB of their own.
import { ImageUtils, Logger, WebIO, type Document, type GLTF } from '@gltf-transform/core';
import { ALL_EXTENSIONS, type PBRSpecularGlossiness } from '@gltf-transform/extensions';
import { startsWithAscii, type NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { openPicture } from '../../../common/pictures/open-picture';
import { rgbaOf } from '../../../common/pictures/picture';
import { writePng } from '../../../common/png';
import { MODEL_LIMITS } from './model';
import type { Sources } from './sources';

/** The lists of a glTF that describe materials. */
export type MaterialLists = Pick<GLTF.IGLTF, 'materials' | 'textures' | 'samplers' | 'extensionsUsed'>;
/** An image of the model: its bytes, or the address at which it was not found. */
export type FoundPicture = NamedBytes | string;

export const MATERIAL_EXTENSION = /^(KHR_materials_(?!variants)\w+|KHR_texture_transform|EXT_texture_(webp|avif))$/;
/** The sRGB shade of a surface whose file gives it no colour. In sunlight, white would show no shape. */
export const PLAIN_GREY = 0.65;
/** What browsers decode. Any other picture is turned into a PNG. */
const BROWSER_TYPES = ['image/png', 'image/jpeg', 'image/webp', 'image/avif'];
const MAX_MISSING_NAMED = 5;

export function createIo(): WebIO {
  return new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
}

/** Throws an InputError for one that cannot be shown. */
async function forBrowser(file: NamedBytes): Promise<{ bytes: Uint8Array; mimeType: string }> {
  const { name, bytes } = file;
  function checkSize(width: number, height: number): void {
    if (Math.max(width, height) > MODEL_LIMITS.picturePixels)
      throw new InputError(`${name}: a picture may have ${MODEL_LIMITS.picturePixels} pixels a side.`);
  }
  if (startsWithAscii(bytes, '\xabKTX')) throw new InputError(`${name}: it is KTX2. Export it as PNG, JPEG or WebP.`);
  const mimeType = ImageUtils.getMimeType(bytes) ?? '';
  if (BROWSER_TYPES.includes(mimeType)) {
    checkSize(...(ImageUtils.getSize(bytes, mimeType) ?? [0, 0]));
    return { bytes, mimeType };
  }
  const rgba = rgbaOf(await openPicture(file, checkSize, 'PNG, JPEG, WebP, BMP or TGA'));
  return { bytes: writePng({ ...rgba, channels: 4 }), mimeType: 'image/png' };
}

/** A picture that is missing or cannot be read is left out, and the materials keep their colours. */
async function fillTextures(document: Document, pictures: readonly FoundPicture[], sources: Sources): Promise<void> {
  for (const [index, texture] of document.getRoot().listTextures().entries()) {
    const picture = pictures[index];
    const isUsed = texture.listParents().length > 1;
    try {
      if (isUsed && typeof picture === 'object') {
        const { bytes, mimeType } = await forBrowser(picture);
        texture.setImage(bytes).setMimeType(mimeType);
      }
    } catch (error) {
      const cause = error instanceof InputError ? error.message : `${(picture as NamedBytes).name} is damaged.`;
      sources.warnings.add(`${sources.path} is shown without one of its pictures. ${cause}`);
    }
    if (!texture.getImage()?.length) texture.dispose();
  }
}

/** Most viewers have dropped this older way of describing a material, so its colour is given the usual way too. */
function copyDiffuseToBase(document: Document): void {
  for (const material of document.getRoot().listMaterials()) {
    const older = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
    if (older) material.setBaseColorFactor(older.getDiffuseFactor()).setBaseColorTexture(older.getDiffuseTexture());
  }
}

export function warnOfMissing(sources: Sources, addresses: readonly string[]): void {
  const named = [...new Set(addresses)].slice(0, MAX_MISSING_NAMED).map((address) => address.slice(-100));
  if (named.length > 0) sources.warnings.add(`${sources.path} lacks ${named.join(', ')}. Drop all its files at once.`);
}

/** A texture's `source` is an index into `pictures`. */
export async function packMaterials(
  lists: MaterialLists,
  pictures: readonly FoundPicture[],
  sources: Sources,
): Promise<Uint8Array> {
  const io = createIo();
  const json: GLTF.IGLTF = {
    asset: { version: '2.0' },
    materials: lists.materials ?? [],
    samplers: lists.samplers ?? [],
    // All start empty. A texture whose picture is in an extension alone points at one more, which stays so.
    textures: lists.textures?.map((texture) => ({ source: pictures.length, ...texture })) ?? [],
    images: Array.from({ length: pictures.length + 1 }, () => ({ uri: 'empty' })),
    extensionsUsed: lists.extensionsUsed?.filter((name) => MATERIAL_EXTENSION.test(name)) ?? [],
  };
  const document = await io.readJSON({ json, resources: { empty: new Uint8Array() } });
  copyDiffuseToBase(document);
  await fillTextures(document, pictures, sources);
  if (document.getRoot().listTextures().length > 0) document.createBuffer();
  return io.writeBinary(document);
}
