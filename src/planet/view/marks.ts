// The outlines of the chosen site and of the level, drawn over the globe.
import { Vector3 } from 'three';
import type { Sketch } from '../../render/sketch';
import type { State } from '../../store';
import { axesAt, type Site } from '../core';
import { crossingsOf, type Eye } from './camera/eye';
import { builtAltitudeAt } from './pick';
import type { Growth } from './tiles/stream';

const STEPS_PER_SIDE = 24;
/** A square that is smaller than this on the screen is shown as a pin. */
const LEAST_PIXELS = 14;

const isSameSquare = (a: Site, b: Site): boolean =>
  a.latitudeDegrees === b.latitudeDegrees && a.longitudeDegrees === b.longitudeDegrees && a.sizeMeters === b.sizeMeters;

/** From −1 to 1 each way, and back at its start. */
const RING = Array.from({ length: 4 * STEPS_PER_SIDE + 1 }, (_, step) => {
  const along = (2 * (step % STEPS_PER_SIDE)) / STEPS_PER_SIDE - 1;
  return ([[along, -1], [1, along], [-along, 1], [-1, -along]] as const)[Math.floor(step / STEPS_PER_SIDE) % 4]!; // prettier-ignore
});

export function drawMarks(
  sketch: Sketch,
  { level, ui }: State,
  { planet, cache }: Growth,
  eye: Eye,
  focalPixels: number,
): void {
  function draw(site: Site, label: string, isChosen: boolean): void {
    const { east, north, up } = axesAt(site);
    function fromEye(eastward: number, northward: number): Vector3 {
      const point = new Vector3(...up)
        .multiplyScalar(planet.radiusMeters)
        .addScaledVector(new Vector3(...east), (eastward * site.sizeMeters) / 2)
        .addScaledVector(new Vector3(...north), (northward * site.sizeMeters) / 2);
      return point.setLength(planet.radiusMeters + (builtAltitudeAt(cache.get, point) ?? 0)).sub(eye.position);
    }
    const middle = fromEye(0, 0);
    const lowestMeters = Math.min(eye.position.length(), middle.clone().add(eye.position).length());
    const [behindMeters = Infinity] =
      crossingsOf(eye.position, middle.clone().normalize(), 0.9995 * lowestMeters) ?? [];
    if (behindMeters > 0 && behindMeters < middle.length() - site.sizeMeters) return;

    const isPin = (focalPixels * site.sizeMeters) / middle.length() < LEAST_PIXELS;
    if (isPin) sketch.handle(middle, isChosen ? 'chosen' : '');
    else
      sketch.line(
        RING.map(([eastward, northward]) => fromEye(eastward, northward)),
        isChosen ? 'accent' : 'dashed',
      );
    sketch.tag(isPin ? middle : fromEye(0, isChosen ? 1 : -1), label, isChosen ? '' : 'below');
  }

  const [{ cut }, { site }] = [level.world, ui.planet];
  const isCut = cut !== null && isSameSquare(cut, site);
  if (cut && !isCut) draw(cut, 'Level', false);
  draw(site, isCut ? 'Level' : 'Site', true);
}
