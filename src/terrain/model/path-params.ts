// The parameters of the selected path and of its chosen point.
import { InputError } from '../../common/errors';
import { linearScale, logScale, type NumberParam, type Param, type SliderScale } from '../../common/params';
import type { State } from '../../store';
import {
  cliffAt,
  editedPaths,
  MAX_HEIGHT_METERS,
  PATH_WIDTH_RANGE,
  raisePoint,
  sampleAt,
  setFence,
  setLoop,
  setPointWidth,
  setWidth,
  widestOf,
  withPaths,
  type FenceSides,
  type PathEdit,
} from '../core';
import { selectedPathIn, selectedPointIn, type SelectedPoint } from './path-edits';

function withEdit(state: State, id: string, edit: PathEdit): State {
  const { level, ui } = state;
  const path = selectedPathIn(state);
  if (!path) throw new InputError(`${id} needs a path. Click a road, a ramp or a river in Sculpt mode.`);
  const terrain = withPaths(level.terrain, editedPaths(level.terrain, path.id, ui.symmetry, edit));
  return terrain === level.terrain ? state : { ...state, level: { ...level, terrain } };
}

function pointIn(state: State, id: string): SelectedPoint {
  const point = selectedPointIn(state);
  if (!point) throw new InputError(`${id} needs a point. Click one on the selected path.`);
  return point;
}

type MetersSpec = Pick<NumberParam<State>, 'id' | 'label' | 'help' | 'min' | 'max' | 'slider' | 'read'>;

function metersParam(spec: MetersSpec, editTo: (meters: number, state: State) => PathEdit): Param<State> {
  return {
    kind: 'number',
    unit: 'm',
    decimals: 2,
    // A path has no default size, so it never shows a reset.
    initialIn: spec.read,
    write: (state, meters) => withEdit(state, spec.id, editTo(meters, state)),
    ...spec,
  };
}

const widthSlider = ({ level }: State): SliderScale =>
  logScale(level.terrain.cellMeters / 2, 50 * level.terrain.cellMeters);

/** Where the path really runs, which for a river may be below its point. */
function pointHeightIn(state: State): number {
  const path = selectedPathIn(state);
  const point = selectedPointIn(state);
  return path && point ? sampleAt(path, 'along', point.index).y + cliffAt(state.level.terrain, point) : 0;
}

export const PATH_PARAMS: readonly Param<State>[] = [
  metersParam(
    {
      id: 'path.width',
      label: 'Path width',
      help: 'At its widest point. The other points keep their proportion to that.',
      ...PATH_WIDTH_RANGE,
      slider: widthSlider,
      read(state) {
        const path = selectedPathIn(state);
        return path ? widestOf(path) : state.ui.toolbox.road.width;
      },
    },
    setWidth,
  ),
  metersParam(
    {
      id: 'path.shoulder',
      label: 'Path shoulder',
      help: 'How far past its edge it blends into the ground.',
      min: 0,
      max: 1e6,
      slider: ({ level }) => linearScale(0, 25 * level.terrain.cellMeters),
      read: (state) => selectedPathIn(state)?.shoulderMeters ?? 0,
    },
    (shoulderMeters) => (path) => ({ ...path, shoulderMeters }),
  ),
  metersParam(
    {
      id: 'path.depth',
      label: 'Path depth',
      help: 'From its banks to its bed.',
      min: 0.01,
      max: 1e6,
      slider: () => logScale(0.2, 50),
      read: (state) => selectedPathIn(state)?.depthMeters ?? state.ui.toolbox.river.depth,
    },
    (depthMeters) => (path) => ({ ...path, depthMeters }),
  ),
  {
    kind: 'choice',
    id: 'path.fence',
    label: 'Fence',
    help: 'Left and right are as seen from the first point. It is open at junctions and rivers.',
    initial: 'none',
    choices: { none: 'None', left: 'Left', right: 'Right', both: 'Both sides' },
    read: (state) => selectedPathIn(state)?.fence ?? 'none',
    write: (state, fence) => withEdit(state, 'path.fence', setFence(fence as FenceSides)),
  },
  {
    kind: 'switch',
    id: 'path.loop',
    label: 'Loop',
    help: 'Run on from the last point to the first.',
    initial: false,
    read: (state) => selectedPathIn(state)?.isLoop ?? false,
    write: (state, isLoop) => withEdit(state, 'path.loop', setLoop(isLoop)),
  },
  metersParam(
    {
      id: 'path.point.width',
      label: 'Width here',
      help: 'The width of the path at the chosen point.',
      ...PATH_WIDTH_RANGE,
      slider: widthSlider,
      read: (state) => selectedPointIn(state)?.widthMeters ?? state.ui.toolbox.road.width,
    },
    (meters, state) => setPointWidth(pointIn(state, 'path.point.width').index, meters),
  ),
  metersParam(
    {
      id: 'path.point.height',
      label: 'Height here',
      help: 'Once set, the point keeps it when it is moved. Between two such points, the grade is even.',
      min: -MAX_HEIGHT_METERS,
      max: MAX_HEIGHT_METERS,
      slider: false,
      read: pointHeightIn,
    },
    (meters, state) => {
      const point = pointIn(state, 'path.point.height');
      if (point.joinedTo !== undefined)
        throw new InputError('This point takes its height from the path that it joins. Change that, or drag it off.');
      return raisePoint(point.index, meters - cliffAt(state.level.terrain, point) - point.y);
    },
  ),
];
