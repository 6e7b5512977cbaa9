// Whether there is room for one more prop among those that stand already.
import { distanceBetween, length, type Place } from '../../common/maths';
import { footprintOf, keptByKind, metersToFootprint, reachOf, type Footprint } from './footprint';
import type { Placement, Prop } from './placement';

/** At scale 1. Crowns may mingle, as they do in a wood, so among themselves trees take only their trunks' room. */
const CORE_METERS = new Map([
  ['fir', 0.35],
  ['oak', 0.55],
  ['birch', 0.26],
  ['rock', 1.5],
]);
/** How many neighbours make a full wood, within twice the spacing. Found by filling flat ground. */
const NEIGHBOURS_WHEN_FULL = 7;
const MOST_CELLS_ACROSS = 32;

export interface Room {
  add(prop: Prop): void;
  fits(prop: Prop): boolean;
}

export interface RoomRules {
  /** The middles of the circles in which props are to be tried, and their radius. */
  readonly centres: readonly Place[];
  readonly radiusMeters: number;
  readonly spacingMeters: number;
  /** The share, up to 1, of what the spacing has room for. */
  readonly density: number;
  /** The most that a prop which is tried may reach from where it stands. */
  readonly reachMeters: number;
}

/** Squares over the ground. Each lists whatever reaches into it. */
function createGrid<Entry>(cellMeters: number): {
  add(entry: Entry, place: Place, reachMeters: number): void;
  at(place: Place): readonly Entry[];
} {
  const cells = new Map<string, Entry[]>();
  const cellOf = (meters: number): number => Math.floor(meters / cellMeters);
  const everywhere: Entry[] = [];
  return {
    add(entry, { x, z }, reachMeters) {
      if (reachMeters > 4 * cellMeters) {
        everywhere.push(entry);
        return;
      }
      for (let column = cellOf(x - reachMeters); column <= cellOf(x + reachMeters); column++) {
        for (let row = cellOf(z - reachMeters); row <= cellOf(z + reachMeters); row++) {
          const key = `${column} ${row}`;
          if (!cells.has(key)) cells.set(key, []);
          cells.get(key)!.push(entry);
        }
      }
    },
    at: ({ x, z }) => everywhere.concat(cells.get(`${cellOf(x)} ${cellOf(z)}`) ?? []),
  };
}

export function createRoom(placement: Placement, rules: RoomRules): Room {
  const { centres, radiusMeters, spacingMeters, density } = rules;
  // The thinner the wood, the further the same number of neighbours must be spread.
  const neighbourMeters = density < 1 ? (2 * spacingMeters) / Math.sqrt(density) : spacingMeters;
  const cellMeters = 2 * Math.max(neighbourMeters, rules.reachMeters, radiusMeters / MOST_CELLS_ACROSS);
  const unitReachOf = keptByKind((kind) => reachOf(placement, { kind, scale: 1 }));
  const props = createGrid<Prop>(cellMeters);
  const footprints = createGrid<Footprint>(cellMeters);
  const isNear = (place: Place, meters: number): boolean =>
    centres.some((centre) => distanceBetween(centre, place) < radiusMeters + meters);

  function addFootprint(footprint: Footprint): void {
    const meters = length(footprint.widthMeters, footprint.depthMeters) / 2 + rules.reachMeters;
    if (isNear(footprint, meters)) footprints.add(footprint, footprint, meters);
  }

  function add(prop: Prop): void {
    const meters = Math.max(neighbourMeters, prop.scale * unitReachOf(prop.kind) + rules.reachMeters);
    if (!isNear(prop, meters)) return;
    props.add(prop, prop, meters);
    if (!CORE_METERS.has(prop.kind)) addFootprint(footprintOf(placement, prop));
  }

  /** What is neither tree nor rock is kept clear by its footprint instead. */
  function leastMetersBetween(prop: Prop, other: Prop): number {
    const core = CORE_METERS.get(prop.kind);
    const otherCore = CORE_METERS.get(other.kind);
    if (otherCore === undefined) return 0;
    if (core === undefined) return reachOf(placement, prop) + reachOf(placement, other);
    return core * prop.scale + otherCore * other.scale;
  }

  function fits(prop: Prop): boolean {
    let neighbourCount = 0;
    for (const other of props.at(prop)) {
      const meters = distanceBetween(prop, other);
      if (meters < spacingMeters || meters < leastMetersBetween(prop, other)) return false;
      if (meters < neighbourMeters) neighbourCount++;
    }
    if (neighbourCount >= NEIGHBOURS_WHEN_FULL) return false;
    return footprints.at(prop).every((footprint) => metersToFootprint(footprint, prop) >= reachOf(placement, prop));
  }

  placement.props.forEach(add);
  placement.boxes.forEach(addFootprint);
  return { add, fits };
}

/** How far around it a prop needs ground that is off every path. A crown may hang over a road. */
export function groundNeededBy(placement: Placement, prop: Prop): number {
  const core = CORE_METERS.get(prop.kind);
  return core === undefined ? reachOf(placement, prop) : core * prop.scale;
}
