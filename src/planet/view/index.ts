// The globe, which loads when it is first to be seen.
import { Color, Scene } from 'three';
import type { ModeScene } from '../../render/stage';
import { watch } from '../../store';
import { byId } from '../../ui/dom';
import type { PageContext, PageParts } from '../../ui/page';
import { isOnPlanet, PLANET_MODE_ID } from '../model';
import type { Globe } from './globe';

const SPACE_COLOUR = 0x090b11;

export function createPlanetViews(context: PageContext): PageParts {
  const { store, stage, loader } = context;
  let globe: Globe | undefined;

  watch(store, isOnPlanet, (isShown) => {
    byId('labels').hidden = isShown;
    stage.canvas.ariaLabel = isShown ? 'The planet, in 3D' : 'The level, in 3D';
  });
  loader.onFirstUse('The globe', isOnPlanet, async () => {
    const { createGlobe } = await import('./globe');
    globe = createGlobe(context);
  });

  const emptySpace = new Scene();
  emptySpace.background = new Color(SPACE_COLOUR);
  const modeScene: ModeScene = {
    get scene() {
      return globe?.scene ?? emptySpace;
    },
    sync: (frame) => globe?.sync(frame) ?? false,
  };
  return {
    scenes: { [PLANET_MODE_ID]: modeScene },
    takeInput(elapsedSeconds) {
      if (isOnPlanet(store.getState())) globe?.takeInput(elapsedSeconds);
    },
  };
}
