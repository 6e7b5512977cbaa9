// Wires the globe's camera to pointer, fingers, wheel and keys.
import type { Vector3 } from 'three';
import { clamp } from '../../../common/maths';
import { wheelPixels } from '../../../render/pointer';
import { followGestures, isFurtherFinger } from '../../../render/pointer-gestures';
import { TAP_PIXELS } from '../../../render/pointer-tools';
import { watch } from '../../../store';
import { followDrag } from '../../../ui/drag';
import type { PageContext } from '../../../ui/page';
import { locationOf, type Planet, type Site } from '../../core';
import { flyGlobe, isOnPlanet, moveSite, updateGlobe, type GlobeCamera, type GlobeGoal } from '../../model';
import { tripleOf } from './eye';
import { destinationOf, flightBetween, type Flight } from './flight';
import { rayThrough, type Lens } from './lens';
import { dragged, orbited, slid, turned, zoomed } from './moves';

export interface ControlledGlobe {
  lens(): Lens;
  /** The point of the ground or the sea at a place on the screen, from the planet's centre. */
  pick(x: number, y: number): Vector3 | undefined;
  /** Does something with the planet that is shown, if one is. */
  withPlanet(use: (planet: Planet) => void): void;
}

const DEGREES_PER_PIXEL = 0.25;
const TURN_DEGREES_PER_SECOND = 70;
const CLICK_PIXELS = 4;
/** Under this height the camera turns its head rather than circling what it looks at. */
const STANDING_METERS = 20;
/** A notch of the wheel is a third of the way, which makes forty from orbit to the ground. */
const ZOOM_PER_PIXEL = 0.004;
const ZOOM_EASE_SECONDS = 0.07;

/** Returns what moves the camera by held keys, the wheel's glide and a flight, once a frame. */
export function addGlobeControls(
  { stage: { canvas }, store, keyboard }: PageContext,
  globe: ControlledGlobe,
): (seconds: number) => void {
  const isActive = (): boolean => isOnPlanet(store.getState());
  const camera = (): GlobeCamera => store.getState().ui.globe.camera;
  let glide: { logFactor: number; pivot: Vector3 | undefined; ray: Vector3 } | undefined;
  /** The press that turns the globe, until a second finger takes over. */
  let dragging: PointerEvent | undefined;
  let flying: { goal: GlobeGoal; site: Site; planet: Planet; flight: Flight; startMs: number } | undefined;

  function move(change: (from: GlobeCamera, planet: Planet) => GlobeCamera): void {
    globe.withPlanet((planet) => updateGlobe(store, { camera: change(camera(), planet), goal: null }));
  }

  function slidByPixels(from: GlobeCamera, planet: Planet, rightPixels: number, downPixels: number): GlobeCamera {
    const meters = Math.min(4 * from.heightMeters, from.heightMeters + 0.01 * planet.radiusMeters);
    const metersPerPixel = meters / globe.lens().focalPixels;
    return slid(from, planet, -rightPixels * metersPerPixel, downPixels * metersPerPixel);
  }

  function chooseSite(x: number, y: number): boolean {
    const point = globe.pick(x, y);
    if (point) moveSite(store, locationOf(tripleOf(point)));
    return point !== undefined;
  }

  canvas.addEventListener('pointerdown', (press) => {
    dragging = isFurtherFinger(press) ? undefined : press;
    if (!isActive() || !dragging) return;
    // Keeps the middle button from starting the browser's own scrolling.
    if (press.button === 1) press.preventDefault();
    const lens = globe.lens();
    const swings = (press.button === 2 || press.altKey) && !press.shiftKey;
    const pressRay = rayThrough(lens, press.clientX, press.clientY);
    let last = press;
    let isClick = press.button === 0 && !swings;
    let pivot = globe.pick(press.clientX, press.clientY);
    const isInSky = !pivot;
    glide = undefined;

    function follow(event: PointerEvent): void {
      const right = event.clientX - last.clientX;
      const down = event.clientY - last.clientY;
      const clickPixels = press.pointerType === 'touch' ? TAP_PIXELS : CLICK_PIXELS;
      if (dragging !== press || (isClick && Math.hypot(right, down) < clickPixels)) return;
      last = event;
      isClick = false;
      move((from, planet) => {
        const byHeading = right * DEGREES_PER_PIXEL;
        const byPitch = -down * DEGREES_PER_PIXEL;
        if (swings)
          return pivot && from.heightMeters > STANDING_METERS
            ? orbited(from, planet, pivot, pressRay, byHeading, byPitch)
            : turned(from, byHeading, byPitch);
        const degreesPerPixel = 180 / Math.PI / lens.focalPixels;
        if (isInSky && from.heightMeters < 0.1 * planet.radiusMeters)
          return turned(from, -right * degreesPerPixel, down * degreesPerPixel);
        const held = pivot && dragged(from, planet, pivot, rayThrough(lens, event.clientX, event.clientY));
        if (held) return held;
        // Once the ground has slipped from the pointer, catching it again would jump.
        pivot = undefined;
        return slidByPixels(from, planet, right, down);
      });
    }
    followDrag(
      canvas,
      press,
      follow,
      ({ type }) => isClick && dragging === press && type === 'pointerup' && chooseSite(press.clientX, press.clientY),
    );
  });
  canvas.addEventListener(
    'dblclick',
    (event) => isActive() && chooseSite(event.clientX, event.clientY) && flyGlobe(store, 'site'),
  );

  followGestures(canvas, (start) => {
    if (!isActive()) return undefined;
    const startRay = rayThrough(globe.lens(), start.clientX, start.clientY);
    let pivot = globe.pick(start.clientX, start.clientY);
    glide = undefined;
    function swung(from: GlobeCamera, planet: Planet, ray: Vector3, byHeading: number, byPitch: number): GlobeCamera {
      if (byHeading === 0 && byPitch === 0) return from;
      return pivot && from.heightMeters > STANDING_METERS
        ? orbited(from, planet, pivot, ray, byHeading, byPitch)
        : turned(from, byHeading, byPitch);
    }
    return ({ centre, rightPixels, downPixels, scale, clockwiseDegrees, fingerCount }) =>
      move((from, planet) => {
        if (fingerCount > 2)
          return swung(from, planet, startRay, rightPixels * DEGREES_PER_PIXEL, -downPixels * DEGREES_PER_PIXEL);
        const ray = rayThrough(globe.lens(), centre.clientX, centre.clientY);
        const held = pivot && dragged(from, planet, pivot, ray);
        if (!held) pivot = undefined;
        const panned = held ?? slidByPixels(from, planet, rightPixels, downPixels);
        return zoomed(swung(panned, planet, ray, -clockwiseDegrees, 0), planet, 1 / scale, pivot, ray);
      });
  });

  function onWheel(event: WheelEvent): void {
    if (!isActive()) return;
    // A trackpad's pinch arrives as a small wheel movement with Ctrl.
    const logFactor =
      clamp(wheelPixels(event) * (event.ctrlKey ? 0.012 : ZOOM_PER_PIXEL), -2, 2) + (glide?.logFactor ?? 0);
    glide = {
      logFactor,
      pivot: globe.pick(event.clientX, event.clientY),
      ray: rayThrough(globe.lens(), event.clientX, event.clientY),
    };
  }
  canvas.addEventListener('wheel', onWheel, { passive: true });

  function takeSiteRequest(): void {
    if (!store.getState().ui.globe.wantsSiteAtCentre) return;
    updateGlobe(store, { wantsSiteAtCentre: false });
    chooseSite(globe.lens().centreX, globe.lens().centreY);
  }
  watch(store, ({ ui }) => ui.globe.wantsSiteAtCentre, takeSiteRequest);

  function followKeys(seconds: number): void {
    const ahead = keyboard.axis('KeyW', 'KeyS');
    const right = keyboard.axis('KeyD', 'KeyA');
    const up = keyboard.axis('KeyE', 'KeyQ');
    const turn = keyboard.axis('ArrowRight', 'ArrowLeft');
    const tilt = keyboard.axis('ArrowUp', 'ArrowDown');
    if (![ahead, right, up, turn, tilt].some(Boolean)) return;
    const pace = (keyboard.isShiftHeld() ? 3 : 1) * seconds;
    const degrees = TURN_DEGREES_PER_SECOND * seconds;
    move((from, planet) => {
      const meters = Math.min(6 + 1.2 * from.heightMeters, 0.7 * planet.radiusMeters) * pace;
      const moved = ahead || right ? slid(from, planet, right * meters, ahead * meters) : from;
      return turned(up ? zoomed(moved, planet, Math.exp(1.6 * up * pace)) : moved, turn * degrees, tilt * degrees);
    });
  }

  function followWheel(seconds: number): void {
    if (!glide) return;
    const { logFactor, pivot, ray } = glide;
    const step = Math.abs(logFactor) < 0.004 ? logFactor : logFactor * (1 - Math.exp(-seconds / ZOOM_EASE_SECONDS));
    glide = step === logFactor ? undefined : { ...glide, logFactor: logFactor - step };
    move((from, planet) => zoomed(from, planet, Math.exp(step), pivot, ray));
  }

  function followFlight(planet: Planet): void {
    const { goal } = store.getState().ui.globe;
    const { site } = store.getState().ui.planet;
    if (flying?.goal !== goal || flying.site !== site || flying.planet !== planet) flying = undefined;
    if (!goal) return;
    flying ??= {
      goal,
      site,
      planet,
      flight: flightBetween(camera(), destinationOf(goal, planet, store.getState()), planet.radiusMeters),
      startMs: performance.now(),
    };
    const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;
    const share = isCalm ? 1 : (performance.now() - flying.startMs) / 1000 / flying.flight.seconds;
    updateGlobe(store, { camera: flying.flight.at(share), goal: share < 1 ? goal : null });
    if (share >= 1) flying = undefined;
  }

  return (seconds) => {
    followKeys(seconds);
    followWheel(seconds);
    globe.withPlanet(followFlight);
  };
}
