// Keeps the workers on the tiles that matter most, and changes over to an edited planet once it can be shown.
import { messageOf } from '../../../common/errors';
import {
  chooseTiles,
  createTileCache,
  FIRST_WISHES,
  keyOf,
  ROUGH_TEXELS,
  tileMetersAt,
  type Budget,
  type Choice,
  type GlobeView,
  type Planet,
  type Tile,
  type TileCache,
  type Wish,
} from '../../core';
import type { Pool } from './pool';

export const MAX_TILE_BYTES = 96 * 1024 * 1024;

/** The tiles of one planet. */
export interface Growth {
  readonly planet: Planet;
  readonly cache: TileCache;
  readonly startMs: number;
  readonly ordered: Set<string>;
  choice: Choice;
  /** Of the eye that the choice was made for. */
  eyeAltitudeMeters?: number;
  hasFailed: boolean;
}

export interface StreamHost {
  /** Undefined while the globe is not on the screen. */
  planet(): Planet | undefined;
  viewOf(growth: Growth): GlobeView;
  budget(): Budget;
  onTiles(isNewPlanet: boolean): void;
  onFault(message: string): void;
}

export interface TileStream {
  shown(): Growth | undefined;
  /** For when the planet or the view has changed. */
  update(): void;
  /** Tells which tiles are on the screen. */
  markDrawn(choice: Choice): void;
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

const NO_CHOICE: Choice = { drawn: [], wishes: [], used: [] };
const nameOf = ({ addresses, texels }: Wish): string =>
  `${keyOf(addresses[0]!)} ${texels > ROUGH_TEXELS ? 'fine' : 'rough'}`;

function wishesBeforeShowing({ choice, planet, startMs }: Growth, nowMs: number): Wish[] {
  if (choice.used.length < FIRST_WISHES.length) return [...choice.wishes];
  const rough = choice.wishes.filter(({ texels }) => texels === ROUGH_TEXELS);
  const wayDown = rough.filter(
    ({ leadsToEye, pixels, addresses }) =>
      leadsToEye &&
      pixels > WAY_DOWN.pixels &&
      tileMetersAt(addresses[0]!.level, planet.radiusMeters) > WAY_DOWN.meters,
  );
  if (wayDown.length > 0) return wayDown.map((wish) => ({ ...wish, texels: WAY_DOWN.texels }));
  return nowMs - startMs < COARSE_MS ? rough : [];
}

export function createTileStream(pool: Pool, host: StreamHost): TileStream {
  let shown: Growth | undefined;
  let next: Growth | undefined;
  let latest: Planet | undefined;
  let editedMs = 0;
  let chosenMs = 0;
  let drawn = new Set<Tile>();
  let queue: Wish[] = [];
  const bytes = (): number => (shown?.cache.bytes() ?? 0) + (next?.cache.bytes() ?? 0);

  function fail(growth: Growth, message: string): void {
    if (!growth.hasFailed && growth.planet === latest) host.onFault(message);
    growth.hasFailed = true;
  }

  /** False if nothing can be chosen. */
  function choose(growth: Growth, budget: Budget): boolean {
    try {
      const view = host.viewOf(growth);
      growth.choice = chooseTiles(view, budget, growth.cache.get, drawn);
      growth.eyeAltitudeMeters = view.altitudeMeters;
      return !growth.hasFailed;
    } catch (error) {
      fail(growth, messageOf(error));
      return false;
    }
  }

  function followEdits(planet: Planet, nowMs: number): void {
    if (planet !== latest) [latest, editedMs] = [planet, nowMs];
    const isStale = next?.planet !== latest && (next?.hasFailed === true || nowMs - editedMs > AT_REST_MS);
    if (isStale || shown?.planet === latest) next = undefined;
    if (next || shown?.planet === latest) return;
    next = {
      planet,
      cache: createTileCache(),
      startMs: nowMs,
      ordered: new Set(),
      choice: NO_CHOICE,
      hasFailed: false,
    };
    // The workers begin while the page is still finding the ground under the camera.
    queue = [...FIRST_WISHES];
    order(next);
  }

  function order(growth: Growth): void {
    while (queue.length > 0 && pool.hasRoom()) {
      const wish = queue.shift()!;
      const hasCome = (growth.cache.get(keyOf(wish.addresses[0]!))?.texels ?? 0) >= wish.texels;
      if (hasCome || growth.ordered.has(nameOf(wish))) continue;
      growth.ordered.add(nameOf(wish));
      void pool.build(growth.planet, wish).then((answer) => {
        growth.ordered.delete(nameOf(wish));
        if ('fault' in answer) fail(growth, answer.fault);
        else for (const tile of answer.tiles) growth.cache.add(tile);
        shown?.cache.trim(shown.choice.used, MAX_TILE_BYTES - (next?.cache.bytes() ?? 0));
        const canWait = !next && growth === shown && !growth.hasFailed && performance.now() - chosenMs < RECHOOSE_MS;
        if (canWait) order(growth);
        if (!canWait || growth.ordered.size === 0) update();
        if (growth === shown && wish.pixels > 0) host.onTiles(false);
      });
    }
  }

  function update(): void {
    const planet = host.planet();
    const budget = host.budget();
    chosenMs = performance.now();
    if (planet) followEdits(planet, chosenMs);
    queue = [];
    if (!planet) return;
    if (next && choose(next, { ...budget, splits: Math.min(budget.splits, COARSE_SPLITS) })) {
      queue = wishesBeforeShowing(next, chosenMs);
      if (queue.length > 0) order(next);
      else {
        [shown, next] = [next, undefined];
        update();
        host.onTiles(true);
      }
    } else if (shown && choose(shown, budget) && !next) {
      queue = [...shown.choice.wishes];
      order(shown);
    }
  }

  return {
    shown: () => shown,
    update,
    markDrawn: (choice) => (drawn = new Set(choice.drawn.map(({ tile }) => tile))),
    isComplete: () => !next && shown !== undefined && shown.choice.wishes.every(({ pixels }) => pixels === 0),
    bytes,
    retry() {
      for (const growth of [shown, next]) if (growth) growth.hasFailed = false;
      update();
    },
  };
}
