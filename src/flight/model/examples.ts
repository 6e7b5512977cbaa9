import { lookingAt } from '../../common/camera';
import { ovalRoute } from '../../common/route';
import { exampleGround, levelOn, updateUi, withThingsSet, type Example } from '../../store';
import { STOCK_FLYERS, STOCK_RULES, type Flight } from '../core';

const LAKESIDE_ROUTES = [
  ovalRoute({ x: -20, z: 78 }, 30, 27, 165),
  ovalRoute({ x: -20, z: 25 }, 50, 55, 40),
  ovalRoute({ x: -25, z: -30 }, 55, 110, 245),
];

/** The flyers of the opening level. */
export const STOCK_FLIGHT: Flight = {
  flyers: STOCK_FLYERS.map((flyer, index) => ({ ...flyer, route: LAKESIDE_ROUTES[index]! })),
  rules: STOCK_RULES,
};

export const MOUNTAIN_PASS: Example = {
  id: 'flight',
  label: 'Fly height: Mountain pass',
  invitation: 'Sculpt under the route, and the profile follows.',
  level(registry) {
    const terrain = exampleGround({ landform: 'mountains', seed: 5, reliefMeters: 48 });
    const level = withThingsSet(registry, levelOn(registry, 'Mountain pass', terrain), { unit: [] });
    const flyer = { ...STOCK_FLYERS[0], flyHeightUnits: 400, route: ovalRoute({ x: 0, z: 0 }, 85, 55, 200) };
    return { ...level, flight: { flyers: [flyer], rules: STOCK_RULES } };
  },
  show(store) {
    const camera = lookingAt({ x: 20, y: 150, z: 230 }, { x: 25, y: -25, z: 0 });
    updateUi(store, { showsProfile: true, clearView: true, camera });
  },
};
