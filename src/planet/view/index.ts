import { Color, Scene } from 'three';
import type { Stage, View } from '../../render/stage';
import { watch, type State, type Store } from '../../store';
import { byId } from '../../ui/dom';
import type { Keyboard } from '../../ui/keyboard';
import { onFirstUse } from '../../ui/on-first-use';

const isOnGlobe = ({ ui }: State): boolean => ui.mode === 'planet';

/** The globe, and the clouds over a level that was cut from it. Each loads when it is first to be seen. */
export function createPlanetView(stage: Stage, store: Store, keyboard: Keyboard): View {
  let showClouds: View | undefined;
  stage.standIn = { scene: Object.assign(new Scene(), { background: new Color(0x090b11) }), sync: () => false };
  watch(store, isOnGlobe, (isShown) => {
    byId('labels').hidden = isShown;
    stage.canvas.ariaLabel = isShown ? 'The planet, in 3D' : 'The level, in 3D';
  });
  onFirstUse(
    store,
    'The globe',
    isOnGlobe,
    async () => (stage.standIn = (await import('./globe')).createGlobe(stage, store, keyboard)),
  );
  onFirstUse(
    store,
    'The clouds',
    ({ level }) => level.world.cut !== null,
    async () => (showClouds = (await import('./over-level/clouds')).createLevelClouds(stage, store)),
  );
  return (frame) => showClouds?.(frame);
}
