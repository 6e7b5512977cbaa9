import { MapPin } from 'lucide';
import type { CameraPose } from '../common/camera';
import { lerp, smoothstep, wrapAngle } from '../common/maths';
import { cameraOf, returnToEditing, updateUi, type Store } from '../store';
import { element } from '../ui/dom';
import { choiceButton, type ViewerPage } from '../ui/viewer';
import { goToBookmark, shownBookmarkIndex } from './model';

const GLIDE_SECONDS = 1.1;

function poseBetween(from: CameraPose, to: CameraPose, share: number): CameraPose {
  return {
    x: lerp(from.x, to.x, share),
    y: lerp(from.y, to.y, share),
    z: lerp(from.z, to.z, share),
    yawDegrees: from.yawDegrees + share * wrapAngle(to.yawDegrees - from.yawDegrees, 360),
    pitchDegrees: lerp(from.pitchDegrees, to.pitchDegrees, share),
  };
}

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

export const viewer: ViewerPage = {
  offer({ store }) {
    const { level, ui } = store.getState();
    const glider = createGlider(store);
    function goToOpening(): void {
      returnToEditing(store);
      updateUi(store, { camera: ui.camera });
    }
    const opening = choiceButton(store, {
      label: 'The opening view',
      isChosen: (state) => state.ui.camera === ui.camera && state.ui.mode === ui.mode,
      choose: () => glider.glide(goToOpening),
    });
    const bookmarks = level.views.bookmarks.map(({ name }, index) =>
      choiceButton(store, {
        label: name,
        isChosen: (state) => shownBookmarkIndex(state) === index,
        choose: () => glider.glide(() => goToBookmark(store, index)),
      }),
    );
    const opensAtBookmark = shownBookmarkIndex(store.getState()) >= 0;
    const sheet = element('div', 'choices', ...(opensAtBookmark ? [] : [opening]), ...bookmarks);
    return {
      dock: [{ label: 'Views', help: 'Go to the views that the author has marked', icon: MapPin, order: 30, sheet }],
      takeInput: glider.advance,
    };
  },
};
