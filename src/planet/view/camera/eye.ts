// The camera in the planet's own axes, in double precision.
import { Vector3 } from 'three';
import { RADIANS_PER_DEGREE } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { axesAt, directionOf, samplerOf, surfaceOf, type Direction, type Location, type Planet } from '../../core';
import type { GlobeCamera } from '../../model';

export interface Eye {
  readonly position: Vector3;
  readonly altitudeMeters: number;
  /** Of the place where it is. */
  readonly east: Vector3;
  readonly north: Vector3;
  readonly up: Vector3;
  /** Level, along the heading. */
  readonly ahead: Vector3;
  /** Of the picture. */
  readonly right: Vector3;
  readonly top: Vector3;
  readonly back: Vector3;
}

export const tripleOf = ({ x, y, z }: Vector3): Direction => [x, y, z];

const lastAsked = memoByIdentity<Planet, { place?: string; meters: number }>(() => ({ meters: 0 }));

/** The exact altitude of the ground, under the sea too. Throws where the planet has no finite height. */
export function groundAltitudeAt(planet: Planet, location: Location): number {
  const last = lastAsked(planet);
  const place = `${location.latitudeDegrees} ${location.longitudeDegrees}`;
  if (last.place !== place)
    Object.assign(last, { meters: samplerOf(planet).heights(Float64Array.from(directionOf(location)))[0]!, place });
  return last.meters;
}

export function surfaceAltitudeAt(planet: Planet, location: Location): number {
  return surfaceOf(planet, groundAltitudeAt(planet, location));
}

export function eyeAt(camera: GlobeCamera, radiusMeters: number, altitudeMeters: number): Eye {
  const axes = axesAt(camera);
  const east = new Vector3(...axes.east);
  const north = new Vector3(...axes.north);
  const up = new Vector3(...axes.up);
  const heading = camera.headingDegrees * RADIANS_PER_DEGREE;
  const pitch = camera.pitchDegrees * RADIANS_PER_DEGREE;
  const ahead = north.clone().multiplyScalar(Math.cos(heading)).addScaledVector(east, Math.sin(heading));
  const right = ahead.clone().cross(up);
  const back = ahead.clone().multiplyScalar(-Math.cos(pitch)).addScaledVector(up, -Math.sin(pitch));
  const position = up.clone().multiplyScalar(radiusMeters + altitudeMeters);
  return { position, altitudeMeters, east, north, up, ahead, right, top: back.clone().cross(right), back };
}

export function eyeOf(camera: GlobeCamera, planet: Planet): Eye {
  return eyeAt(camera, planet.radiusMeters, surfaceAltitudeAt(planet, camera) + camera.heightMeters);
}

/** Turns a direction in the picture's axes (right, top, back) into the planet's. */
export function outOfPicture({ right, top, back }: Eye, { x, y, z }: Vector3): Vector3 {
  return right.clone().multiplyScalar(x).addScaledVector(top, y).addScaledVector(back, z);
}

/** How far along a unit ray it enters and leaves a sphere around the centre. Either may be behind the origin. */
export function crossingsOf(origin: Vector3, ray: Vector3, radiusMeters: number): [number, number] | undefined {
  const nearest = -origin.dot(ray);
  const meters = origin.length();
  const squared = nearest * nearest - (meters - radiusMeters) * (meters + radiusMeters);
  return squared < 0 ? undefined : [nearest - Math.sqrt(squared), nearest + Math.sqrt(squared)];
}
