import { enterMode, exampleGround, frameLevel, levelOn, withThingsSet, type Example } from '../../store';
import { SCRIPT_MODE } from './mode';

export const PROVING_GROUND: Example = {
  id: 'script',
  label: 'Unit script: Proving ground',
  invitation: "Change a number in the walker's script.",
  level(registry) {
    const ground = exampleGround({ landform: 'hills', reliefMeters: 7, climate: 'desert' });
    return withThingsSet(registry, levelOn(registry, 'Proving ground', ground), { flyer: [] });
  },
  show(store) {
    frameLevel(store);
    enterMode(store, SCRIPT_MODE.id);
  },
};
