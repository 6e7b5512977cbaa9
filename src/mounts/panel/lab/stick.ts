// The stick's zones, mirrored left and right, with a handle on each angle and a dot where the stick is.
import { clamp, length, RADIANS_PER_DEGREE } from '../../../common/maths';
import { formatFixed } from '../../../common/text';
import { setParam, type Store } from '../../../store';
import { element, setText } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import { setAttributes, svgElement } from '../../../ui/svg';
import { ANGLE_PARAMS, DEAD_ZONE, MAX_WALK_PUSH, zoneAt, zoneOf, type Controls, type Zone } from '../../core';
import type { Pane } from './pane';

const ZONES: Record<Zone, readonly [name: string, effect: string]> = {
  forward: ['Forward', 'straight ahead; within the ring it walks'],
  lean: ['Lean', 'turns at full speed'],
  steep: ['Steep', 'brakes, turns hard and drifts'],
  steerBack: ['Steer back', 'backs up and turns, once stopped'],
  straightBack: ['Straight back', 'brakes, then backs up'],
  rest: ['Rest', 'slows to a stop'],
};
const HANDLE_RADIUS = 1.1;
/** The first angles are where a zone ends, counted from forward. The rest are where a backward zone begins. */
const FORWARD_ANGLE_COUNT = 3;

const pointAt = (degrees: number, radius = 1): [x: number, y: number] => [
  radius * Math.sin(degrees * RADIANS_PER_DEGREE),
  -radius * Math.cos(degrees * RADIANS_PER_DEGREE),
];

function wedgesOf(controls: Controls, isMovingForward: boolean): SVGElement[] {
  const edges = [...new Set([0, 180, ...ANGLE_PARAMS.map(({ read }) => read(controls))])].sort((a, b) => a - b);
  return edges.slice(1).flatMap((to, index) => {
    const from = edges[index]!;
    const look = `zone-${zoneAt((from + to) / 2, controls, isMovingForward)}`;
    const d = `M0 0L${pointAt(from).join()}A1 1 0 0 1 ${pointAt(to).join()}Z`;
    return [1, -1].map((side) => svgElement('path', { d, class: look, transform: `scale(${side} 1)` }));
  });
}

export function createStickPane(store: Store): Pane {
  const wedges = svgElement('g', {});
  const dot = svgElement('circle', { r: 0.085, class: 'dot' });
  const diagram = svgElement('svg', {
    viewBox: '-1.25 -1.25 2.5 2.5',
    role: 'group',
    'aria-label': "The stick's zones",
  });
  const holder = element('div', 'diagram', diagram);
  const handles = ANGLE_PARAMS.map((param) => {
    const handle = svgElement('circle', {
      r: 0.075,
      class: 'knob',
      tabindex: 0,
      role: 'slider',
      'aria-label': param.label,
    });
    handle.append(Object.assign(svgElement('title', {}), { textContent: param.help }));
    handle.addEventListener('pointerdown', (press) => {
      const { left, top, width, height } = diagram.getBoundingClientRect();
      const gesture = Symbol();
      followDrag(holder, press, ({ clientX, clientY }) => {
        const radians = Math.atan2(Math.abs(clientX - left - width / 2), top + height / 2 - clientY);
        setParam(store, param.id, Math.round(radians / RADIANS_PER_DEGREE), gesture);
      });
    });
    handle.addEventListener('keydown', ({ key }) => {
      const step = { '+': 1, '=': 1, ArrowUp: 1, ArrowRight: 1, '-': -1, ArrowDown: -1, ArrowLeft: -1 }[key];
      if (step) setParam(store, param.id, clamp(param.read(store.getState().level.mounts.controls) + step, 0, 180));
    });
    return handle;
  });
  const rings = [
    svgElement('circle', { r: MAX_WALK_PUSH, class: 'ring' }),
    svgElement('circle', { r: DEAD_ZONE, class: 'zone-rest' }),
  ];
  diagram.append(wedges, ...rings, ...handles, dot);
  const legend = (Object.keys(ZONES) as Zone[]).map((zone) => {
    const span = element('span', 'span');
    return {
      zone,
      span,
      root: element(
        'div',
        `zone-${zone}`,
        element('b', '', ZONES[zone][0]),
        span,
        element('span', 'muted', ZONES[zone][1]),
      ),
    };
  });
  const hint = element('p', 'muted');
  let shown: { controls: Controls; isMovingForward: boolean } | undefined;

  function showControls(controls: Controls, isMovingForward: boolean): void {
    wedges.replaceChildren(...wedgesOf(controls, isMovingForward));
    const angles = ANGLE_PARAMS.map(({ read }) => read(controls));
    handles.forEach((handle, index) => {
      // The backward angles have their handles on the left, so that none hides another.
      const [cx, cy] = pointAt((index < FORWARD_ANGLE_COUNT ? 1 : -1) * angles[index]!, HANDLE_RADIUS);
      setAttributes(handle, { cx, cy, 'aria-valuenow': angles[index]! });
    });
    legend.forEach(({ span }, index) =>
      setText(
        span,
        angles[index] === undefined
          ? ''
          : `${index < FORWARD_ANGLE_COUNT ? 'to' : 'from'} ${formatFixed(angles[index], 0)}°`,
      ),
    );
  }

  return {
    root: element('div', 'pane stick-pane', holder, element('div', 'zones', ...legend.map(({ root }) => root)), hint),
    show({ level, sim, ui }) {
      const { controls } = level.mounts;
      const mount = sim.mounts;
      const isMovingForward = mount.ride.motion.speedCmPerSecond > 0;
      const stick = mount.session?.kind === 'replay' ? (mount.input ?? ui.stick) : ui.stick;
      if (controls !== shown?.controls || isMovingForward !== shown.isMovingForward)
        showControls(controls, isMovingForward);
      shown = { controls, isMovingForward };
      const scale = 1 / Math.max(length(stick.x, stick.y), 1);
      setAttributes(dot, { cx: stick.x * scale, cy: -stick.y * scale });
      for (const { zone, root } of legend)
        root.classList.toggle('now', zone === zoneOf(stick, controls, isMovingForward));
      const device = ui.ride.isGamepad ? 'A gamepad has the reins.' : 'Touch a gamepad to use it.';
      setText(hint, `Drag a white handle to change its angle. ${device}`);
    },
  };
}
