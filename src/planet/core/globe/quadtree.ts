// Chooses which tiles to draw, out of those that are built, and which to build next.
import {
  childrenOf,
  DEEPEST_LEVEL,
  keyOf,
  neighbourOf,
  placeOnTile,
  ROOTS,
  SIDES,
  tileMetersAt,
  type TileAddress,
} from './cube-sphere';
import { FINE_TEXELS, ROUGH_TEXELS, type Tile } from './tile';
import { sight, type GlobeView, type TileVisibility } from './tile-view';

export interface TileBudget {
  /** A tile that is larger than this on the screen is split, largest first, until the splits run out. */
  readonly tilePixels: number;
  readonly splits: number;
}

export interface DrawnTile extends TileVisibility {
  readonly tile: Tile;
  /** On each of the SIDES it uses only every so many vertices, which are those of its coarser neighbour. */
  readonly strides: readonly number[];
}

/** A request to build some tiles. */
export interface TileRequest {
  readonly addresses: readonly TileAddress[];
  readonly texels: number;
  /** The size on the screen of what it would sharpen, or 0 if it is not on the screen now. */
  readonly pixels: number;
  /** Whether the tile under the eye is waiting for it. */
  readonly leadsToEye?: boolean;
}

export interface TileSelection {
  /** Nearest first. There are none until all six faces are built. */
  readonly drawn: readonly DrawnTile[];
  /** Coarse first. */
  readonly requests: readonly TileRequest[];
  /** Every tile of the tree, drawn or not. */
  readonly used: readonly Tile[];
}

interface Node extends TileVisibility {
  readonly tile: Tile;
  readonly size: number;
  children?: Node[] | undefined;
  isWaiting?: boolean;
}

/**
 * Neighbours differ by at most this many levels. A side of 16 cells can be stitched across four, and a fine tile that
 * is kept in place of its rough descendants uses up the other two.
 */
const MAX_LEVEL_GAP = 2;
const SMALLEST_TILE_METERS = 6;

/** The six faces, which every view needs. */
export const ROOT_REQUESTS: readonly TileRequest[] = ROOTS.map((address) => ({
  addresses: [address],
  texels: ROUGH_TEXELS,
  pixels: Infinity,
}));

const leavesOf = (node: Node): Node[] => node.children?.flatMap(leavesOf) ?? (node.size > 0 ? [node] : []);

export function chooseTiles(
  view: GlobeView,
  budget: TileBudget,
  built: (key: number) => Tile | undefined,
  wasDrawn: ReadonlySet<Tile> = new Set(),
): TileSelection {
  const faces = ROOTS.flatMap((address) => built(keyOf(address)) ?? []);
  if (faces.length < ROOTS.length) {
    return { drawn: [], requests: ROOT_REQUESTS.filter(({ addresses }) => !built(keyOf(addresses[0]!))), used: faces };
  }
  const floorMeters = Math.min(
    view.altitudeMeters - view.heightMeters,
    ...faces.map(({ lowMeters }) => 1.5 * Math.min(lowMeters, 0)),
  );
  const nodes = new Map<number, Node>();
  const requests: TileRequest[] = [];
  const splitQueue: Node[] = [];
  const tileUnderEye = placeOnTile(view.up, DEEPEST_LEVEL);
  const isUnderEye = ({ tile: { address } }: Node): boolean =>
    keyOf(tileUnderEye, DEEPEST_LEVEL - address.level) === keyOf(address);
  let splitsLeft = budget.splits;

  function add(tile: Tile): Node {
    const { pixels, distanceMeters } = sight(view, tile, floorMeters);
    const node = { tile, pixels, distanceMeters, size: Math.max(...pixels) };
    const { level } = tile.address;
    nodes.set(keyOf(tile.address), node);
    const canSplit =
      level < DEEPEST_LEVEL &&
      tileMetersAt(level + 1, view.radiusMeters) >= Math.min(SMALLEST_TILE_METERS, view.radiusMeters / 100);
    if (!canSplit || node.size <= budget.tilePixels) return node;
    // The last is split first: the tile under the eye, or else the largest.
    const place = isUnderEye(node)
      ? splitQueue.length
      : splitQueue.findLastIndex((other) => other.size <= node.size && !isUnderEye(other)) + 1;
    splitQueue.splice(place, 0, node);
    return node;
  }

  /** How many levels coarser the drawn tile on one side is. */
  function coarserBeside({ tile }: Node, side: number): [levels: number, neighbour: Node] {
    const beside = neighbourOf(tile.address, side);
    let node = nodes.get(keyOf(beside, beside.level))!;
    while (node.children && node.tile.address.level < beside.level)
      node = nodes.get(keyOf(beside, beside.level - node.tile.address.level - 1))!;
    return [node.size > 0 ? beside.level - node.tile.address.level : 0, node];
  }

  /**
   * Splits a node, after any neighbour that would be left too coarse. False if it must wait for tiles or is over
   * budget.
   */
  function split(node: Node, cause: Pick<TileRequest, 'pixels' | 'leadsToEye'>): boolean {
    if (node.children || node.isWaiting) return !node.isWaiting;
    const isHeldBack = SIDES.map((_, side) => {
      const [levels, neighbour] = coarserBeside(node, side);
      return levels >= MAX_LEVEL_GAP && !split(neighbour, cause);
    }).includes(true);
    if (splitsLeft <= 0) return false;
    splitsLeft--;
    const addresses = childrenOf(node.tile.address);
    const tiles = addresses.flatMap((address) => built(keyOf(address)) ?? []);
    if (tiles.length < 4)
      requests.push({
        addresses: addresses.filter((address) => !built(keyOf(address))),
        texels: ROUGH_TEXELS,
        ...cause,
      });
    node.isWaiting = isHeldBack || tiles.length < 4;
    if (!node.isWaiting) node.children = tiles.map(add);
    return !node.isWaiting;
  }

  const roots = faces.map(add);
  for (let node = splitQueue.pop(); node && splitsLeft > 0; node = splitQueue.pop())
    split(node, { pixels: node.size, leadsToEye: isUnderEye(node) });

  // Ask for fine versions of the rough tiles: leaves first, and then their ancestors, so that zooming out is sharp at
  // once.
  const rough = [...nodes.values()].filter(({ tile, size }) => size > 0 && tile.texels < FINE_TEXELS);
  const fine = rough.map(({ tile, size, children }) => ({
    addresses: [tile.address],
    texels: FINE_TEXELS,
    pixels: children ? 0 : size,
  }));
  requests.push(...fine.sort((a, b) => b.pixels - a.pixels));

  // A fine tile is as sharp as rough ones two levels down, so it stays until better ones replace it.
  for (const node of nodes.values()) {
    if (!node.children || node.tile.texels < FINE_TEXELS || !wasDrawn.has(node.tile)) continue;
    const below = leavesOf(node).map(({ tile }) => tile);
    const isNear = below.every(({ address }) => address.level <= node.tile.address.level + 2);
    if (isNear && below.some(({ texels }) => texels < FINE_TEXELS)) node.children = undefined;
  }

  const drawn = roots.flatMap(leavesOf).map((node) => ({
    tile: node.tile,
    pixels: node.pixels,
    distanceMeters: node.distanceMeters,
    strides: SIDES.map((_, side) => {
      const [levels, { tile, size, children }] = coarserBeside(node, side);
      return Math.max(node.tile.step, size > 0 && !children ? tile.step << levels : 1);
    }),
  }));
  return {
    drawn: drawn.sort((a, b) => a.distanceMeters - b.distanceMeters),
    requests,
    used: Array.from(nodes.values(), ({ tile }) => tile),
  };
}
