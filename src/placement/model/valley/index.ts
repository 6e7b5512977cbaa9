// The example of a finished level, which the guide's main task builds by hand.
import { lookingAt } from '../../../common/camera';
import { levelOn, updateUi, withThingsSet, type Example, type Level, type Registry } from '../../../store';
import { valleyGround } from './ground';
import { withWaterAndRoads } from './paths';
import { valleyProps } from './props';

const RIDE_START = { x: 134, z: 64.5, headingDegrees: 298 };

function valley(registry: Registry): Level {
  const terrain = withWaterAndRoads(valleyGround());
  const bare = withThingsSet(registry, levelOn(registry, 'Valley', terrain), {
    unit: [],
    flyer: [],
    start: [RIDE_START],
  });
  return { ...bare, placement: { ...bare.placement, props: valleyProps(terrain) } };
}

export const VALLEY: Example = {
  id: 'valley',
  label: 'A whole level: Valley',
  invitation: 'Click the road, and press Test ride.',
  level: valley,
  show(store) {
    updateUi(store, { clearView: true, camera: lookingAt({ x: 120, y: 62, z: 215 }, { x: 30, y: 26, z: -20 }) });
  },
};
