// Exports the level as one page that shows it.
import { InputError, messageOf } from '../../common/errors';
import { wrapAngle } from '../../common/maths';
import { cameraOf } from '../camera';
import { contentsOf, withoutContents } from '../contents';
import { defineJob, whileBusy } from '../jobs';
import type { Level, State } from '../state';
import type { StateExporter } from './exporter';
import { writeLevelFile } from './level-file';
import { WHOLE_LEVEL_GROUP } from './scene';
import { writeWebPage, type WebPage } from './web-page-file';

export const WRITE_WEB_PAGE = defineJob({
  id: 'webPage.write',
  run: ({ registry, onProgress }, name: string, level: Level, page: Omit<WebPage, 'levelFile'>) =>
    writeWebPage(name, { ...page, levelFile: writeLevelFile(registry, level) }, onProgress),
  transfers: (bytes) => [bytes.buffer],
});

/** What is on the screen that the level file does not hold. Setting the fog leaves clear view, so that comes last. */
function openingOf(state: State): WebPage['opening'] {
  const { mechanics, params } = state.registry;
  const lookIds = mechanics.flatMap(({ lookParamIds = [] }) => lookParamIds);
  const { x, y, z, yawDegrees, pitchDegrees } = cameraOf(state);
  return {
    ...Object.fromEntries(lookIds.map((id) => [id, params.get(id)!.read(state)])),
    'camera.x': x,
    'camera.y': y,
    'camera.z': z,
    'camera.yaw': Math.abs(yawDegrees) > 360 ? wrapAngle(yawDegrees, 360) : yawDegrees,
    'camera.pitch': pitchDegrees,
    'view.clear': state.ui.clearView,
  };
}

export const WEB_PAGE_EXPORTER: StateExporter = {
  id: 'html',
  label: 'Web page (.html)',
  group: WHOLE_LEVEL_GROUP,
  keywords: 'share send publish show viewer play colleague browser',
  hasSettings: true,
  async write({ store, workers, loadViewer }, { leftOut = [] } = {}) {
    const state = store.getState();
    const name = `${state.level.name}.html`;
    if (!loadViewer) throw new InputError(`${name}: a web page can only be exported from the app.`);
    const level = withoutContents(state.registry, state.level, leftOut);
    const opening = openingOf(state);
    const bytes = await whileBusy(store, `Writing ${name}`, async (options) => {
      const whole = await loadViewer().catch((error: unknown) => {
        throw new Error(`${name}: the viewer did not load. Is Sandtable still being served? ${messageOf(error)}`);
      });
      const needed = contentsOf(state.registry, level).map(({ addOn }) => addOn);
      const viewer = { ...whole, addOns: whole.addOns.filter(({ id }) => needed.includes(id)) };
      return workers.run(WRITE_WEB_PAGE, [name, level, { title: level.name, opening, viewer }], options);
    });
    return { name, bytes };
  },
};
