import { counted } from '../common/text';
import { sceneContentsOf, type State } from '../store';
import {
  chunksOf,
  SCENE_ERROR_RANGE,
  SCENE_TEXTURE_SIZES,
  usualSceneSettings,
  type ExportOptions,
} from '../terrain/core';
import { showForm } from './form-dialog';
import { drawThumbnail } from './thumbnail';

/** What the two baked pictures take together as PNG, on a level like the example valley. */
const BYTES_PER_PIXEL = 3;

export async function askAboutScene({ registry, level }: State): Promise<ExportOptions | undefined> {
  const { terrain } = level;
  const usual = usualSceneSettings(terrain);
  const contents = new Intl.ListFormat('en-GB').format(sceneContentsOf(registry, level));
  const values = await showForm({
    title: 'Export the scene',
    lead: 'The whole level as one glTF file in metres, for Blender or an engine.',
    confirm: 'Download',
    fields: {
      errorMeters: {
        label: 'Ground error',
        help: 'How far above or below the true ground the mesh may be. A smaller error takes more triangles.',
        unit: 'm',
        ...SCENE_ERROR_RANGE,
        value: usual.errorMeters,
      },
      texturePixels: {
        label: 'Texture size',
        help: "The pixels of the ground's colour and normal textures, along the level's longer side.",
        choices: Object.fromEntries(SCENE_TEXTURE_SIZES.map((pixels) => [pixels, `${pixels} pixels`])),
        value: String(usual.texturePixels),
      },
    },
    review({ texturePixels }, form, changed) {
      if (!changed) drawThumbnail(form.picture, terrain);
      const chunks = chunksOf(terrain, Number(texturePixels));
      const { columns, width, height } = chunks[0]!;
      const pixelMeters = ((columns - 1) * terrain.cellMeters) / width;
      const mebibytes = Math.ceil((BYTES_PER_PIXEL * chunks.length * width * height) / 2 ** 20);
      return {
        summary: `It will have ${contents}. Whatever moves is an empty marker.`,
        figures: [
          ['Ground', `${counted(chunks.length, 'chunk')} of ${width} × ${height} pixels`],
          ['One pixel', `${Number(pixelMeters.toPrecision(2))} m`],
          ['Textures', `About ${mebibytes} MiB`],
        ],
      };
    },
  });
  return values && { errorMeters: values.errorMeters, texturePixels: Number(values.texturePixels) };
}
