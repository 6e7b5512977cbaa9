import { Quaternion, Vector3 } from 'three';
import { clamp, lerp, RADIANS_PER_DEGREE, smoothstep, wrapAngle } from '../../../common/maths';
import type { State } from '../../../store';
import { DEFAULT_RADIUS_METERS, directionOf, locationOf, type Planet, type Site } from '../../core';
import { INITIAL_GLOBE_UI, type GlobeCamera, type GlobeGoal } from '../../model';
import { surfaceAltitudeAt, tripleOf } from './eye';
import { atHeight, restingPitch } from './moves';

const STEPS = 128;

/** From the south, with all of it and the horizon in view. */
function viewOfSite(planet: Planet, site: Site): GlobeCamera {
  const meters = 1.4 * site.sizeMeters;
  const latitudeDegrees = site.latitudeDegrees - Math.atan(meters / planet.radiusMeters) / RADIANS_PER_DEGREE;
  const location = locationOf(directionOf({ latitudeDegrees, longitudeDegrees: site.longitudeDegrees }));
  const camera = {
    ...location,
    heightMeters: 0,
    headingDegrees: latitudeDegrees < -90 ? 180 : 0,
    pitchDegrees: 0,
  };
  const riseMeters = surfaceAltitudeAt(planet, site) - surfaceAltitudeAt(planet, location);
  const heightMeters = Math.max(0.42 * meters + riseMeters, 0.2 * meters);
  const pitchDegrees =
    -Math.atan2(heightMeters - riseMeters, meters) / RADIANS_PER_DEGREE - (site.latitudeDegrees - latitudeDegrees) / 2;
  return atHeight({ ...camera, pitchDegrees: Math.max(pitchDegrees + 2, -90) }, heightMeters, planet);
}

export function destinationOf(goal: GlobeGoal, planet: Planet, { level, ui }: State): GlobeCamera {
  const { camera } = ui.globe;
  if (goal === 'north') return { ...camera, headingDegrees: 0 };
  if (goal === 'site' || goal === 'level')
    return viewOfSite(planet, (goal === 'level' && level.planet.cut) || ui.planet.site);
  const radii = INITIAL_GLOBE_UI.camera.heightMeters / DEFAULT_RADIUS_METERS;
  const { latitudeDegrees, longitudeDegrees } = goal === 'orbit' ? ui.planet.site : camera;
  return atHeight(
    { ...INITIAL_GLOBE_UI.camera, latitudeDegrees, longitudeDegrees },
    radii * planet.radiusMeters,
    planet,
  );
}

export interface Flight {
  readonly seconds: number;
  /** From 0 to 1. */
  at(share: number): GlobeCamera;
}

/** It climbs until both ends could be seen, and covers ground in step with its height, so the picture moves evenly. */
export function flightBetween(from: GlobeCamera, to: GlobeCamera, radiusMeters: number): Flight {
  const start = new Vector3(...directionOf(from));
  const end = new Vector3(...directionOf(to));
  const turn = new Quaternion().setFromUnitVectors(start, end);
  const first = Math.log(from.heightMeters);
  const last = Math.log(to.heightMeters);
  const top = Math.max(first, last, Math.log(0.7 * start.distanceTo(end) * radiusMeters));
  // The parabola from `first` to `last` whose highest point is `top`.
  const climb = Math.sqrt(top - first);
  const fall = Math.sqrt(top - last);
  const heightAt = (share: number): number => Math.exp(top - lerp(-climb, fall, share) ** 2);
  const covered = [0];
  for (let step = 0; step < STEPS; step++) covered.push(covered[step]! + heightAt((step + 0.5) / STEPS));
  const offPitch = ({ pitchDegrees, heightMeters }: GlobeCamera): number =>
    pitchDegrees - restingPitch(heightMeters, radiusMeters);

  function at(time: number): GlobeCamera {
    if (time >= 1) return to;
    const share = smoothstep(0, 1, time);
    const step = Math.min(Math.floor(share * STEPS), STEPS - 1);
    const way = lerp(covered[step]!, covered[step + 1]!, share * STEPS - step) / covered[STEPS]!;
    const heightMeters = heightAt(share);
    return {
      ...locationOf(tripleOf(start.clone().applyQuaternion(new Quaternion().slerp(turn, way)))),
      heightMeters,
      headingDegrees: wrapAngle(
        from.headingDegrees + share * wrapAngle(to.headingDegrees - from.headingDegrees, 360),
        360,
      ),
      pitchDegrees: clamp(
        restingPitch(heightMeters, radiusMeters) + lerp(offPitch(from), offPitch(to), share),
        -90,
        90,
      ),
    };
  }
  return { seconds: clamp(0.6 + 0.25 * (2 * top - first - last), 0.6, 4), at };
}
