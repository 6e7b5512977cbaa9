import { descendIfFogbound, setParam, type State, type Store } from '../../store';
import { accessor, bindParams, createPanel } from '../../ui/panel';

const CHANNELS = ['red', 'green', 'blue'] as const;
const PLANE_IDS = ['fog.start', 'fog.startMeters', 'fog.end', 'fog.endMeters'];
const FRUSTUM_IDS = ['frustum.fov', 'frustum.far', 'frustum.near'];

function hexOf({ level }: State): string {
  const bytes = CHANNELS.map((channel) => Math.round(255 * level.atmosphere[channel]));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

export function addAtmospherePanel(store: Store): void {
  const panel = createPanel(store, 'Fog and frustum');

  // Only a touch that leaves clear view may move the camera. In game view, thick fog is what was asked for.
  let leftClearView = false;
  store.subscribe((state, before) => (leftClearView = before.ui.clearView && !state.ui.clearView));
  function onTouch(): void {
    if (leftClearView) descendIfFogbound(store);
  }

  bindParams(panel, store, PLANE_IDS, onTouch);

  let gesture = Symbol();
  function writeHex(hex: string): void {
    for (const [index, channel] of CHANNELS.entries()) {
      const share = parseInt(hex.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
      setParam(store, `fog.${channel}`, Number(share.toFixed(3)), gesture);
      onTouch();
    }
  }
  const swatch = panel
    .addColor(
      accessor(() => hexOf(store.getState()), writeHex),
      'value',
    )
    .name('Fog colour');
  swatch.onFinishChange(() => (gesture = Symbol()));
  swatch.domElement.title = 'The three channels below, as one colour.';
  store.subscribe(hexOf, () => swatch.updateDisplay());

  bindParams(panel, store, [...CHANNELS.map((channel) => `fog.${channel}`), ...FRUSTUM_IDS], onTouch);
}
