import { linearScale, type Param } from '../../common/params';
import { layerStatistics } from './statistics';
import { DRY_METERS, MAX_HEIGHT_METERS, type Terrain } from './terrain';

/** Where a new sea stands: low enough to leave most of the land dry. */
function usualSeaMeters({ heightMeters }: Terrain): number {
  const { min, mean } = layerStatistics(heightMeters);
  return Math.round(50 * (min + mean)) / 100;
}

export const TERRAIN_PARAMS: readonly Param<Terrain>[] = [
  {
    kind: 'switch',
    id: 'sea.on',
    initial: true,
    label: 'Sea',
    help: 'Water under the whole level, besides any lakes and rivers.',
    read: ({ seaMeters }) => seaMeters !== DRY_METERS,
    write: (terrain, isOn) =>
      isOn === (terrain.seaMeters !== DRY_METERS)
        ? terrain
        : { ...terrain, seaMeters: isOn ? usualSeaMeters(terrain) : DRY_METERS },
  },
  {
    kind: 'number',
    id: 'sea.level',
    initial: 0,
    label: 'Sea level',
    help: 'Setting it floods the level up to here.',
    unit: 'm',
    min: -MAX_HEIGHT_METERS,
    max: MAX_HEIGHT_METERS,
    decimals: 2,
    slider: ({ shading }) => linearScale(shading.valleyMeters, (shading.valleyMeters + shading.summitMeters) / 2),
    read: ({ seaMeters, shading }) => (seaMeters === DRY_METERS ? shading.valleyMeters : seaMeters),
    write: (terrain, seaMeters) => (seaMeters === terrain.seaMeters ? terrain : { ...terrain, seaMeters }),
  },
];
