// The switches for the markers of a Warcraft map.
import { toggle, within, type Param } from '../../common/params';
import { counted } from '../../common/text';
import { uiParam, type Level, type LevelContent, type State } from '../../store';
import { INITIAL_PLACEMENT_UI, type MarkerSwitches, type PlacementUi } from './state';

function markerSwitch(key: keyof MarkerSwitches, label: string, help: string): Param<State> {
  const param = toggle<MarkerSwitches>(`markers.${key}`, label, help, key);
  return { ...uiParam(INITIAL_PLACEMENT_UI, within<PlacementUi, 'markers'>('markers', param)), purposes: ['warcraft'] };
}

export const MARKER_PARAMS: Readonly<Record<keyof MarkerSwitches, Param<State>>> = {
  units: markerSwitch('units', 'Units', "The map's units, buildings and items, in their players' colours."),
  starts: markerSwitch('starts', 'Start locations', "Where each of the map's players begins."),
  doodads: markerSwitch('doodads', 'Doodads', "The map's houses, plants and other decoration."),
  destructables: markerSwitch(
    'destructables',
    'Destructables',
    "The map's bridges, gates and blockers. Hidden ones still lift flyers.",
  ),
  regions: markerSwitch('regions', 'Regions', "The rectangles that the map's triggers use."),
  bounds: markerSwitch('bounds', 'Playable bounds', 'The edge of the area in which the map is played.'),
  labels: markerSwitch('labels', 'Labels', 'Names the nearest markers. The one under the pointer is always named.'),
};

export const MARKER_PARAM_IDS = Object.values(MARKER_PARAMS).map(({ id }) => id);

export function markerContentOf({ placement: { map } }: Level): LevelContent {
  const counts = map && [
    counted(map.markers.length, 'unit or doodad', 'units and doodads'),
    counted(map.regions.length, 'region'),
  ];
  return { id: 'markers', label: "The map's markers", names: counts ?? [] };
}
