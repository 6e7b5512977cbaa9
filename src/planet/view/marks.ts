// The outlines of the chosen site and of the level, drawn over the globe.
import { Vector3 } from 'three';
import type { Sketch } from '../../render/sketch';
import { axesAt, type Site } from '../core';
import { crossingsOf, type Eye } from './camera/eye';
import { builtAltitudeAt } from './pick';
import type { PlanetTiles } from './tiles/stream';

/** Worked out once for a picture, and drawn in every frame. */
export type Mark = (sketch: Sketch) => void;

const STEPS_PER_SIDE = 16;
/** A square that is smaller than this on the screen is shown as a pin. */
const LEAST_PIXELS = 14;
/** Where along the line of sight the ground is checked. */
const SIGHT_SHARES = [0.004, 0.015, 0.05, 0.12, 0.25, 0.4, 0.55, 0.7, 0.85];

/** From −1 to 1 each way, and back at its start. */
const RING = Array.from({ length: 4 * STEPS_PER_SIDE + 1 }, (_, step) => {
  const along = (2 * (step % STEPS_PER_SIDE)) / STEPS_PER_SIDE - 1;
  return ([[along, -1], [1, along], [-along, 1], [-1, -along]] as const)[Math.floor(step / STEPS_PER_SIDE) % 4]!; // prettier-ignore
});

function marksOfSite(
  site: Site,
  label: string,
  isChosen: boolean,
  { planet, cache }: PlanetTiles,
  eye: Eye,
  focalPixels: number,
): Mark[] {
  const { east, north, up } = axesAt(site);
  const radiusAt = (point: Vector3): number => planet.radiusMeters + (builtAltitudeAt(cache.get, point) ?? 0);
  function fromEye(eastward: number, northward: number): Vector3 {
    const point = new Vector3(...up)
      .multiplyScalar(planet.radiusMeters)
      .addScaledVector(new Vector3(...east), (eastward * site.sizeMeters) / 2)
      .addScaledVector(new Vector3(...north), (northward * site.sizeMeters) / 2);
    return point.setLength(radiusAt(point)).sub(eye.position);
  }
  const isInSight = (offset: Vector3): boolean =>
    SIGHT_SHARES.map((share) => eye.position.clone().addScaledVector(offset, share)).every(
      (point) => point.length() > radiusAt(point),
    );

  const middle = fromEye(0, 0);
  const lowestMeters = Math.min(eye.position.length(), middle.clone().add(eye.position).length());
  const [behindMeters = Infinity] = crossingsOf(eye.position, middle.clone().normalize(), 0.9995 * lowestMeters) ?? [];
  if (behindMeters > 0 && behindMeters < middle.length() - site.sizeMeters) return [];
  const tagAt =
    (point: Vector3): Mark =>
    (sketch) =>
      sketch.tag(point, label, isChosen ? '' : 'below');
  if ((focalPixels * site.sizeMeters) / middle.length() < LEAST_PIXELS)
    return [(sketch) => sketch.handle(middle, isChosen ? 'chosen' : ''), tagAt(middle)];

  // What lies behind a hill is left out.
  const stretches = [[]] as Vector3[][];
  const named = fromEye(0, isChosen ? 1 : -1);
  for (const point of RING.map(([eastward, northward]) => fromEye(eastward, northward))) {
    if (isInSight(point)) stretches.at(-1)!.push(point);
    else stretches.push([]);
  }
  const lines = stretches
    .filter(({ length }) => length > 1)
    .map(
      (points): Mark =>
        (sketch) =>
          sketch.line(points, isChosen ? 'accent' : 'dashed'),
    );
  return isInSight(named) ? [...lines, tagAt(named)] : lines;
}

export function marksOf(site: Site, cut: Site | null, ...view: [PlanetTiles, Eye, focalPixels: number]): Mark[] {
  const isCut = (['latitudeDegrees', 'longitudeDegrees', 'sizeMeters'] as const).every(
    (key) => cut?.[key] === site[key],
  );
  return [
    ...(cut && !isCut ? marksOfSite(cut, 'Level', false, ...view) : []),
    ...marksOfSite(site, isCut ? 'Level' : 'Site', true, ...view),
  ];
}
