import { messageOf } from '../../../common/errors';
import { arraysOf, buildTile, type Planet, type Tile, type TileAddress } from '../../core';

export interface Order {
  /** Left out while it is the same as the last. */
  readonly planet: Planet | undefined;
  readonly addresses: readonly TileAddress[];
  readonly texels: number;
}

export type Answer = { readonly tiles: readonly Tile[] } | { readonly fault: string };

let planet: Planet;

self.addEventListener('message', ({ data: order }: MessageEvent<Order>) => {
  planet = order.planet ?? planet;
  try {
    const tiles = order.addresses.map((address) => buildTile(planet, address, order.texels));
    self.postMessage({ tiles } satisfies Answer, { transfer: tiles.flatMap(arraysOf).map(({ buffer }) => buffer) });
  } catch (error) {
    self.postMessage({ fault: messageOf(error) } satisfies Answer);
  }
});
