// Keeps the workers on the tiles that matter most, and changes over to an edited planet once it can be shown.
import { messageOf } from '../../../common/errors';
import {
  chooseTiles,
  createTileCache,
  ROOT_REQUESTS,
  keyOf,
  ROUGH_TEXELS,
  tileMetersAt,
  type TileBudget,
  type TileSelection,
  type GlobeView,
  type Planet,
  type Tile,
  type TileCache,
  type TileRequest,
} from '../../core';
import type { TileBuilder } from './builder';

export const MAX_TILE_BYTES = 96 * 1024 * 1024;

/** The tiles of one planet. */
export interface PlanetTiles {
  readonly planet: Planet;
  readonly cache: TileCache;
  readonly startMs: number;
  /** The names of the requests that workers have now. */
  readonly pending: Set<string>;
  selection: TileSelection;
  /** Of the eye that the selection was made for. */
  eyeAltitudeMeters?: number;
  hasFailed: boolean;
  wasDrawn: boolean;
}

export interface StreamHost {
  /** Undefined while the globe is not on the screen. */
  planet(): Planet | undefined;
  viewOf(planetTiles: PlanetTiles): GlobeView;
  budget(): TileBudget;
  onTiles(isNewPlanet: boolean): void;
  onFault(message: string): void;
}

export interface TileStream {
  shown(): PlanetTiles | undefined;
  /** For when the planet or the view has changed. */
  update(): void;
  /** Tells that the chosen tiles of this planet are on the screen. */
  markDrawn(planetTiles: PlanetTiles): void;
  /** Whether the planet of the store is shown, with every tile that the view wants. */
  isComplete(): boolean;
  bytes(): number;
  readonly retry: () => void;
}

/** An edited planet is shown after this long, or else as soon as it has its faces and the tiles that lead down to the eye. */
const COARSE_MS = 100;
const COARSE_SPLITS = 60;
/** Those tiles split one that is larger than `pixels` on the screen, down to `meters` across, and have hardly a picture. */
const WAY_DOWN = { pixels: 1500, meters: 100, texels: 6 };
/** While a slider moves, each planet that was begun is finished, or none would ever show. At rest only the last is. */
const AT_REST_MS = 250;
/** Choosing takes a few milliseconds, and many workers answer more often than that. */
const RECHOOSE_MS = 25;

const NO_TILES: TileSelection = { drawn: [], requests: [], used: [] };
const nameOf = ({ addresses, texels }: TileRequest): string =>
  `${keyOf(addresses[0]!)} ${texels > ROUGH_TEXELS ? 'fine' : 'rough'}`;

function requestsBeforeShowing({ selection, planet, startMs }: PlanetTiles, nowMs: number): TileRequest[] {
  if (selection.used.length < ROOT_REQUESTS.length) return [...selection.requests];
  const rough = selection.requests.filter(({ texels }) => texels === ROUGH_TEXELS);
  const wayDown = rough.filter(
    ({ leadsToEye, pixels, addresses }) =>
      leadsToEye &&
      pixels > WAY_DOWN.pixels &&
      tileMetersAt(addresses[0]!.level, planet.radiusMeters) > WAY_DOWN.meters,
  );
  if (wayDown.length > 0) return wayDown.map((request) => ({ ...request, texels: WAY_DOWN.texels }));
  return nowMs - startMs < COARSE_MS ? rough : [];
}

export function createTileStream(builder: TileBuilder, host: StreamHost): TileStream {
  let shown: PlanetTiles | undefined;
  let next: PlanetTiles | undefined;
  let latest: Planet | undefined;
  let editedMs = 0;
  let chosenMs = 0;
  let drawn = new Set<Tile>();
  let queue: TileRequest[] = [];
  const bytes = (): number => (shown?.cache.bytes() ?? 0) + (next?.cache.bytes() ?? 0);

  function fail(planetTiles: PlanetTiles, message: string): void {
    if (!planetTiles.hasFailed && planetTiles.planet === latest) host.onFault(message);
    planetTiles.hasFailed = true;
  }

  /** False if nothing can be chosen. */
  function choose(planetTiles: PlanetTiles, budget: TileBudget): boolean {
    try {
      const view = host.viewOf(planetTiles);
      planetTiles.selection = chooseTiles(view, budget, planetTiles.cache.get, drawn);
      planetTiles.eyeAltitudeMeters = view.altitudeMeters;
      return !planetTiles.hasFailed;
    } catch (error) {
      fail(planetTiles, messageOf(error));
      return false;
    }
  }

  function followEdits(planet: Planet, nowMs: number): void {
    if (planet !== latest) {
      latest = planet;
      editedMs = nowMs;
    }
    const isStale = next?.planet !== latest && (next?.hasFailed === true || nowMs - editedMs > AT_REST_MS);
    if (isStale || shown?.planet === latest) next = undefined;
  }

  /** The faces need no view, so the page finds the ground under the camera only once the first has come. */
  function begin(planet: Planet, nowMs: number): void {
    next = {
      planet,
      cache: createTileCache(),
      startMs: nowMs,
      pending: new Set(),
      selection: NO_TILES,
      hasFailed: false,
      wasDrawn: false,
    };
    queue = [...ROOT_REQUESTS];
    submitQueued(next);
  }

  function submitQueued(planetTiles: PlanetTiles): void {
    while (queue.length > 0 && builder.hasRoom()) {
      const request = queue.shift()!;
      const isBuilt = (planetTiles.cache.get(keyOf(request.addresses[0]!))?.texels ?? 0) >= request.texels;
      if (isBuilt || planetTiles.pending.has(nameOf(request))) continue;
      planetTiles.pending.add(nameOf(request));
      void builder.build(planetTiles.planet, request).then((outcome) => {
        planetTiles.pending.delete(nameOf(request));
        if ('fault' in outcome) fail(planetTiles, outcome.fault);
        else for (const tile of outcome.tiles) planetTiles.cache.add(tile);
        shown?.cache.trim(shown.selection.used, MAX_TILE_BYTES - (next?.cache.bytes() ?? 0));
        const canWait =
          !next && planetTiles === shown && !planetTiles.hasFailed && performance.now() - chosenMs < RECHOOSE_MS;
        if (canWait) submitQueued(planetTiles);
        if (!canWait || planetTiles.pending.size === 0) update();
        if (planetTiles === shown && request.pixels > 0) host.onTiles(false);
      });
    }
  }

  /** A new planet waits for its first frame, which the workers would hold up where they share its cores. */
  function refine(planetTiles: PlanetTiles): void {
    if (!planetTiles.wasDrawn) return;
    queue = [...planetTiles.selection.requests];
    submitQueued(planetTiles);
  }

  function update(): void {
    const planet = host.planet();
    const budget = host.budget();
    chosenMs = performance.now();
    queue = [];
    if (!planet) return;
    followEdits(planet, chosenMs);
    if (!next && shown?.planet !== planet) begin(planet, chosenMs);
    else if (next && choose(next, { ...budget, splits: Math.min(budget.splits, COARSE_SPLITS) })) {
      queue = requestsBeforeShowing(next, chosenMs);
      if (queue.length > 0) submitQueued(next);
      else {
        shown = next;
        next = undefined;
        update();
        host.onTiles(true);
      }
    } else if (shown && choose(shown, budget) && !next) {
      refine(shown);
    }
  }

  return {
    shown: () => shown,
    update,
    markDrawn(planetTiles) {
      drawn = new Set(planetTiles.selection.drawn.map(({ tile }) => tile));
      if (planetTiles.wasDrawn) return;
      planetTiles.wasDrawn = true;
      if (!next && !planetTiles.hasFailed) refine(planetTiles);
    },
    isComplete: () => !next && shown !== undefined && shown.selection.requests.every(({ pixels }) => pixels === 0),
    bytes,
    retry() {
      for (const planetTiles of [shown, next]) if (planetTiles) planetTiles.hasFailed = false;
      update();
    },
  };
}
