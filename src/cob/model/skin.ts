import type { NamedBytes } from '../../common/bytes';
import { findExtra, loadSkin, rigOf, type Rgba, type Skin, type UnitType } from '../core';

async function decodeJpeg({ bytes }: NamedBytes): Promise<Rgba> {
  const picture = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext('2d')!;
  canvas.drawImage(picture, 0, 0);
  return { width, height, data: new Uint8Array(canvas.getImageData(0, 0, width, height).data.buffer) };
}

export function skinOf(type: UnitType): Promise<Skin> {
  return loadSkin(rigOf(type).model, (name) => findExtra(type, name), decodeJpeg);
}
