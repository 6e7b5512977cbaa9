import { linearScale, type Param } from '../../common/params';
import { withSea } from './stack/compose';
import { layerStatistics } from './statistics';
import { DRY_METERS, MAX_HEIGHT_METERS, type Terrain } from './terrain';

/** Where a new sea stands: low enough to leave most of the land dry. */
function usualSeaMeters({ heightMeters }: Terrain): number {
  const { min, mean } = layerStatistics(heightMeters);
  return Math.round(50 * (min + mean)) / 100;
}

const hasSea = ({ seaMeters }: Terrain): boolean => seaMeters !== DRY_METERS;
const seaLevelOf = (terrain: Terrain): number => (hasSea(terrain) ? terrain.seaMeters : terrain.shading.valleyMeters);

// Ground from a file has that file's water, which our defaults must not replace. So its sea shows no reset.
export const TERRAIN_PARAMS: readonly Param<Terrain>[] = [
  {
    kind: 'switch',
    id: 'sea.on',
    initial: true,
    initialIn: (terrain) => (terrain.origin ? hasSea(terrain) : undefined),
    label: 'Sea',
    help: 'Water under the whole level, besides any lakes and rivers.',
    read: hasSea,
    write: (terrain, isOn) =>
      isOn === hasSea(terrain) ? terrain : withSea(terrain, isOn ? usualSeaMeters(terrain) : DRY_METERS),
  },
  {
    kind: 'number',
    id: 'sea.level',
    initial: 0,
    initialIn: (terrain) => (terrain.origin ? seaLevelOf(terrain) : undefined),
    label: 'Sea level',
    help: 'Setting it floods the level up to here.',
    unit: 'm',
    min: -MAX_HEIGHT_METERS,
    max: MAX_HEIGHT_METERS,
    decimals: 2,
    slider: ({ shading }) => linearScale(shading.valleyMeters, (shading.valleyMeters + shading.summitMeters) / 2),
    read: seaLevelOf,
    write: withSea,
  },
];
