import { defineJob } from '../../store';
import { rigOf, TEAM_COLOURS, writeAnimatedGlb, type Pose, type ScriptedUnit, type UnitType } from '../core';
import { skinOf } from './skin';

export const READ_SKIN = defineJob({ id: 'cob.skin', run: (_, type: UnitType) => skinOf(type) });

export const WRITE_ANIMATION = defineJob({
  id: 'cob.animation',
  run: async (_, { type, team }: ScriptedUnit, poses: readonly Pose[]) =>
    writeAnimatedGlb({
      name: type.name,
      model: rigOf(type).model,
      skin: await skinOf(type),
      teamColour: TEAM_COLOURS[team],
      poses,
    }),
});
