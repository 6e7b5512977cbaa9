// What is drawn over the selected path, and over the one that is being drawn.
import { metersPerPixelAt } from '../../../common/camera';
import { distanceBetween, RADIANS_PER_DEGREE, type Place, type Point } from '../../../common/maths';
import { formatFixed } from '../../../common/text';
import { onSurface, type Sketch } from '../../../render/sketch';
import type { Stage } from '../../../render/stage';
import { depthOf, viewpointOf, type State } from '../../../store';
import { centreLineOf, junctionAt, lengthInWords, pathsOf, type Path, type PathKind } from '../../core';
import { drawingIn, pathInWords, pathToolInHand, SCULPT_MODE_ID, selectedPathIn, selectedPointIn } from '../../model';
import { inWorld, pathHandlesIn, pointOn, type PathHandle } from './path-handles';

/** A longer line is drawn through every second sample, or fewer. */
const MAX_LINE_SAMPLES = 800;

const HANDLE_CLASSES: Readonly<Record<PathHandle['role'], string>> = {
  point: 'round',
  insert: 'round small',
  width: 'small',
  height: 'tall',
};

/** A dashed line from the newest point to where a click would put the next. */
function drawNextSpan(sketch: Sketch, state: State, kind: PathKind, from: Point): void {
  const { level, ui } = state;
  if (!ui.pointer) return;
  const hosts = pathsOf(level.terrain).filter(({ id }) => id !== ui.path?.id);
  const junction = junctionAt(hosts, kind, ui.pointer, ui.toolbox[kind].width);
  const to = junction ? inWorld(level.terrain, junction.sample) : ui.pointer;
  const meters = distanceBetween(from, to);
  sketch.line([from, to], 'accent dashed');
  if (junction && meters > junction.sample.widthMeters) {
    sketch.handle(to, 'round turn');
    sketch.tag(to, `Join ${junction.host.name}`, 'below');
  }
  if (kind !== 'ramp' || meters === 0) return;
  const riseMeters = to.y - from.y;
  const degrees = Math.atan2(Math.abs(riseMeters), meters) / RADIANS_PER_DEGREE;
  sketch.tag(
    to,
    `${lengthInWords(level, meters)} · rise ${lengthInWords(level, riseMeters)} · ${formatFixed(degrees, 0)}°`,
  );
}

function drawStart(sketch: Sketch, state: State, kind: PathKind, place: Place): void {
  const { terrain } = state.level;
  const junction = junctionAt(pathsOf(terrain), kind, place, state.ui.toolbox[kind].width);
  const start = onSurface(terrain, junction?.sample ?? place);
  sketch.handle(start, junction ? 'round turn' : 'round');
  drawNextSpan(sketch, state, kind, start);
}

function drawHandles(sketch: Sketch, state: State, path: Path, handles: readonly PathHandle[]): void {
  const chosen = selectedPointIn(state)?.index;
  for (const handle of handles) {
    const { role, index } = handle;
    if (role === 'width' || role === 'height') sketch.line([handles[index]!, handle], 'faint');
    const joinedClass = path.points[index]?.joinedTo === undefined ? '' : 'turn';
    const pointClass = index === chosen ? 'chosen' : joinedClass;
    sketch.handle(handle, `${HANDLE_CLASSES[role]} ${role === 'point' ? pointClass : ''}`);
  }
  const top = handles.find(({ role }) => role === 'height') ?? handles[chosen ?? -1];
  if (top) sketch.tag(top, pathInWords(state.level, path), 'above');
}

export function drawPathGuides({ sketch, size }: Stage, state: State): void {
  const { level, ui } = state;
  if (ui.mode !== SCULPT_MODE_ID) return;
  const tool = pathToolInHand(ui);
  if (tool && ui.pathStart) drawStart(sketch, state, tool, ui.pathStart);
  const path = selectedPathIn(state);
  if (!path) return;
  const line = centreLineOf(path);
  const stride = Math.ceil(line.length / MAX_LINE_SAMPLES);
  const samples = line.filter((_, index) => index % stride === 0 || index === line.length - 1);
  sketch.line(
    samples.map((sample) => inWorld(level.terrain, sample)),
    'accent faint',
  );
  const { pose, fovDegrees } = viewpointOf(state);
  const handles = pathHandlesIn(state, (point) => metersPerPixelAt(depthOf(pose, point), fovDegrees, size.y));
  drawHandles(sketch, state, path, handles);
  const end = drawingIn(state)?.end;
  if (end) drawNextSpan(sketch, state, path.kind, pointOn(level.terrain, path, end === 'first' ? 0 : Infinity));
}
