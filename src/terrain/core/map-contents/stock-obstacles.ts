// The game's destructables that lift flyers, other than trees and rock chunks, and the footprints that they cover.

/** West to east and south to north, in pathing cells, while it faces north or south. */
export type Cells = readonly [number, number];

interface StockObstacle {
  readonly flyOverUnits: number;
  readonly cells: Cells;
}

/** The long bridge's two footprints are the sizes of the game's textures. The others are estimated from those. */
const BRIDGE_CELLS: Readonly<Record<string, { length: number; width: number; diagonal: number }>> = {
  small: { length: 20, width: 18, diagonal: 24 },
  large: { length: 32, width: 18, diagonal: 32 },
  extralarge: { length: 32, width: 24, diagonal: 36 },
  extraextralarge: { length: 32, width: 32, diagonal: 40 },
};

/** By the name of a pathing texture, such as PathTextures\4x4Default.tga, where that tells. */
export function cellsOfTexture(path: string): Cells | undefined {
  const size = /(?:^|\D)([1-9]\d?)x([1-9]\d?)(?!\d)/i.exec(path);
  if (size) return [Number(size[1]), Number(size[2])];
  const [, kind, degrees] = /citybridge(small|(?:extra){0,2}large)(\d+)/.exec(path.toLowerCase()) ?? [];
  if (!kind) return undefined;
  const { length, width, diagonal } = BRIDGE_CELLS[kind]!;
  if (degrees === '0') return [length, width];
  return degrees === '90' ? [width, length] : [diagonal, diagonal];
}

// prettier-ignore
const ROWS: readonly (readonly [flyOverUnits: number, texture: string, ids: string])[] = [
  [256, 'CityBridgeSmall0', 'LT00 LT02 YT00 YT02 YT12 YT24 YT26 YT36'],
  [256, 'CityBridgeSmall90', 'YT14 YT38'],
  [256, 'CityBridgeSmall45', 'LT01 LT03 YT01 YT03 YT13 YT15 YT25 YT27 YT37 YT39'],
  [256, 'CityBridgeLarge0', 'DTs2 DTsb ITi3 ITib LT04 LT06 LTtc LTtx YT04 YT06 YT16 YT28 YT30 YT40'],
  [256, 'CityBridgeLarge90', 'YT18 YT42'],
  [256, 'CityBridgeLarge45', 'DTs1 DTs3 ITi2 ITi4 LT05 LT07 YT05 YT07 YT17 YT19 YT29 YT31 YT41 YT43 YSdb YSdc'],
  [256, 'CityBridgeExtraLarge0', 'LT08 LT10 YT08 YT10 YT20 YT32 YT34 YT44'],
  [256, 'CityBridgeExtraLarge90', 'YT22 YT46'],
  [256, 'CityBridgeExtraLarge45', 'LT09 LT11 YT09 YT11 YT21 YT23 YT33 YT35 YT45 YT47'],
  [256, 'CityBridgeExtraExtraLarge0', 'YT48 YT50'],
  [256, 'CityBridgeExtraExtraLarge45', 'YT49 YT51'],
  [256, '24x8', 'ATt0 ATt1 LTt0 LTt1 LTt2 LTt3 LTt4 LTt5'],
  [256, '8x8', 'DTrf DTrx ZTr0 ZTr1 ZTr2 ZTr3'],
  [256, '4x4', 'DTfp DTfx'],
  [100, '8x8', 'ITcr NTbd'],
  [100, '4x4', 'ITig'],
  [30, '8x8', 'LTr1 LTr2 LTr3 LTr4 LTr5 LTr6 LTr7 LTr8 LTs1 LTs2 LTs3 LTs4 LTs5 LTs6 LTs7 LTs8'],
];

export const STOCK_OBSTACLES: ReadonlyMap<string, StockObstacle> = new Map(
  ROWS.flatMap(([flyOverUnits, texture, ids]) =>
    ids.split(' ').map((id) => [id, { flyOverUnits, cells: cellsOfTexture(texture)! }] as const),
  ),
);
