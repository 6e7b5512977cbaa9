// Which material maps a zip has, and under what names.
import { materialsOf, splatChannelsOf } from '../materials/stock';
import { MATERIALS } from '../paint';
import type { Shading } from '../terrain';
import { maskOf, type Cover, type Files } from './maps';

export interface Masks {
  readonly files: Files;
  /** For the README: which of the level's materials each map, or each channel of one, holds. */
  readonly lines: string[];
  /** For each of MATERIALS, the file in which it has a channel to itself, if there is one. */
  readonly ownFiles: (string | undefined)[];
}

/** Grass, dirt, rock, sand and snow have a map even where the level has none of them. */
const USUAL_COUNT = 5;
const OWN_CHANNELS = MATERIALS.map((_, index) => index);

/** Whether the usual maps count a material that the level has as another one. */
function hasStandIns(shading: Shading, { isUsed }: Cover): boolean {
  return splatChannelsOf(shading).some((channel, index) => channel !== index && isUsed[index]);
}

function linesOf(
  shading: Shading,
  channelOf: readonly number[],
  placeOf: (channel: number) => string | undefined,
): string[] {
  return OWN_CHANNELS.flatMap((channel) => {
    const names = materialsOf(shading).flatMap(({ name }, index) => (channelOf[index] === channel ? [name] : []));
    const place = placeOf(channel);
    return place && names.length > 0 ? [`${place}: ${names.join(', ')}`] : [];
  });
}

function splatPair(shading: Shading, cover: Cover, channelOf: readonly number[], paths: readonly string[]): Masks {
  const pathOf = (channel: number): string => paths[channel >> 2]!;
  return {
    files: paths.map((path, index) => [path, maskOf(cover, channelOf, 4 * index, 4)]),
    lines: linesOf(shading, channelOf, (channel) => `${pathOf(channel)}, ${'RGBA'[channel % 4]!}`),
    ownFiles: OWN_CHANNELS.map(pathOf),
  };
}

function layerSet(shading: Shading, cover: Cover, channelOf: readonly number[], prefix: string): Masks {
  const stemOf = (channel: number): string => `${prefix}-${MATERIALS[channel]!}`;
  const ownFiles = OWN_CHANNELS.map((channel) => {
    const isUsed = channelOf.some((other, index) => other === channel && cover.isUsed[index]);
    return channel < USUAL_COUNT || isUsed ? `${stemOf(channel)}.png` : undefined;
  });
  return {
    files: ownFiles.flatMap((path, channel): Files => (path ? [[path, maskOf(cover, channelOf, channel, 1)]] : [])),
    lines: linesOf(shading, channelOf, (channel) => ownFiles[channel] && stemOf(channel)),
    ownFiles,
  };
}

function joined(usual: Masks, own: Masks): Masks {
  return { ...own, files: [...usual.files, ...own.files], lines: [...usual.lines, '', ...own.lines] };
}

/** Four materials to a picture. */
export function usualSplatMaps(shading: Shading, cover: Cover): Masks {
  return splatPair(shading, cover, splatChannelsOf(shading), ['splat-grass-dirt-rock-sand.png', 'splat-snow.png']);
}

/** The same, and a second pair that keeps all eight apart if the first does not. */
export function splatMaps(shading: Shading, cover: Cover): Masks {
  const usual = usualSplatMaps(shading, cover);
  if (!hasStandIns(shading, cover)) return usual;
  return joined(usual, splatPair(shading, cover, OWN_CHANNELS, ['weights-1-4.png', 'weights-5-8.png']));
}

/** A grey picture for each material, and a second set that keeps all eight apart if the first does not. */
export function layerMaps(shading: Shading, cover: Cover): Masks {
  const usual = layerSet(shading, cover, splatChannelsOf(shading), 'layer');
  return hasStandIns(shading, cover) ? joined(usual, layerSet(shading, cover, OWN_CHANNELS, 'weights')) : usual;
}
