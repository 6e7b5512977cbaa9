import type { Stage, View } from '../../render/stage';
import type { Store } from '../../store';
import type { Keyboard } from '../../ui/keyboard';

export type PlanetViewMaker = (stage: Stage, store: Store, keyboard: Keyboard) => View;

export const PLANET_VIEWS: readonly PlanetViewMaker[] = [];
