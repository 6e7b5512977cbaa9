import { STOCK_ATMOSPHERE } from '../../atmosphere/core';
import type { CameraPose } from '../../common/camera';
import { ovalRoute } from '../../common/route';
import { STOCK_FLYERS, STOCK_RULES } from '../../flight/core';
import { STOCK_CONTROLS } from '../../mounts/core';
import { NOTHING_PLACED } from '../../placement/core';
import type { Terrain } from '../../terrain/core';
import type { Level } from '../level';
import { exampleProps, exampleTerrain } from './landscape';
import { STOCK_TABLES, STOCK_UNIT } from './stock';
import { STOCK_WORLD } from './stock-planet';

export const OPENING_CAMERA: CameraPose = { x: -26, y: 21, z: 164, yawDegrees: 9, pitchDegrees: -6.5 };

const FLYER_ROUTES = [
  ovalRoute({ x: -20, z: 78 }, 30, 27, 165),
  ovalRoute({ x: -20, z: 25 }, 50, 55, 40),
  ovalRoute({ x: -25, z: -30 }, 55, 110, 245),
];

/** The stock units and settings, where the example level has them. */
export function stockLevel(terrain: Terrain): Level {
  const walkerRoute = ovalRoute({ x: -13, z: 102 }, 9, 9, 110);
  return {
    name: 'Lakeside',
    terrain,
    placement: NOTHING_PLACED,
    flight: {
      flyers: STOCK_FLYERS.map((flyer, index) => ({ ...flyer, route: FLYER_ROUTES[index]! })),
      rules: STOCK_RULES,
    },
    cob: { units: [{ ...STOCK_UNIT, route: walkerRoute }] },
    atmosphere: STOCK_ATMOSPHERE,
    mounts: {
      tables: STOCK_TABLES,
      start: { x: -27, z: 122, headingDegrees: 60 },
      controls: STOCK_CONTROLS,
      otherStarts: [],
      dummies: [],
      recording: null,
    },
    world: STOCK_WORLD,
  };
}

export function exampleLevel(): Level {
  const terrain = exampleTerrain();
  return { ...stockLevel(terrain), placement: { props: exampleProps(terrain), boxes: [] } };
}
