// Planet mode's picture: joins the tile stream, the scene, the camera and the pointer.
import type { Vector3 } from 'three';
import { InputError } from '../../common/errors';
import { PRESETS } from '../../render/quality';
import type { Frame, Stage, StandIn } from '../../render/stage';
import { announceChange, INITIAL_GLOBE_UI, notify, updateGlobe, type GlobeUi, type Store } from '../../store';
import type { Keyboard } from '../../ui/keyboard';
import { DEFAULT_RADIUS_METERS, type Planet } from '../core';
import { addGlobeControls } from './camera/controls';
import { outOfPicture, type Eye } from './camera/eye';
import { aimCamera, rayThrough } from './camera/lens';
import { atHeight } from './camera/moves';
import { createGlobeScene } from './look/scene';
import { marksOf, type Mark } from './marks';
import { pickSurface, readingAt } from './pick';
import { createPool } from './tiles/pool';
import { createTileStream, type Growth } from './tiles/stream';
import { eyeOver, followRoom, viewOf } from './viewpoint';

const differ = (now: readonly unknown[], before: readonly unknown[] = []): boolean =>
  now.some((value, index) => value !== before[index]);

export function createGlobe(stage: Stage, store: Store, keyboard: Keyboard): StandIn {
  const { scene, show } = createGlobeScene(stage);
  const globe = (): GlobeUi => store.getState().ui.globe;
  let preset = PRESETS.low;
  let radiusMeters = DEFAULT_RADIUS_METERS;
  let isStale = true;
  let timer = 0;
  let drawn: { readonly eye: Eye; readonly dependsOn: readonly unknown[] } | undefined;
  let marked: { readonly marks: readonly Mark[]; readonly dependsOn: readonly unknown[] } | undefined;
  let pointer: { readonly event: PointerEvent; readFor?: unknown } | undefined;

  if (globe().camera === INITIAL_GLOBE_UI.camera) {
    const { latitudeDegrees, longitudeDegrees } = store.getState().level.world.cut ?? store.getState().ui.planet.site;
    updateGlobe(store, { camera: { ...globe().camera, latitudeDegrees, longitudeDegrees } });
  }

  function redraw(): void {
    clearTimeout(timer);
    [timer, isStale] = [0, true];
    announceChange(store);
  }
  const lens = followRoom(stage.size, redraw);
  stage.canvas.addEventListener('webglcontextrestored', redraw);

  /** From orbit, a planet that changes its size keeps its size on the screen. */
  function followRadius(planet: Planet): void {
    const { camera } = globe();
    const scale = planet.radiusMeters / radiusMeters;
    if (scale !== 1 && camera.heightMeters > 0.1 * radiusMeters)
      updateGlobe(store, { camera: atHeight(camera, camera.heightMeters * scale, planet) });
    radiusMeters = planet.radiusMeters;
  }

  const stream = createTileStream(createPool(navigator.hardwareConcurrency), {
    planet: () => (store.getState().ui.mode === 'planet' ? store.getState().level.world.planet : undefined),
    viewOf: (growth) => viewOf(growth, globe(), lens()),
    budget: () => preset.globe,
    onTiles(isNewPlanet) {
      if (isNewPlanet) withPlanet(followRadius);
      if (isNewPlanet || stream.isComplete()) redraw();
      else timer ||= window.setTimeout(redraw, preset.globe.redrawMs);
    },
    onFault,
  });

  function onFault(message: string): void {
    notify(store, 'error', `The globe cannot be built: ${message}`, { label: 'Try again', run: stream.retry });
  }

  /** A planet may have no finite height at just one place, which then stops the camera and nothing else. */
  function withPlanet(use: (planet: Planet) => void): void {
    try {
      const planet = stream.shown()?.planet;
      if (planet) use(planet);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (!store.getState().ui.notices.some(({ text }) => text.endsWith(error.message))) onFault(error.message);
    }
  }

  function pick(x: number, y: number): Vector3 | undefined {
    const growth = stream.shown();
    if (!growth || !drawn) return undefined;
    let eye = drawn.eye;
    // From the store rather than the last drawn frame, so that it is right however slowly frames come.
    withPlanet(() => (eye = eyeOver(growth, globe().camera)));
    return pickSurface(
      growth.cache.get,
      growth.planet.radiusMeters,
      eye.position,
      outOfPicture(eye, rayThrough(lens(), x, y)),
    );
  }

  const moveCamera = addGlobeControls(stage.canvas, store, keyboard, { lens, pick, withPlanet });
  stage.canvas.addEventListener('pointermove', (event) => (pointer = { event }));
  stage.canvas.addEventListener('pointerleave', () => (pointer = undefined));

  function readPointer(planet: Planet): void {
    if (pointer && pointer.readFor === drawn) return;
    if (pointer) pointer.readFor = drawn;
    const point = pointer && pick(pointer.event.clientX, pointer.event.clientY);
    updateGlobe(store, { pointer: point ? readingAt(planet, point) : null });
  }

  function report(): void {
    const planet = stream.shown()?.planet;
    const isCurrent = planet === store.getState().level.world.planet;
    const detail = !planet ? 'none' : !isCurrent ? 'old' : stream.isComplete() ? 'full' : 'coarse';
    updateGlobe(store, { detail });
  }

  // The workers start at once, without waiting for a frame.
  store.subscribe(
    ({ level, ui }) => ui.mode === 'planet' && level.world.planet,
    (planet) => {
      stream.update();
      if (planet && stream.shown() && planet !== stream.shown()?.planet) updateGlobe(store, { detail: 'old' });
      if (planet === stream.shown()?.planet) redraw();
      if (!planet) updateGlobe(store, { pointer: null, goal: null });
    },
  );

  function drawMarks({ level, ui }: Frame, growth: Growth, eye: Eye): void {
    const dependsOn = [ui.planet.site, level.world.cut, eye];
    if (!marked || differ(dependsOn, marked.dependsOn))
      marked = { marks: marksOf(ui.planet.site, level.world.cut, growth, eye, lens().focalPixels), dependsOn };
    for (const mark of marked.marks) mark(stage.sketch);
  }

  function sync(frame: Frame): boolean {
    const { camera, showsClouds } = frame.ui.globe;
    const dependsOn = [camera, showsClouds, (preset = frame.preset)];
    const hasChanged = isStale || differ(dependsOn, drawn?.dependsOn);
    if (hasChanged) stream.update();
    const growth = stream.shown();
    if (!growth) return false;
    withPlanet((planet) => {
      // Riding on a coarse mesh moves the eye, and with it what is in sight.
      if (hasChanged && eyeOver(growth, camera).altitudeMeters !== growth.eyeAltitudeMeters) stream.update();
      if (hasChanged || !drawn) drawn = { eye: eyeOver(growth, camera), dependsOn };
      aimCamera(stage.camera, drawn.eye, lens());
      drawMarks(frame, growth, drawn.eye);
      if (!hasChanged) return;
      show(planet, growth.choice.drawn, drawn.eye, frame);
      stream.markDrawn(growth.choice);
      isStale = false;
      report();
    });
    return hasChanged;
  }

  return {
    scene,
    sync,
    takeInput(seconds) {
      moveCamera(seconds);
      withPlanet(readPointer);
      updateGlobe(store, { tileMebibytes: Math.ceil(stream.bytes() / 2 ** 20) });
    },
  };
}
