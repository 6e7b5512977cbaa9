// Pictures of the graph at work: each node's thumbnail, and the tutorial's cross-section.
import { clamp, lerp } from '../../common/maths';
import { topologicalOrder, largestFeatureOf, linksOf } from './graph';
import { mapDirections } from './maps';
import { describeNode, type ValueKind } from './node-types';
import type { Planet } from './planet';
import type { Points } from './program';
import { samplerOf } from './sampler';
import { directionOf, gridDirections, type Location } from './site';

export const THUMBNAIL = { columns: 64, rows: 32 } as const;
/** A picture of a fractal is this many of its largest features wide. */
const FEATURES_ACROSS = 5;

export interface Thumbnail {
  /** RGBA from the north-west, or null where the node is the same everywhere. */
  readonly pixels: Uint8ClampedArray | null;
  /** Infinity for the whole planet. */
  readonly widthMeters: number;
  readonly range: readonly [number, number];
  /** One number, or the three of a position or a colour. */
  readonly atSite: readonly number[];
}

/** How much ground shows each node best: 0 for a constant, and Infinity for the whole planet. */
function widthsOf(planet: Planet, ids: readonly string[]): Map<string, number> {
  const widths = new Map<string, number>();
  for (const id of topologicalOrder(planet, ids)) {
    const node = planet.nodes[id]!;
    const meters =
      typeof node.largestFeatureMeters === 'number'
        ? FEATURES_ACROSS * node.largestFeatureMeters
        : node.type === 'vectorElement' || Object.keys(describeNode(node.type).fields).length === 0
          ? Infinity
          : Math.max(0, ...linksOf(node).map(([, source]) => widths.get(source)!));
    widths.set(id, meters > planet.radiusMeters ? Infinity : meters);
  }
  return widths;
}

function pointsAcross(planet: Planet, centre: Location, widthMeters: number): Points {
  const { columns, rows } = THUMBNAIL;
  if (widthMeters === Infinity) return { directions: mapDirections(columns), detailMeters: planet.radiusMeters / 25 };
  const cellMeters = widthMeters / columns;
  const grid = { eastMeters: -widthMeters / 2, northMeters: -widthMeters / 4, cellMeters, columns, rows };
  const fromSouth = gridDirections(centre, planet.radiusMeters, grid);
  const directions = fromSouth.map(
    (_, at) => fromSouth[(rows - 1 - Math.floor(at / (3 * columns))) * 3 * columns + (at % (3 * columns))]!,
  );
  return { directions, detailMeters: cellMeters / 2 };
}

function evaluate(planet: Planet, ids: readonly string[], points: Points): [id: string, channels: Float64Array[]][] {
  const { run, valuesOf } = samplerOf(planet).programFor(ids);
  const results = ids.map(() => [0, 1, 2].map(() => new Float64Array(points.directions.length / 3)));
  run(points, (first, count) => {
    ids.forEach((id, index) =>
      valuesOf(id).forEach((values, channel) => results[index]![channel]!.set(values.subarray(0, count), first)),
    );
  });
  return ids.map((id, index) => [id, results[index]!]);
}

/**
 * For each node, its three channels at all of the points. Nodes that feed Mountain Height are read at Surface Pos, as
 * they are when the terrain is made. The others are read on the ground, as colours are.
 */
function channelsAt(planet: Planet, ids: readonly string[], points: Points): Map<string, Float64Array[]> {
  const heightInputs = new Set(topologicalOrder(planet, [planet.outputs.mountainHeight]));
  const atSurfacePos = ids.filter((id) => heightInputs.has(id));
  const onGround = ids.filter((id) => !heightInputs.has(id));
  return new Map([
    ...evaluate(planet, atSurfacePos, points),
    ...(onGround.length > 0 ? evaluate(planet, onGround, samplerOf(planet).onGround(points, onGround)) : []),
  ]);
}

function rangeOf(values: Float64Array): [number, number] {
  const finite = values.filter(Number.isFinite);
  return [Math.min(...finite), Math.max(...finite)];
}

/** Numbers are grey, and blue below zero. What is not finite is magenta. */
function paint(kind: ValueKind, channels: readonly Float64Array[]): Uint8ClampedArray {
  const pixels = new Uint8ClampedArray(4 * channels[0]!.length).fill(255);
  for (let channel = 0; channel < 3; channel++) {
    const values = channels[kind === 'number' ? 0 : channel]!;
    const [min, max] = kind === 'colour' ? [0, 1] : rangeOf(values);
    values.forEach((value, index) => {
      const share = max > min ? (value - min) / (max - min) : 0.5;
      const shade = kind === 'number' ? lerp(0.08, 1, share) * (value < 0 ? [0.5, 0.8, 1.25][channel]! : 1) : share;
      pixels[4 * index + channel] = 255 * (Number.isFinite(value) ? shade : Number(channel !== 1));
    });
  }
  return pixels;
}

export function thumbnailsOf(planet: Planet, site: Location): Map<string, Thumbnail> {
  const ids = Object.keys(planet.nodes);
  const widths = widthsOf(planet, ids);
  const thumbnails = new Map<string, Thumbnail>();
  const atSites = channelsAt(planet, ids, { directions: Float64Array.from(directionOf(site)) });
  for (const widthMeters of new Set(widths.values())) {
    const alike = ids.filter((id) => widths.get(id) === widthMeters);
    for (const [id, channels] of channelsAt(planet, alike, pointsAcross(planet, site, widthMeters))) {
      const kind = describeNode(planet.nodes[id]!.type).gives;
      const atSite = atSites
        .get(id)!
        .slice(0, kind === 'number' ? 1 : 3)
        .map(([value]) => value!);
      const pixels = widthMeters === 0 && kind === 'number' ? null : paint(kind, channels);
      thumbnails.set(id, { pixels, widthMeters, range: rangeOf(channels[0]!), atSite });
    }
  }
  return thumbnails;
}

/** A slice from west to east through a place, with a clone of Mountain Height standing in for a colour texture. */
export interface CrossSection {
  readonly widthMeters: number;
  readonly bottomMeters: number;
  readonly topMeters: number;
  /** The ground's heights, which are also what the clone gives at Surface Pos. */
  readonly groundMeters: Float64Array;
  /** What the clone gives at the ground's World Position. */
  readonly atWorldPosition: Float64Array;
  /** The clone all through the slice, in rows from the top. */
  readonly texture: Float64Array[];
}

export function crossSectionOf(planet: Planet, centre: Location, columns: number, rows: number): CrossSection {
  const sampler = samplerOf(planet);
  const { mountainHeight } = planet.outputs;
  const widthMeters = clamp(
    FEATURES_ACROSS * largestFeatureOf(planet, mountainHeight) || Infinity,
    1,
    planet.radiusMeters,
  );
  const cellMeters = widthMeters / (columns - 1);
  const line = { eastMeters: -widthMeters / 2, northMeters: 0, cellMeters, columns, rows: 1 };
  const directions = gridDirections(centre, planet.radiusMeters, line);
  const cloneAt = (heightsMeters: Float64Array): Float64Array =>
    sampler.numbers(mountainHeight, { directions, heightsMeters, detailMeters: cellMeters });
  const groundMeters = sampler.heights(directions, cellMeters);
  const low = Math.min(...groundMeters, 0);
  const high = Math.max(...groundMeters, 0);
  const margin = 0.15 * (high - low) || 1;
  const bottomMeters = low - margin;
  const topMeters = high + margin;
  const texture = Array.from({ length: rows }, (_, row) =>
    cloneAt(new Float64Array(columns).fill(lerp(topMeters, bottomMeters, (row + 0.5) / rows))),
  );
  return { widthMeters, bottomMeters, topMeters, groundMeters, atWorldPosition: cloneAt(groundMeters), texture };
}
