import { MapPin } from 'lucide';
import { poseBetween, type CameraPose } from '../common/camera';
import { smoothstep, wrapAngle } from '../common/maths';
import { distanceInSpace } from '../common/vectors';
import { cameraOf, isEditing, returnToEditing, updateUi, type State, type Store } from '../store';
import { element } from '../ui/dom';
import { choiceButton, type ViewerPage } from '../ui/viewer';
import { goToBookmark } from './model';

const GLIDE_SECONDS = 1.1;
/** In metres or degrees. */
const SAME_POSE_TOLERANCE = 0.01;

/** The camera flies to where it was sent, so that a reader sees how the places lie to each other. */
function createGlider(store: Store): { glide(jump: () => void): void; advance: () => void } {
  let flight: { from: CameraPose; to: CameraPose; last: CameraPose; startMs: number } | undefined;
  return {
    glide(jump) {
      const from = cameraOf(store.getState());
      jump();
      if (matchMedia('(prefers-reduced-motion: reduce)').matches) return;
      flight = { from, to: store.getState().ui.camera, last: from, startMs: performance.now() };
      updateUi(store, { camera: from });
    },
    advance() {
      // Whoever else moves the camera takes it over.
      if (store.getState().ui.camera !== flight?.last) flight = undefined;
      if (!flight) return;
      const share = smoothstep(0, 1000 * GLIDE_SECONDS, performance.now() - flight.startMs);
      flight.last = share < 1 ? poseBetween(flight.from, flight.to, share) : flight.to;
      updateUi(store, { camera: flight.last });
      if (share === 1) flight = undefined;
    },
  };
}

function isSamePose(one: CameraPose, other: CameraPose): boolean {
  const turnDegrees = wrapAngle(one.yawDegrees - other.yawDegrees, 360);
  const differences = [distanceInSpace(one, other), turnDegrees, one.pitchDegrees - other.pitchDegrees];
  return differences.every((difference) => Math.abs(difference) < SAME_POSE_TOLERANCE);
}

export const viewer: ViewerPage = {
  offer({ store }) {
    const { level, ui } = store.getState();
    const { bookmarks } = level.views;
    const glider = createGlider(store);
    function rowOf(label: string, camera: CameraPose, jump: () => void): HTMLElement {
      const isChosen = (state: State): boolean => isEditing(state) && isSamePose(state.ui.camera, camera);
      return choiceButton(store, { label, isChosen, choose: () => glider.glide(jump) });
    }
    function goToOpening(): void {
      returnToEditing(store);
      updateUi(store, { camera: ui.camera });
    }
    const opensAtBookmark = bookmarks.some(({ camera }) => isSamePose(camera, ui.camera));
    const sheet = element(
      'div',
      'choices',
      ...(opensAtBookmark ? [] : [rowOf('The opening view', ui.camera, goToOpening)]),
      ...bookmarks.map(({ name, camera }, index) => rowOf(name, camera, () => goToBookmark(store, index))),
    );
    return {
      dock: [{ label: 'Views', help: 'Go to the views that the author has marked', icon: MapPin, order: 30, sheet }],
      takeInput: glider.advance,
    };
  },
};
