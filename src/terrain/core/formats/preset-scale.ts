// Finds the scale of a preset's heightmap that does not have it in its name.
import { extensionOf, type NamedBytes } from '../../../common/bytes';
import type { ImportOptions } from './format';
import { hasOwnSuffix } from './name-suffix';
import { scaleOfReadMe } from './preset-readme';
import { watermarkIn } from './raw-watermark';
import { isPresetHeightmap } from './sidecars';

const ADVICE = 'If it is from a Sandtable preset, open the zip, or the copy in it that has the scale in its name.';

/** The file under a name that holds its scale, if its README or its watermark gives one. */
export function withPresetScale(file: NamedBytes, options: ImportOptions): { file: NamedBytes; warnings: string[] } {
  const { name, bytes } = file;
  const isBareRaw = ['raw', 'r16'].includes(extensionOf(name)) && !hasOwnSuffix(name);
  const isFromPreset = isPresetHeightmap(name);
  const listed = isFromPreset ? scaleOfReadMe(name, options) : undefined;
  const suffix = listed?.suffix ?? (isBareRaw ? watermarkIn(bytes) : undefined);
  if (suffix !== undefined)
    return { file: { ...file, name: name.replace(/(?=\.\w+$)/, () => suffix) }, warnings: listed?.warnings ?? [] };
  const isScaleMissing = isFromPreset && isBareRaw && !options.range;
  return { file, warnings: isScaleMissing ? [`${name}: it does not hold its scale. ${ADVICE}`] : [] };
}
