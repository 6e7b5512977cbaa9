// What a camera sees of a tile.
import { clamp } from '../../../common/maths';
import { distanceApart, tileMetersAt, type Triple } from './cube-sphere';
import type { Tile } from './tile';

export interface GlobeView {
  readonly radiusMeters: number;
  /** The eye is in this unit direction from the centre, this far above sea level, and this far above the ground. */
  readonly up: Triple;
  readonly altitudeMeters: number;
  readonly heightMeters: number;
  /** The inward unit normals of the planes through the eye that bound the picture. */
  readonly planes: readonly Triple[];
  /** The size on the screen of one metre at a distance of one metre. */
  readonly focalPixels: number;
  readonly cloudAltitudesMeters: readonly number[];
}

export interface TileVisibility {
  /** Its size on the screen, for the ground and then each cloud layer. 0 where it is out of sight. */
  readonly pixels: readonly number[];
  readonly distanceMeters: number;
}

/** Seen edge on, a tile covers few pixels, but its outline still shows. */
const LEAST_FACING = 0.1;
/** Clouds and open sea need less detail than the ground. */
const CLOUD_SHARPNESS = 0.6;
const SEA_SHARPNESS = 0.4;

function isInFrustum(view: GlobeView, { axis, spread }: Tile, lowMeters: number, highMeters: number): boolean {
  const eye = view.radiusMeters + view.altitudeMeters;
  const low = view.radiusMeters + lowMeters;
  const high = view.radiusMeters + highMeters;
  return view.planes.every(([x, y, z]) => {
    const facing = x * axis[0] + y * axis[1] + z * axis[2];
    // The most that any direction within the tile can lean toward the plane's normal.
    const most = facing + spread * Math.sqrt(Math.max(1 - facing * facing, 0)) + (spread * spread) / 2;
    return most * (most > 0 ? high : low) >= eye * (x * view.up[0] + y * view.up[1] + z * view.up[2]);
  });
}

/** `floorMeters` is an altitude that no ground is under: the sphere there hides what lies behind it. */
export function sight(view: GlobeView, tile: Tile, floorMeters: number): TileVisibility {
  const { radiusMeters, altitudeMeters } = view;
  const widthMeters = tileMetersAt(tile.address.level, radiusMeters);
  const eye = radiusMeters + altitudeMeters;
  const floor = Math.max(radiusMeters + floorMeters, 0);
  const chord = Math.max(distanceApart(view.up, tile.axis) - tile.spread, 0);
  const metersTo = (radius: number): number =>
    Math.sqrt((eye - radius) * (eye - radius) + eye * radius * chord * chord);
  const toHorizon = (radius: number): number => Math.sqrt(Math.max(radius * radius - floor * floor, 0));

  function pixelsOf(lowMeters: number, highMeters: number, reliefMeters: number): number {
    const top = radiusMeters + highMeters;
    if (metersTo(top) > toHorizon(eye) + toHorizon(top) && chord > 0) return 0;
    if (!isInFrustum(view, tile, lowMeters, highMeters)) return 0;
    const nearest = radiusMeters + clamp(altitudeMeters, lowMeters, highMeters);
    const meters = Math.max(metersTo(nearest), 0.5);
    const facing = Math.abs(eye * eye - nearest * nearest - meters * meters) / (2 * nearest * meters);
    const share = chord === 0 ? 1 : clamp(facing + reliefMeters / widthMeters, LEAST_FACING, 1);
    return ((view.focalPixels * widthMeters) / meters) * Math.sqrt(share);
  }

  // Finer tiles find peaks and hollows between this one's vertices. The ground under the eye is one of them.
  const reliefMeters = tile.highMeters - tile.lowMeters;
  const marginMeters = 0.15 * reliefMeters + 0.002 * Math.min(widthMeters, 1e6);
  const known = chord === 0 ? altitudeMeters - view.heightMeters : tile.lowMeters;
  const low = Math.min(tile.lowMeters - marginMeters, known);
  const high = Math.max(tile.highMeters + marginMeters, known);
  const clouds = view.cloudAltitudesMeters.map((meters) =>
    meters < low ? 0 : CLOUD_SHARPNESS * pixelsOf(meters, meters, 0),
  );
  return {
    pixels: [(tile.isOpenSea ? SEA_SHARPNESS : 1) * pixelsOf(low, high, reliefMeters), ...clouds],
    distanceMeters: metersTo(radiusMeters + high),
  };
}
