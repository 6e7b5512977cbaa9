// The mode that a reader has in place of all those that edit.
import { Eye } from 'lucide';
import { tanHalfFov } from '../../common/camera';
import { clamp, RADIANS_PER_DEGREE } from '../../common/maths';
import { orbited } from '../../render/camera-controls';
import type { PointerTool } from '../../render/pointer-tools';
import { aboveGround, cameraOf, focusOf, footingIn, lensOf, updateUi } from '../../store';
import type { Lens, Mechanic, Mode, State, Store } from '../../store';
import type { Tip } from '../../ui/viewer';

export const LOOK_MODE: Mode = {
  id: 'look',
  label: 'Look around',
  help: 'Move the camera freely',
  icon: Eye,
  order: -1,
  // It has the editor's camera, and none of the aids for laying out.
  kind: 'closeUp',
};

const ORBIT_DEGREES_PER_PIXEL = 0.25;
/** Under this height a drag turns the head. Swinging round a far hill would throw the reader across the level. */
const ORBIT_FROM_METERS = 12;

const mode = LOOK_MODE.id;
export const LOOK_TIPS: readonly Tip[] = [
  { mode, device: 'keys', keys: ['Drag'], text: 'look around', isHint: true },
  { mode, device: 'keys', keys: ['Scroll'], text: 'zoom', isHint: true },
  { mode, device: 'keys', keys: ['W', 'A', 'S', 'D'], text: 'move', isHint: true },
  { mode, device: 'keys', keys: ['Q', 'E'], text: 'down and up' },
  { mode, device: 'keys', keys: ['Arrows'], text: 'turn' },
  { mode, device: 'keys', keys: ['R'], text: 'ride from the pointer' },
  { mode, device: 'touch', keys: ['Drag'], text: 'look around', isHint: true },
  { mode, device: 'touch', keys: ['Two fingers'], text: 'move and zoom', isHint: true },
];

/** The FOV is vertical, which on an upright phone would show a slit. There it is taken across the width instead. */
function fittedToScreen(lens: Lens, aspect: number): Lens {
  if (aspect >= 1) return lens;
  const upright = (2 * Math.atan(tanHalfFov(lens.fovDegrees) / aspect)) / RADIANS_PER_DEGREE;
  return { ...lens, fovDegrees: upright };
}

/** The same rules and state, but of the modes only those that play, and no tools. */
export function withoutEditors(mechanics: readonly Mechanic[]): Mechanic[] {
  return mechanics.map((mechanic, index) => {
    const playing = mechanic.modes?.filter(({ kind }) => kind === 'play') ?? [];
    const lens = (state: State): Lens => fittedToScreen(mechanic.lens!(state), state.ui.aspect);
    const modes = index === 0 ? [LOOK_MODE, ...playing] : playing;
    return { ...mechanic, modes, tools: [], ...('lens' in mechanic && { lens }) };
  });
}

/** The left button or one finger, which in the editor belong to a tool. Either way the picture follows the hand. */
export function createLookTool(store: Store, canvas: HTMLElement): PointerTool {
  return {
    isInHand: (ui) => ui.mode === LOOK_MODE.id,
    press(pressed) {
      const state = store.getState();
      const start = cameraOf(state);
      const isAloft = start.y - footingIn(state, start) > ORBIT_FROM_METERS;
      const pivot = isAloft ? (pressed.ground() ?? focusOf(state)) : undefined;
      const turnDegreesPerPixel = clamp(lensOf(state).fovDegrees / canvas.clientHeight, 0.02, ORBIT_DEGREES_PER_PIXEL);
      const degreesPerPixel = pivot ? ORBIT_DEGREES_PER_PIXEL : -1.5 * turnDegreesPerPixel;
      let last = pressed.screen;
      return {
        update({ screen }) {
          if (screen.equals(last)) return;
          const { x, y } = screen.clone().sub(last).multiplyScalar(degreesPerPixel);
          last = screen;
          const from = cameraOf(store.getState());
          updateUi(store, { camera: aboveGround(state.level.terrain, orbited(from, pivot ?? from, x, -y)) });
        },
      };
    },
  };
}
