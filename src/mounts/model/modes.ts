import { ChessKnight } from 'lucide';
import { blendOf, type Mode, type State } from '../../store';
import { boomOf, chaseCamera, sphereOfRider } from '../core';
import { isOnFoot, RIDE_MODE_ID } from './state';

function isUnderWay(state: State): boolean {
  const { motion, rider } = state.sim.mounts.ride;
  return isOnFoot(state) ? rider.metersPerSecond > 0 : motion.speedCmPerSecond !== 0;
}

export const RIDE_MODE: Mode = {
  id: RIDE_MODE_ID,
  label: 'Ride',
  help: 'Ride the horse from where it stands',
  keywords: 'play playtest test mount',
  icon: ChessKnight,
  order: 4,
  kind: 'play',
  camera: {
    follows: 'the horse while riding',
    poseOf: (state) => chaseCamera(state.level.terrain, boomOf(state.sim.mounts, blendOf(state))),
  },
  keepsInSight: (state) =>
    sphereOfRider(boomOf(state.sim.mounts, blendOf(state)), state.level.mounts.tables, isOnFoot(state)),
  subject: ({ sim }) => sim.mounts.pose,
  isMoving: (before, state) => !state.ui.isPaused && (isUnderWay(state) || state.ui.ride.look !== before.ui.ride.look),
};
