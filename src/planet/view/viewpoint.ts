// From the store's camera to what the quadtree needs to know.
import type { Vector2 } from 'three';
import { byId } from '../../ui/dom';
import { keyOf, type GlobeView } from '../core';
import { MIN_GLOBE_HEIGHT_METERS, type GlobeCamera, type GlobeUi } from '../model';
import { eyeAt, eyeOf, outOfPicture, surfaceAltitudeAt, tripleOf, type Eye } from './camera/eye';
import { lensFor, sidesOf, type Lens } from './camera/lens';
import { builtAltitudeAt } from './pick';
import type { PlanetTiles } from './tiles/stream';

/** Gives the lens for the room that the bars, the panels and the drawer leave now. */
export function followLens(size: Vector2, onChange: () => void): () => Lens {
  const toolbar = byId('toolbar');
  const panels = byId('panels');
  const drawer = byId('drawer');
  const measure = (): Lens =>
    lensFor(size, {
      top: toolbar.getBoundingClientRect().bottom,
      right: Math.max(panels.getBoundingClientRect().left, size.x / 2),
      bottom: Math.max(drawer.getBoundingClientRect().top, size.y / 4),
    });
  let lens = measure();
  const observer = new ResizeObserver(() => {
    lens = measure();
    onChange();
  });
  for (const part of [byId('view'), drawer]) observer.observe(part);
  return () => lens;
}

/** Until the tiles under the camera are fine, their mesh may pass over it, and it rides on that. */
export function eyeOver({ planet, selection }: PlanetTiles, camera: GlobeCamera): Eye {
  const eye = eyeOf(camera, planet);
  const drawn = new Map(selection.drawn.map(({ tile }) => [keyOf(tile.address), tile]));
  const leastMeters = (builtAltitudeAt((key) => drawn.get(key), eye.up) ?? -Infinity) + MIN_GLOBE_HEIGHT_METERS / 2;
  return eye.altitudeMeters < leastMeters ? eyeAt(camera, planet.radiusMeters, leastMeters) : eye;
}

export function viewOf(planetTiles: PlanetTiles, { camera, showsClouds }: GlobeUi, lens: Lens): GlobeView {
  const { planet } = planetTiles;
  const eye = eyeOver(planetTiles, camera);
  return {
    radiusMeters: planet.radiusMeters,
    up: tripleOf(eye.up),
    altitudeMeters: eye.altitudeMeters,
    heightMeters: eye.altitudeMeters - surfaceAltitudeAt(planet, camera),
    planes: sidesOf(lens).map((normal) => tripleOf(outOfPicture(eye, normal))),
    focalPixels: lens.focalPixels,
    cloudAltitudesMeters: showsClouds ? planet.clouds.map(({ altitudeMeters }) => altitudeMeters) : [],
  };
}
