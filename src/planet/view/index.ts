import { Color, Scene } from 'three';
import type { Stage, View } from '../../render/stage';
import { announceChange, watch, type Store } from '../../store';
import { byId } from '../../ui/dom';
import type { Keyboard } from '../../ui/keyboard';
import { reportFailure } from '../../ui/notices';

/** Loads the globe when Planet mode is first entered. */
function createGlobeView(stage: Stage, store: Store, keyboard: Keyboard): View {
  const space = { scene: Object.assign(new Scene(), { background: new Color(0x090b11) }), sync: () => false };
  let loading: Promise<void> | undefined;
  stage.standIn = space;

  async function load(): Promise<void> {
    stage.standIn = (await import('./globe')).createGlobe(stage, store, keyboard);
    announceChange(store);
  }

  watch(
    store,
    ({ ui }) => ui.mode === 'planet',
    (isShown) => {
      byId('labels').hidden = isShown;
      stage.canvas.ariaLabel = isShown ? 'The planet, in 3D' : 'The level, in 3D';
      if (isShown && !loading) reportFailure(store, (loading = load()));
    },
  );
  return () => undefined;
}

/** Loads the clouds when a level that was cut from the planet is first drawn. */
function createCloudsView(stage: Stage, store: Store): View {
  let [view, loading]: [View?, Promise<void>?] = [];
  async function load(): Promise<void> {
    view = (await import('./over-level/clouds')).createLevelClouds(stage, store);
    announceChange(store);
  }
  return (frame) => {
    if (frame.level.world.cut && !loading) reportFailure(store, (loading = load()));
    view?.(frame);
  };
}

export const PLANET_VIEWS = [createGlobeView, createCloudsView];
