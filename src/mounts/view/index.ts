import type { Stage, View } from '../../render/stage';
import { footingAt, legsAt } from '../core';
import { createAnimal, createRider } from './figures';

export { addRideControls } from './ride-controls';

export function createHorseView(stage: Stage): View {
  const [horse, rider] = [createAnimal(stage, 'horse'), createRider(stage)];
  return ({ level: { terrain }, sim: { mount }, blend, seconds }) => {
    const legs = mount.legs ?? legsAt('horse', mount.pose, (place) => footingAt(terrain, place));
    horse.show(legs, blend, seconds, { saddle: 'Plain', hideMane: false, hideTail: false, attackShare: null });
    const ground = { ...mount.pose, y: 0, metersPerSecond: 0, walkedMeters: 0 };
    rider.show(horse, { clip: 'Ride_Sway', share: 0, ground, weapon: null }, seconds);
  };
}
