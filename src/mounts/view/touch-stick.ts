// A stick on the screen, for riding without keys or a gamepad. Its CSS shows it only where there is a touch screen.
import { length } from '../../common/maths';
import { watch, type Store } from '../../store';
import { byId, element } from '../../ui/dom';
import { followDrag } from '../../ui/drag';
import { STICK_AT_REST, type Stick } from '../core';
import { isRiding } from '../model';

/** In radii of the ring. A full push is at the ring, and a sprint well past it. */
const SPRINT_REACH = 1.4;

/** Returns what tells how it is pushed now. */
export function addTouchStick(store: Store, onChange: () => void): () => Stick {
  const knob = element('i');
  const ring = Object.assign(element('div', 'touch-stick', knob), {
    title: 'Drag to ride, and past the ring to sprint',
  });
  byId('view').after(ring);
  let stick = STICK_AT_REST;

  function push(to: Stick): void {
    stick = to;
    knob.style.translate = `${100 * to.x}% ${-100 * to.y}%`;
    ring.classList.toggle('sprinting', to.sprint);
    onChange();
  }
  function follow({ clientX, clientY }: PointerEvent): void {
    if (ring.hidden) return;
    const { left, top, width } = ring.getBoundingClientRect();
    const radius = width / 2;
    const x = (clientX - left) / radius - 1;
    const y = 1 - (clientY - top) / radius;
    const reach = length(x, y);
    push({ x: x / Math.max(reach, 1), y: y / Math.max(reach, 1), sprint: reach > SPRINT_REACH });
  }
  ring.addEventListener('pointerdown', (press) => {
    follow(press);
    followDrag(ring, press, follow, () => push(STICK_AT_REST));
  });
  watch(store, isRiding, (isShown) => {
    ring.hidden = !isShown;
    if (stick !== STICK_AT_REST) push(STICK_AT_REST);
  });
  return () => stick;
}
