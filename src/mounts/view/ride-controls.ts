import { wrapAngle } from '../../common/maths';
import { cameraOf, edit, setParam, updateUi, type Store } from '../../store';
import type { Keyboard } from '../../ui/keyboard';

export function addRideControls(store: Store, keyboard: Keyboard): void {
  const isRiding = (): boolean => store.getState().ui.mode === 'ride';

  keyboard.onHeldChange(() => {
    const x = Math.sign(keyboard.axis('KeyD', 'KeyA') + keyboard.axis('ArrowRight', 'ArrowLeft'));
    const y = Math.sign(keyboard.axis('KeyW', 'KeyS') + keyboard.axis('ArrowUp', 'ArrowDown'));
    updateUi(store, { stick: { x, y, sprint: keyboard.isShiftHeld() } });
  });

  // A W that is still down from the gallop must not carry the editor's camera off.
  store.subscribe(isRiding, (rides) => {
    if (!rides) keyboard.releaseAll();
  });

  function rideFromPointer(): void {
    const state = store.getState();
    const headingDegrees = wrapAngle(cameraOf(state).yawDegrees, 360);
    const { pointer } = state.ui;
    if (pointer) edit(store, { kind: 'placeMount', start: { x: pointer.x, z: pointer.z, headingDegrees } });
    setParam(store, 'mode', 'ride');
  }
  keyboard.bind({ keys: ['KeyR'], when: () => !isRiding(), run: rideFromPointer });
  keyboard.bind({ keys: ['Escape'], when: isRiding, run: () => setParam(store, 'mode', store.getState().ui.editMode) });
}
