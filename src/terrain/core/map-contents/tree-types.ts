// The game's own trees and rock chunks. The names are ours.
import { w3eOf } from '../formats/w3e-file';
import type { Terrain } from '../terrain';
import type { TreeType } from './contents';

interface StockTreeType extends TreeType {
  /** The letters of the tilesets that it belongs to. */
  readonly tilesets: string;
}

type Row = [id: string, name: string, kind: TreeType['kind'], tilesets: string, variations: number];

function stock([id, name, kind, tilesets, variations]: Row, differences: Partial<TreeType> = {}): StockTreeType {
  return { id, name, kind, tilesets, variations, cells: 4, minScale: 0.8, maxScale: 1.2, ...differences };
}

const CANOPY = { cells: 2, flyOverUnits: 256 };
const SMALL = { minScale: 0.65, maxScale: 0.85 };
const UNSCALED = { minScale: 1, maxScale: 1 };

export const STOCK_TREE_TYPES: readonly StockTreeType[] = [
  stock(['LTlt', 'Summer tree', 'fir', 'L', 10]),
  stock(['WTtw', 'Winter tree', 'fir', 'W', 10]),
  stock(['NTtw', 'Northrend tree', 'fir', 'N', 10]),
  stock(['WTst', 'Snowy tree', 'fir', 'WN', 10]),
  stock(['ITtw', 'Icecrown tree', 'fir', 'I', 10], { maxScale: 1 }),
  stock(['KTtw', 'Citadel tree', 'fir', 'K', 10], SMALL),
  stock(['VTlt', 'Village tree', 'fir', 'V', 10]),
  stock(['ATtr', 'Ashenvale tree', 'oak', 'A', 5]),
  stock(['BTtw', 'Barrens tree', 'oak', 'B', 10]),
  stock(['CTtr', 'Felwood tree', 'oak', 'C', 5]),
  stock(['DTsh', 'Dungeon tree', 'oak', 'D', 8]),
  stock(['GTsh', 'Underground tree', 'oak', 'G', 8]),
  stock(['JTtw', 'Dalaran tree', 'oak', 'J', 10]),
  stock(['JTct', 'Ruined city tree', 'oak', 'J', 2]),
  stock(['OTtw', 'Outland tree', 'oak', 'O', 10], SMALL),
  stock(['ZTtw', 'Ruins tree', 'oak', 'Z', 10], { minScale: 0.65, maxScale: 1.05 }),
  stock(['FTtw', 'Fall tree', 'birch', 'FQ', 10]),
  stock(['YTct', 'City tree', 'oak', 'YX', 2]),
  stock(['YTft', 'City fall tree', 'birch', 'YX', 2]),
  stock(['YTst', 'City snowy tree', 'fir', 'YX', 2]),
  stock(['YTwt', 'City winter tree', 'fir', 'YX', 2]),
  stock(['ATtc', 'Ashenvale canopy', 'oak', 'A', 3], CANOPY),
  stock(['BTtc', 'Barrens canopy', 'oak', 'B', 3], CANOPY),
  stock(['CTtc', 'Felwood canopy', 'oak', 'C', 3], CANOPY),
  stock(['ITtc', 'Icecrown canopy', 'oak', 'I', 3], CANOPY),
  stock(['NTtc', 'Northrend canopy', 'oak', 'I', 3], CANOPY),
  stock(['ZTtc', 'Ruins canopy', 'oak', 'Z', 3], CANOPY),
  stock(['LTrc', 'Rock chunks', 'rock', 'LWFVQXYJ', 6], UNSCALED),
  stock(['DTrc', 'Dungeon rocks', 'rock', 'DG', 6], UNSCALED),
];

/** Its letter, for Warcraft ground. */
export function tilesetOf({ origin }: Terrain): string | undefined {
  return origin?.kind === 'w3e' ? w3eOf(origin.bytes).tileset : undefined;
}
