import type { Store } from '../../store';
import type { PanelActions } from '../../ui/panel';

export const PLANET_PANELS: readonly ((store: Store, actions: PanelActions) => void)[] = [];
