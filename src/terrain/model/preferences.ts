// What is remembered from one visit to the next.
import { OVERLAY_PARAMS } from './overlays';
import { BRUSH_SETTING_NAMES, SETTING_PARAMS, TOOL_PARAM_ID } from './tool-params';

const SETTING_IDS = SETTING_PARAMS.map(({ id }) => id);

export const PREFERENCE_IDS: readonly string[] = [
  TOOL_PARAM_ID,
  'brush.symmetry',
  'brush.pen',
  ...SETTING_IDS.filter((id) => !id.endsWith('.typed')),
  // Setting a height switches `typed` on, so those are restored after the heights.
  ...SETTING_IDS.filter((id) => id.endsWith('.typed')),
  ...OVERLAY_PARAMS.map(({ id }) => id),
];

/** In version 1 the four brushes shared their settings. */
export function migratePreferences(
  values: Readonly<Record<string, unknown>>,
  version: number,
): Record<string, unknown> {
  if (version !== 1) return values;
  const perBrush = ['raise', 'lower', 'smooth', 'flatten'].flatMap((tool) =>
    BRUSH_SETTING_NAMES.map((name) => [`tool.${tool}.${name}`, values[`brush.${name}`]] as const),
  );
  return { ...values, ...Object.fromEntries(perBrush) };
}
