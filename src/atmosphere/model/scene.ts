// glTF has no fog, so an exported scene has a node that only holds its numbers. They are the level's own, not a script's.
import type { SceneSource } from '../../store';
import { fogLineOf, metersTo } from '../core';

export const FOG_SCENE: SceneSource = {
  contents: () => ["the fog's numbers"],
  describe({ atmosphere }) {
    const { red, green, blue, start, end, fovDegrees } = atmosphere;
    const extras = {
      kind: 'fog',
      colour: [red, green, blue],
      start,
      end,
      startMeters: metersTo(atmosphere, 'start'),
      halfMeters: metersTo(atmosphere, 'half'),
      endMeters: metersTo(atmosphere, 'end'),
      farMeters: metersTo(atmosphere, 'far'),
      ...fogLineOf(atmosphere),
      fovDegrees,
    };
    return { nodes: [{ name: 'Fog', extras }] };
  },
};
