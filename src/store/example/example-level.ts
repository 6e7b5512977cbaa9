import { DAYLIGHT } from '../../atmosphere/core';
import type { CameraPose } from '../../common/camera';
import { ovalRoute } from '../../common/route';
import { STOCK_FLYERS } from '../../flight/core';
import type { Level } from '../level';
import { exampleProps, exampleTerrain } from './landscape';
import { STOCK_TABLES, WALKER, WALKER_ELMOS_PER_SECOND } from './stock';

export const OPENING_CAMERA: CameraPose = { x: -26, y: 25, z: 160, yawDegrees: 10, pitchDegrees: -10 };

const FLYER_ROUTES = [
  ovalRoute({ x: -15, z: 72 }, 42, 30, 215),
  ovalRoute({ x: -5, z: 35 }, 70, 55, 95),
  ovalRoute({ x: -30, z: -35 }, 60, 95, 250),
];

export function exampleLevel(): Level {
  const terrain = exampleTerrain();
  const walkerRoute = ovalRoute({ x: -12, z: 105 }, 10, 9, 95);
  return {
    name: 'Lakeside',
    terrain,
    placement: { props: exampleProps(terrain) },
    flight: { flyers: STOCK_FLYERS.map((flyer, index) => ({ ...flyer, route: FLYER_ROUTES[index]! })) },
    cob: { units: [{ type: WALKER, route: walkerRoute, elmosPerSecond: WALKER_ELMOS_PER_SECOND }] },
    atmosphere: DAYLIGHT,
    mounts: { tables: STOCK_TABLES, start: { x: -27, z: 122, headingDegrees: 310 } },
  };
}
