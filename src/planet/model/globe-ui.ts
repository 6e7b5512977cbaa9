// The globe's part of `ui`, and its parameters.
import { wrapAngle } from '../../common/maths';
import { field, logScale, type NumberParam, type Param } from '../../common/params';

export const MIN_GLOBE_HEIGHT_METERS = 2;
export const MAX_GLOBE_HEIGHT_METERS = 1e9;

export interface GlobeCamera {
  readonly latitudeDegrees: number;
  readonly longitudeDegrees: number;
  /** Above the ground or the sea, so that no edit can bury it. */
  readonly heightMeters: number;
  readonly headingDegrees: number;
  readonly pitchDegrees: number;
}

/** The ground under the pointer. Positions are metres from the planet's centre. */
export interface GlobePointer {
  readonly latitudeDegrees: number;
  readonly longitudeDegrees: number;
  readonly altitudeMeters: number;
  readonly worldPosition: readonly number[];
  readonly surfacePos: readonly number[];
}

/** `orbit` ends over the site, and `up` over where the camera is. */
export type GlobeGoal = 'site' | 'level' | 'orbit' | 'up' | 'north';

export interface GlobeUi {
  readonly camera: GlobeCamera;
  /** Where the camera is flying. */
  readonly goal: GlobeGoal | null;
  /** Asks the globe to make the place in the middle of its picture the site. */
  readonly wantsSiteAtCentre: boolean;
  readonly showsClouds: boolean;
  readonly pointer: GlobePointer | null;
  /** How far the picture has caught up with the planet and the camera. */
  readonly detail: 'none' | 'old' | 'coarse' | 'full';
  readonly tileMebibytes: number;
}

export const INITIAL_GLOBE_UI: GlobeUi = {
  camera: { latitudeDegrees: 20, longitudeDegrees: 0, heightMeters: 11_400_000, headingDegrees: 0, pitchDegrees: -90 },
  goal: null,
  wantsSiteAtCentre: false,
  showsClouds: true,
  pointer: null,
  detail: 'none',
  tileMebibytes: 0,
};

type Description = Pick<NumberParam<GlobeUi>, 'label' | 'help' | 'unit' | 'min' | 'max' | 'decimals' | 'slider'>;

function cameraParam(name: string, key: keyof GlobeCamera, description: Description): Param<GlobeUi> {
  const wraps = key === 'longitudeDegrees' || key === 'headingDegrees';
  return {
    kind: 'number',
    id: `globe.${name}`,
    ...description,
    initial: INITIAL_GLOBE_UI.camera[key],
    read: ({ camera }) => camera[key],
    write(globe, asked) {
      const value = wraps && Math.abs(asked) > 180 ? wrapAngle(asked, 360) : asked;
      if (value === globe.camera[key]) return globe;
      const detail = globe.detail === 'full' ? 'coarse' : globe.detail;
      return { ...globe, camera: { ...globe.camera, [key]: value }, goal: null, detail };
    },
  };
}

const degrees = (limit: number, decimals: number): Omit<Description, 'label' | 'help'> => ({
  unit: '°',
  min: -limit,
  max: limit,
  decimals,
});

const CAMERA_PARAMS = [
  cameraParam('latitude', 'latitudeDegrees', { label: 'Latitude', help: 'Of the camera.', ...degrees(90, 4) }),
  cameraParam('longitude', 'longitudeDegrees', { label: 'Longitude', help: 'Of the camera.', ...degrees(360, 4) }),
  cameraParam('height', 'heightMeters', {
    label: 'Height',
    help: 'Of the camera, above the ground or the sea.',
    unit: 'm',
    min: MIN_GLOBE_HEIGHT_METERS,
    max: MAX_GLOBE_HEIGHT_METERS,
    decimals: 0,
    slider: () => logScale(MIN_GLOBE_HEIGHT_METERS, 3e7),
  }),
  cameraParam('heading', 'headingDegrees', { label: 'Heading', help: 'Clockwise from north.', ...degrees(360, 1) }),
  cameraParam('pitch', 'pitchDegrees', { label: 'Pitch', help: '−90 looks straight down.', ...degrees(90, 1) }),
];

export const GLOBE_CAMERA_IDS = CAMERA_PARAMS.map(({ id }) => id);

export const CLOUDS_PARAM: Param<GlobeUi> = {
  kind: 'switch',
  id: 'globe.clouds',
  label: 'Show clouds',
  help: 'Switch them off to see the ground under them.',
  initial: true,
  ...field<GlobeUi, 'showsClouds'>('showsClouds'),
};

export const GLOBE_PARAMS: readonly Param<GlobeUi>[] = [
  ...CAMERA_PARAMS,
  CLOUDS_PARAM,
  {
    kind: 'choice',
    id: 'globe.detail',
    label: 'Detail',
    help: 'How far the picture has caught up with the planet and the camera.',
    choices: { none: 'None yet', old: 'Before the last edit', coarse: 'Coarse', full: 'Full' },
    read: ({ detail }) => detail,
  },
  {
    kind: 'number',
    id: 'globe.memory',
    label: 'Memory',
    help: "What the globe's tiles hold.",
    unit: 'MiB',
    min: 0,
    max: Infinity,
    decimals: 0,
    slider: false,
    read: ({ tileMebibytes }) => tileMebibytes,
  },
];
