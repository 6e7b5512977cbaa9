// Each takes a camera and gives the moved one. A ray is a unit direction in the picture's axes.
import { Quaternion, Vector3 } from 'three';
import { clamp, lerp, RADIANS_PER_DEGREE, smoothstep, wrapAngle } from '../../../common/maths';
import { axesAt, locationOf, type Planet } from '../../core';
import { MAX_GLOBE_HEIGHT_METERS, MIN_GLOBE_HEIGHT_METERS, type GlobeCamera } from '../../model';
import { crossingsOf, eyeAt, eyeOf, outOfPicture, surfaceAltitudeAt, tripleOf, type Eye } from './eye';

const FARTHEST_RADII = 12;
/** The sine of the flattest angle at which the ground can still be held under the pointer. */
const LEAST_DESCENT = 0.12;

export function atHeight(camera: GlobeCamera, meters: number, planet: Planet): GlobeCamera {
  const farthestMeters = Math.min(Math.max(FARTHEST_RADII * planet.radiusMeters, 100), MAX_GLOBE_HEIGHT_METERS);
  return { ...camera, heightMeters: clamp(meters, MIN_GLOBE_HEIGHT_METERS, farthestMeters) };
}

const atAltitude = (camera: GlobeCamera, meters: number, planet: Planet): GlobeCamera =>
  atHeight(camera, meters - surfaceAltitudeAt(planet, camera), planet);

/** Straight down from orbit, and nearly level on the ground. */
export function restingPitch(heightMeters: number, radiusMeters: number): number {
  const high = Math.log(0.15 * radiusMeters + 100);
  const low = Math.log(MIN_GLOBE_HEIGHT_METERS);
  const share = clamp((high - Math.log(heightMeters)) / (high - low), 0, 1);
  return lerp(-90, -9, 1 - (1 - share) ** 3.5);
}

/** From high up, a globe whose north wanders is confusing. Over a pole it has to. */
const keepsNorth = ({ heightMeters, latitudeDegrees }: GlobeCamera, planet: Planet): boolean =>
  heightMeters > 0.05 * planet.radiusMeters && Math.abs(latitudeDegrees) < 70;

/** Carries the camera around the planet's centre, by the turn that takes one point to another. */
function carried(camera: GlobeCamera, eye: Eye, from: Vector3, to: Vector3): GlobeCamera {
  const turn = new Quaternion().setFromUnitVectors(from.clone().normalize(), to.clone().normalize());
  const location = locationOf(tripleOf(eye.up.clone().applyQuaternion(turn)));
  const ahead = eye.ahead.clone().applyQuaternion(turn);
  const { east, north } = axesAt(location);
  const heading = Math.atan2(ahead.dot(new Vector3(...east)), ahead.dot(new Vector3(...north)));
  return { ...camera, ...location, headingDegrees: heading / RADIANS_PER_DEGREE };
}

const descentOf = ({ pitchDegrees }: GlobeCamera, ray: Vector3): number =>
  ray.z * Math.sin(pitchDegrees * RADIANS_PER_DEGREE) - ray.y * Math.cos(pitchDegrees * RADIANS_PER_DEGREE);

/** The camera with this one's heading and pitch that has the pivot so many metres along the ray, if there is one. */
function holding(
  camera: GlobeCamera,
  planet: Planet,
  pivot: Vector3,
  ray: Vector3,
  meters: number,
): GlobeCamera | undefined {
  const descent = descentOf(camera, ray);
  const asideMeters = meters * Math.sqrt(Math.max(1 - descent * descent, 0));
  if (asideMeters > 0.97 * pivot.length()) return undefined;
  const altitudeMeters =
    Math.sqrt(pivot.lengthSq() - asideMeters * asideMeters) + meters * descent - planet.radiusMeters;
  // Near a pole, keeping the heading would spin the picture, so there the camera passes straight over.
  const keepsHeading =
    Math.abs(Math.tan(camera.latitudeDegrees * RADIANS_PER_DEGREE)) * (asideMeters + 0.2 * meters) < pivot.length();
  let held = camera;
  for (let pass = 0; pass < (keepsHeading ? 16 : 1); pass++) {
    const eye = eyeAt({ ...held, headingDegrees: camera.headingDegrees }, planet.radiusMeters, altitudeMeters);
    held = carried(camera, eye, outOfPicture(eye, ray).multiplyScalar(meters).add(eye.position), pivot);
  }
  const isSame = Math.abs(wrapAngle(held.headingDegrees - camera.headingDegrees, 360)) < 1e-3;
  return atAltitude(isSame ? { ...held, headingDegrees: camera.headingDegrees } : held, altitudeMeters, planet);
}

/** Brings a point of the ground onto a ray. Undefined where the ray misses or grazes the planet, or the globe would roll. */
export function dragged(camera: GlobeCamera, planet: Planet, pivot: Vector3, ray: Vector3): GlobeCamera | undefined {
  const eye = eyeOf(camera, planet);
  const meters = crossingsOf(eye.position, outOfPicture(eye, ray), pivot.length())?.[0] ?? 0;
  if (meters <= 0 || descentOf(camera, ray) < LEAST_DESCENT) return undefined;
  const held = holding(camera, planet, pivot, ray, meters);
  return keepsNorth(camera, planet) && held?.headingDegrees !== camera.headingDegrees ? undefined : held;
}

export function turned(camera: GlobeCamera, byHeadingDegrees: number, byPitchDegrees: number): GlobeCamera {
  const headingDegrees = wrapAngle(camera.headingDegrees + byHeadingDegrees, 360);
  return { ...camera, headingDegrees, pitchDegrees: clamp(camera.pitchDegrees + byPitchDegrees, -90, 85) };
}

/** Swings around a pivot, which keeps its place on the screen. */
export function orbited(
  camera: GlobeCamera,
  planet: Planet,
  pivot: Vector3,
  ray: Vector3,
  byHeadingDegrees: number,
  byPitchDegrees: number,
): GlobeCamera {
  const wanted = turned(camera, byHeadingDegrees, byPitchDegrees);
  const isTooFlat = byPitchDegrees > 0 && descentOf(wanted, ray) < 0.02;
  const meters = eyeOf(camera, planet).position.distanceTo(pivot);
  return holding(isTooFlat ? turned(camera, byHeadingDegrees, 0) : wanted, planet, pivot, ray, meters) ?? camera;
}

/** Along the ground. Near it the camera walks, and higher up it keeps its altitude. */
export function slid(camera: GlobeCamera, planet: Planet, rightMeters: number, aheadMeters: number): GlobeCamera {
  const eye = eyeOf(camera, planet);
  const to = eye.up
    .clone()
    .multiplyScalar(planet.radiusMeters)
    .addScaledVector(eye.right, rightMeters)
    .addScaledVector(eye.ahead, aheadMeters);
  const moved = carried(camera, eye, eye.up, to);
  const flownMeters = eye.altitudeMeters - surfaceAltitudeAt(planet, moved);
  const meters = lerp(camera.heightMeters, flownMeters, smoothstep(20, 200, camera.heightMeters));
  return atHeight(
    keepsNorth(camera, planet) ? { ...moved, headingDegrees: camera.headingDegrees } : moved,
    meters,
    planet,
  );
}

/** The camera lifts its gaze as it comes down, and as it draws back it returns to looking down with north up. */
function settled(camera: GlobeCamera, planet: Planet, factor: number): GlobeCamera {
  const [from, to] = [1, factor].map(
    (times) => restingPitch(camera.heightMeters * times, planet.radiusMeters) + 90,
  ) as [number, number];
  const tilt = camera.pitchDegrees + 90;
  if (factor < 1) return { ...camera, pitchDegrees: Math.max(tilt, Math.min(tilt + to - from, to)) - 90 };
  if (from > 0) return { ...camera, pitchDegrees: (tilt * to) / from - 90 };
  return { ...camera, pitchDegrees: tilt / factor ** 3 - 90, headingDegrees: camera.headingDegrees / factor ** 2 };
}

/** Multiplies the distance to a pivot, which keeps its place on the screen. Without one, multiplies the height. */
export function zoomed(
  camera: GlobeCamera,
  planet: Planet,
  factor: number,
  pivot?: Vector3,
  ray?: Vector3,
): GlobeCamera {
  const wanted = settled(camera, planet, factor);
  const plain = atHeight(wanted, camera.heightMeters * factor, planet);
  if (!pivot || !ray || (factor > 1 && camera.heightMeters > 0.3 * planet.radiusMeters)) return plain;
  const meters = eyeOf(camera, planet).position.distanceTo(pivot) * factor;
  if (factor < 1 && meters < MIN_GLOBE_HEIGHT_METERS) return plain;
  const isTooFlat = factor < 1 && descentOf(wanted, ray) < 2 * LEAST_DESCENT;
  return holding(isTooFlat ? camera : wanted, planet, pivot, ray, meters) ?? plain;
}
