import { counted, formatDecimal } from '../common/text';
import { SCENE_EXPORT_ID, WEB_PAGE_EXPORTER, type FileOptions, type State } from '../store';
import {
  ENGINE_PRESETS,
  formatNamed,
  isPresetName,
  layerStatistics,
  presetChangesOf,
  presetRangeOf,
  sizeAtMost,
  usualRangeOf,
  type ExportOptions,
  type Terrain,
} from '../terrain/core';
import { showForm } from './form-dialog';
import { askAboutScene } from './scene-dialog';
import { BLACK_FIELD, checkedRange, WHITE_FIELD } from './terrain-fields';
import { drawThumbnail } from './thumbnail';
import { askAboutWebPage } from './web-page-dialog';

const PRESET_LEVEL_NOTE = 'The zip also holds the level, without your scripts and tables, so it opens here again.';
const DETAILS = [65, 129, 257, 513, 1025, 2049];

async function askForDetail(terrain: Terrain): Promise<ExportOptions | undefined> {
  const longest = Math.max(terrain.columns, terrain.rows);
  const sides = [...DETAILS.filter((side) => side < longest), ...(longest <= DETAILS.at(-1)! ? [longest] : [])];
  const choices = Object.fromEntries(
    sides.map((side) => [side, `${side} vertices a side${side === longest ? ' (all)' : ''}`]),
  );
  const values = await showForm({
    title: 'Export a glTF mesh',
    confirm: 'Download',
    fields: {
      detail: {
        label: 'Detail',
        help: 'Vertices along the longer side of the mesh.',
        choices,
        value: String(Math.min(longest, 513)),
      },
    },
    review({ detail }, form) {
      drawThumbnail(form.picture, terrain);
      const { columns, rows } = sizeAtMost(terrain, Number(detail));
      const mebibytes = Math.ceil((52 * columns * rows) / 2 ** 20);
      return {
        summary: `${counted(2 * (columns - 1) * (rows - 1), 'triangle')} with normals and colours, in metres. About ${mebibytes} MiB.`,
      };
    },
  });
  return values && { size: sizeAtMost(terrain, Number(values.detail)) };
}

/** For a scene, a web page, a mesh, a preset or a file of integers. Shows the numbers that the engine will ask for. */
export async function askAboutExport(state: State, format: string): Promise<FileOptions | undefined> {
  const { terrain } = state.level;
  if (format === SCENE_EXPORT_ID) return askAboutScene(state);
  if (format === WEB_PAGE_EXPORTER.id) return askAboutWebPage(state);
  if (format === 'glb') return askForDetail(terrain);
  const preset = isPresetName(format) ? ENGINE_PRESETS[format] : undefined;
  const usual = preset ? presetRangeOf(terrain) : usualRangeOf(terrain);
  const used = layerStatistics(terrain.heightMeters);
  const changes = (preset ? presetChangesOf(preset, terrain) : []).map((change) => `For this engine, ${change}`);
  const values = await showForm({
    title: preset ? `Export for ${preset.label}` : `Export a ${formatNamed(`.${format}`)?.label ?? format}`,
    lead: preset?.summary ?? 'The file has no place for these numbers, so they go into its name.',
    confirm: 'Download',
    fields: {
      min: { ...BLACK_FIELD, value: usual.min },
      max: { ...WHITE_FIELD, value: usual.max },
    },
    review({ min, max }, form, changed) {
      if (!changed) drawThumbnail(form.picture, terrain);
      const range = checkedRange(min, max);
      const stepMeters = (max - min) / 0xffff;
      const isClamped = used.min < min - stepMeters || used.max > max + stepMeters;
      const plain = [['Size', `${terrain.columns} × ${terrain.rows}`], ['Cell', `${formatDecimal(terrain.cellMeters, 4)} m`], ['First row', 'north']] as const; // prettier-ignore
      return {
        ...(preset && { summary: PRESET_LEVEL_NOTE }),
        figures: [
          ...(preset?.figures(terrain, preset.fitFor(terrain), range) ?? plain),
          ['Height step', `${Number((1000 * stepMeters).toPrecision(2))} mm`],
        ],
        warnings: [...changes, ...(isClamped ? ['Some ground lies outside this range, and will be clamped.'] : [])],
      };
    },
  });
  return values && { range: values };
}
