import { MapPin } from 'lucide';
import { poseBetween, type CameraPose } from '../common/camera';
import { smoothstep } from '../common/maths';
import { cameraOf, isEditing, updateUi, type State, type Store } from '../store';
import { element } from '../ui/dom';
import { choiceButton, type ViewerPage } from '../ui/viewer';
import { isSamePose, type Bookmark } from './core';
import { editorViewIn, goToView } from './model';

const GLIDE_SECONDS = 1.1;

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
    const { bookmarks } = store.getState().level.views;
    const opening = { name: 'The opening view', ...editorViewIn(store.getState()) };
    const glider = createGlider(store);
    function rowOf(view: Bookmark): HTMLElement {
      const isChosen = (state: State): boolean => isEditing(state) && isSamePose(state.ui.camera, view.camera);
      return choiceButton(store, {
        label: view.name,
        isChosen,
        choose: () => glider.glide(() => goToView(store, view)),
      });
    }
    const opensAtBookmark = bookmarks.some(({ camera }) => isSamePose(camera, opening.camera));
    const sheet = element('div', 'choices', ...(opensAtBookmark ? bookmarks : [opening, ...bookmarks]).map(rowOf));
    return {
      dock: [{ label: 'Views', help: 'Go to the views that the author has marked', icon: MapPin, order: 30, sheet }],
      takeInput: glider.advance,
    };
  },
};
