import fc from 'fast-check';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { crossingsOf, eyeOf, outOfPicture } from '../../src/planet/view/camera/eye';
import { flightBetween } from '../../src/planet/view/camera/flight';
import { rayThrough } from '../../src/planet/view/camera/lens';
import { dragged, orbited, slid, zoomed } from '../../src/planet/view/camera/moves';
import { readingAt } from '../../src/planet/view/pick';
import { cameraAt, LENS, planetOf, RADIUS } from './globe-support';

const planet = planetOf({ height: { type: 'constant', value: 500 } });

function groundUnder(camera, ray) {
  const eye = eyeOf(camera, planet);
  const direction = outOfPicture(eye, ray);
  return eye.position.addScaledVector(direction, crossingsOf(eye.position, direction, RADIUS + 500)[0]);
}

const between = (min, max) => fc.integer({ min: 1000 * min, max: 1000 * max }).map((value) => value / 1000);
const cameras = fc
  .tuple(
    fc.oneof(between(-90, 90), fc.constantFrom(-90, 90)),
    fc.oneof(between(-180, 180), fc.constant(180)),
    between(1, 7),
    between(-180, 180),
  )
  .map(([latitude, longitude, digits, heading]) =>
    cameraAt(latitude, longitude, 10 ** digits, heading, digits > 6 ? -90 : -70),
  );
const rays = fc
  .tuple(between(-150, 150), between(-150, 150))
  .map(([x, y]) => rayThrough(LENS, LENS.centreX + x, LENS.centreY + y));

describe("the globe's camera", () => {
  it('keeps the ground under the pointer through a drag, an orbit and a zoom, at the poles and the date line too', () => {
    fc.assert(
      fc.property(cameras, rays, rays, (camera, from, to) => {
        const pivot = groundUnder(camera, from);
        const slipOf = (moved, ray) => groundUnder(moved, ray).distanceTo(pivot) / camera.heightMeters;
        const held = dragged(camera, planet, pivot, to);
        // High up it lets go rather than roll the globe.
        if (held ?? camera.heightMeters < 300_000) expect(slipOf(held, to)).toBeLessThan(1e-4);
        expect(slipOf(orbited(camera, planet, pivot, from, 30, 3), from)).toBeLessThan(1e-4);
        expect(slipOf(zoomed(camera, planet, 0.6, pivot, from), from)).toBeLessThan(1e-4);
      }),
    );
  });

  it('comes from orbit to 2 m by the wheel alone, looking ahead, and goes back to looking down', () => {
    let camera = cameraAt(20, 0, 11_400_000);
    const ray = rayThrough(LENS, 560, 300);
    const pivot = groundUnder(camera, ray);
    for (let notch = 0; notch < 45; notch++) camera = zoomed(camera, planet, 2 / 3, pivot, ray);
    expect(camera.heightMeters).toBe(2);
    expect(camera.pitchDegrees).toBeGreaterThan(-30);
    expect(eyeOf(camera, planet).position.distanceTo(pivot)).toBeLessThan(10);
    for (let notch = 0; notch < 45; notch++) camera = zoomed(camera, planet, 3 / 2, pivot, ray);
    expect(camera).toMatchObject({
      heightMeters: 12 * RADIUS,
      pitchDegrees: -90,
      headingDegrees: expect.closeTo(0, 1),
    });
  });

  it('walks straight over a pole', () => {
    const metersPerDegree = (RADIUS * Math.PI) / 180;
    const beyond = slid(cameraAt(89.99, 30, 2, 0, 0), planet, 0, 0.03 * metersPerDegree);
    expect([beyond.latitudeDegrees, beyond.longitudeDegrees, Math.abs(beyond.headingDegrees)]).toEqual(
      [89.98, -150, 180].map((degrees) => expect.closeTo(degrees, 5)),
    );
  });

  it('flies the short way over the date line, high enough to see where it goes', () => {
    const from = cameraAt(0, 170, 2, 0, -5);
    const to = cameraAt(0, -170, 1000, 90, -45);
    const path = Array.from({ length: 101 }, (_, step) => flightBetween(from, to, RADIUS).at(step / 100));
    expect(Object.values(path[0])).toEqual(Object.values(from).map((value) => expect.closeTo(value, 6)));
    expect(path[100]).toEqual(to);
    expect(Math.min(...path.map(({ longitudeDegrees }) => Math.abs(longitudeDegrees)))).toBeCloseTo(170, 6);
    expect(Math.max(...path.map(({ heightMeters }) => heightMeters))).toBeGreaterThan(1_000_000);
  });

  it('reads a place half way up the axis as latitude 30, with World Position above Surface Pos', () => {
    const reading = readingAt(planet, new Vector3(0, Math.sqrt(3), 1));
    expect([reading.latitudeDegrees, reading.longitudeDegrees, reading.altitudeMeters]).toEqual(
      [30, 90, 500].map((value) => expect.closeTo(value, 9)),
    );
    expect([reading.surfacePos[2], reading.worldPosition[2]]).toEqual(
      [3_000_000, 3_000_250].map((value) => expect.closeTo(value, 6)),
    );
  });
});
