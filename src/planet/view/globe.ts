// Planet mode's picture: joins the tile stream, the scene, the camera and the pointer.
import type { Vector3 } from 'three';
import { InputError } from '../../common/errors';
import { haveSameItems } from '../../common/memo';
import type { Frame, ModeScene } from '../../render/stage';
import { dismissNotice, dismissOnChange, notify, qualityInEffect, requestRedraw, watch, type Stop } from '../../store';
import type { PageContext } from '../../ui/page';
import { DEFAULT_RADIUS_METERS, type Planet } from '../core';
import { INITIAL_GLOBE_UI, isOnPlanet, planetOf, siteOf, updateGlobe, type GlobeUi } from '../model';
import { addGlobeControls } from './camera/controls';
import { outOfPicture, type Eye } from './camera/eye';
import { aimCamera, rayThrough } from './camera/lens';
import { atHeight } from './camera/moves';
import { createGlobeScene } from './look/scene';
import { marksOf, type Mark } from './marks';
import { pickSurface, readingAt } from './pick';
import { GLOBE_PRESETS } from './quality';
import { createTileBuilder } from './tiles/builder';
import { createTileStream, type PlanetTiles } from './tiles/stream';
import { eyeOver, followLens, viewOf } from './viewpoint';

export interface Globe extends ModeScene {
  /** Moves the camera, and reads the ground under the pointer. */
  takeInput(elapsedSeconds: number): void;
}

export function createGlobe(context: PageContext): Globe {
  const { stage, store, workers, deviceQuality } = context;
  const { scene, show } = createGlobeScene(stage);
  const globe = (): GlobeUi => store.getState().ui.globe;
  let preset = GLOBE_PRESETS[qualityInEffect(store.getState().ui, deviceQuality)];
  let radiusMeters = DEFAULT_RADIUS_METERS;
  let isStale = true;
  let timer = 0;
  let drawn: { readonly eye: Eye; readonly dependsOn: readonly unknown[] } | undefined;
  let marked: { readonly marks: readonly Mark[]; readonly dependsOn: readonly unknown[] } | undefined;
  let pointer: { readonly event: PointerEvent; readFor?: unknown } | undefined;

  if (globe().camera === INITIAL_GLOBE_UI.camera) {
    const { latitudeDegrees, longitudeDegrees } = store.getState().level.planet.cut ?? siteOf(store.getState());
    updateGlobe(store, { camera: { ...globe().camera, latitudeDegrees, longitudeDegrees } });
  }

  function redraw(): void {
    clearTimeout(timer);
    timer = 0;
    isStale = true;
    requestRedraw(store);
  }
  const lens = followLens(stage.size, redraw);
  stage.canvas.addEventListener('webglcontextrestored', redraw);

  /** From orbit, a planet that changes its size keeps its size on the screen. */
  function followRadius(planet: Planet): void {
    const { camera } = globe();
    const scale = planet.radiusMeters / radiusMeters;
    if (scale !== 1 && camera.heightMeters > 0.1 * radiusMeters)
      updateGlobe(store, { camera: atHeight(camera, camera.heightMeters * scale, planet) });
    radiusMeters = planet.radiusMeters;
  }

  let faultNoticeId = 0;
  const stream = createTileStream(createTileBuilder(workers), {
    planet: () => (isOnPlanet(store.getState()) ? planetOf(store.getState()) : undefined),
    viewOf: (planetTiles) => viewOf(planetTiles, globe(), lens()),
    budget: () => preset,
    onTiles(isNewPlanet) {
      if (isNewPlanet) {
        dismissNotice(store, faultNoticeId);
        withPlanet(followRadius);
      }
      if (isNewPlanet || stream.isComplete()) redraw();
      else if (!timer) timer = window.setTimeout(redraw, preset.redrawMs);
    },
    onFault,
  });

  function onFault(message: string): void {
    const retry = { label: 'Try again', run: stream.retry };
    faultNoticeId = notify(store, 'error', `The globe cannot be built: ${message}`, retry);
    dismissOnChange(store, faultNoticeId, planetOf);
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
    const planetTiles = stream.shown();
    if (!planetTiles || !drawn) return undefined;
    let eye = drawn.eye;
    // From the store rather than the last drawn frame, so that it is right however slowly frames come.
    withPlanet(() => {
      eye = eyeOver(planetTiles, globe().camera);
    });
    return pickSurface(
      planetTiles.cache.get,
      planetTiles.planet.radiusMeters,
      eye.position,
      outOfPicture(eye, rayThrough(lens(), x, y)),
    );
  }

  const moveCamera = addGlobeControls(context, { lens, pick, withPlanet });
  stage.canvas.addEventListener('pointermove', (event) => {
    pointer = { event };
  });
  stage.canvas.addEventListener('pointerleave', () => {
    pointer = undefined;
  });

  function readPointer(planet: Planet): void {
    if (pointer && pointer.readFor === drawn) return;
    if (pointer) pointer.readFor = drawn;
    const point = pointer && pick(pointer.event.clientX, pointer.event.clientY);
    updateGlobe(store, { pointer: point ? readingAt(planet, point) : null });
  }

  function reportDetail(): void {
    const planet = stream.shown()?.planet;
    const isCurrent = planet === planetOf(store.getState());
    const detail = !planet ? 'none' : !isCurrent ? 'old' : stream.isComplete() ? 'full' : 'coarse';
    updateGlobe(store, { detail });
  }

  // Starting the workers anew would more than double the time until an edit shows.
  let releaseWorkers: Stop | undefined;
  watch(store, isOnPlanet, (isShown) => {
    releaseWorkers?.();
    releaseWorkers = isShown ? workers.keepIdleWorkers() : undefined;
  });

  // The workers start at once, without waiting for a frame.
  store.subscribe(
    (state) => isOnPlanet(state) && planetOf(state),
    (planet) => {
      stream.update();
      if (planet && stream.shown() && planet !== stream.shown()?.planet) updateGlobe(store, { detail: 'old' });
      if (planet === stream.shown()?.planet) redraw();
      if (!planet) updateGlobe(store, { pointer: null, goal: null });
    },
  );

  function drawMarks({ level, ui }: Frame, planetTiles: PlanetTiles, eye: Eye): void {
    const dependsOn = [ui.planet.site, level.planet.cut, eye];
    if (!marked || !haveSameItems(dependsOn, marked.dependsOn))
      marked = { marks: marksOf(ui.planet.site, level.planet.cut, planetTiles, eye, lens().focalPixels), dependsOn };
    for (const mark of marked.marks) mark(stage.sketch);
  }

  function sync(frame: Frame): boolean {
    const { camera, showsClouds } = frame.ui.globe;
    preset = GLOBE_PRESETS[frame.quality];
    const dependsOn = [camera, showsClouds, preset];
    const hasChanged = isStale || !drawn || !haveSameItems(dependsOn, drawn.dependsOn);
    if (hasChanged) stream.update();
    const planetTiles = stream.shown();
    if (!planetTiles) return false;
    withPlanet((planet) => {
      // Riding on a coarse mesh moves the eye, and with it what is in sight.
      if (hasChanged && eyeOver(planetTiles, camera).altitudeMeters !== planetTiles.eyeAltitudeMeters) stream.update();
      if (hasChanged || !drawn) drawn = { eye: eyeOver(planetTiles, camera), dependsOn };
      aimCamera(stage.camera, drawn.eye, lens());
      drawMarks(frame, planetTiles, drawn.eye);
      if (!hasChanged) return;
      show(planet, planetTiles.selection.drawn, drawn.eye, frame);
      stream.markDrawn(planetTiles);
      isStale = stream.shown() !== planetTiles;
      reportDetail();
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
