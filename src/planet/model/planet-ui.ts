// The planet's part of `ui`, and its parameters.
import { field, logScale, within, type Param } from '../../common/params';
import { SITE_METERS_RANGE, SITE_VERTICES, USUAL_MAP_COLUMNS, type Site } from '../core';

const MAP_COLUMNS = [512, 1024, USUAL_MAP_COLUMNS, 4096, 8192];

export type PlanetDrawer = 'graph' | 'section';

export interface PlanetUi {
  /** Where the next level would be cut. */
  readonly site: Site;
  /** What is open in the drawer. */
  readonly drawer: PlanetDrawer | null;
  /** What a command has asked of the graph editor, which clears it once it is loaded and on the screen. */
  readonly graphRequest: 'addNode' | 'fit' | null;
  /** The node in the panel. It may have been undone since. */
  readonly nodeId: string | null;
  /** The curve's point or the gradient's stop in the panel. It may be past the last. */
  readonly pointIndex: number;
  /** Whether that point was chosen after its node, so that Delete is meant for it. */
  readonly isPointChosen: boolean;
  readonly mapColumns: number;
  /** Whether a level is being cut from the planet now. */
  readonly isCutting: boolean;
}

const INITIAL_SITE: Site = { latitudeDegrees: 15.0023, longitudeDegrees: 161.0349, sizeMeters: 1024, vertices: 513 };
export const INITIAL_PLANET_UI: PlanetUi = {
  site: INITIAL_SITE,
  drawer: null,
  graphRequest: null,
  nodeId: null,
  pointIndex: 0,
  isPointChosen: false,
  mapColumns: USUAL_MAP_COLUMNS,
  isCutting: false,
};

function angle(key: 'latitudeDegrees' | 'longitudeDegrees', label: string, help: string, max: number): Param<Site> {
  const figures = { unit: '°', min: -max, max, decimals: 5, initial: INITIAL_SITE[key] };
  return {
    kind: 'number',
    id: `planet.${label.toLowerCase()}`,
    label,
    help,
    ...figures,
    ...field<Site, typeof key>(key),
  };
}

const SITE_PARAMS: readonly Param<Site>[] = [
  angle('latitudeDegrees', 'Latitude', 'The middle of the level. North is positive.', 90),
  angle('longitudeDegrees', 'Longitude', 'The middle of the level. East is positive.', 180),
  {
    kind: 'number',
    id: 'planet.size',
    label: 'Size',
    help: 'The side of the level.',
    unit: 'm',
    ...SITE_METERS_RANGE,
    decimals: 0,
    initial: INITIAL_SITE.sizeMeters,
    slider: () => logScale(128, 131_072),
    ...field<Site, 'sizeMeters'>('sizeMeters'),
  },
  {
    kind: 'choice',
    id: 'planet.resolution',
    label: 'Resolution',
    help: 'Vertices along each side. Cells of about 2 m suit riding.',
    choices: Object.fromEntries(SITE_VERTICES.map((count) => [count, `${count} × ${count}`])),
    initial: String(INITIAL_SITE.vertices),
    read: (site) => String(site.vertices),
    write: (site, count) => field<Site, 'vertices'>('vertices').write(site, Number(count)),
  },
];

export const PLANET_UI_PARAMS: readonly Param<PlanetUi>[] = [
  ...SITE_PARAMS.map((param) => within<PlanetUi, 'site'>('site', param)),
  {
    kind: 'choice',
    id: 'planet.mapSize',
    label: 'Map size',
    help: 'The pixels of the exported heightmap and colour map.',
    choices: Object.fromEntries(MAP_COLUMNS.map((columns) => [columns, `${columns} × ${columns / 2}`])),
    initial: String(USUAL_MAP_COLUMNS),
    read: (ui) => String(ui.mapColumns),
    write: (ui, columns) => field<PlanetUi, 'mapColumns'>('mapColumns').write(ui, Number(columns)),
  },
];
