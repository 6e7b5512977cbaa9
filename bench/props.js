// Levels full of props, and what it costs the view to follow one that moves.
import { PerspectiveCamera, Scene, Vector2, Vector3 } from 'three';
import { MECHANICS } from '../src/mechanics';
import { KIT_KINDS, PROP_KINDS } from '../src/placement/core';
import { createPropsView } from '../src/placement/view/props';
import { PRESETS } from '../src/render/quality';
import { createRegistry, createSandtableStore, openingLevel, writeLevelFile } from '../src/store';
import { race, spread } from './common.js';

const KINDS = [...PROP_KINDS, ...KIT_KINDS];

function levelWith(registry, count) {
  const level = openingLevel(registry);
  const props = Array.from({ length: count }, (_, index) => {
    const [east, south] = spread(index);
    return { kind: KINDS[index % KINDS.length], x: 250 * east, z: 250 * south, headingDegrees: index % 360, scale: 1 };
  });
  return { ...level, placement: { ...level.placement, props } };
}

export function levelFileWithProps(count) {
  const registry = createRegistry(MECHANICS);
  return writeLevelFile(registry, levelWith(registry, count));
}

/** Milliseconds for the new list and the view's update, without drawing. */
export function moveOneProp() {
  const registry = createRegistry(MECHANICS);
  const store = createSandtableStore(registry, levelWith(registry, 100_000));
  const camera = new PerspectiveCamera(45, 1280 / 720, 1, 2000);
  camera.position.set(0, 200, 400);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  const daylight = { sunDirection: new Vector3(0, 1, 0) };
  const stage = { scene: new Scene(), camera, size: new Vector2(1280, 720), daylight, terrainUniforms: {} };
  const { view } = createPropsView(store, stage);
  const state = store.getState();
  const { placement } = state.level;
  function move(round) {
    const props = placement.props.with(54_321, { ...placement.props[54_321], x: round });
    const level = { ...state.level, placement: { ...placement, props } };
    view({ ...state, level, quality: 'high', preset: PRESETS.high });
  }
  return race({ move }, 101, 10).move;
}
