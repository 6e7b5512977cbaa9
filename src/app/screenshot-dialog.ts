import { checkScreenshotSize, SCREENSHOT_SIDE_RANGE, type PictureSize, type Quality } from '../store';
import { showForm } from '../ui/form-dialog';
import type { Screenshots } from './screenshot';

const CUSTOM = 'Custom';
const PREVIEW_PIXELS = 420;

const SIZES: Readonly<Record<string, PictureSize>> = {
  'Full HD': { width: 1920, height: 1080 },
  QHD: { width: 2560, height: 1440 },
  '4K': { width: 3840, height: 2160 },
  '8K': { width: 7680, height: 4320 },
  Ultrawide: { width: 3440, height: 1440 },
  Square: { width: 2048, height: 2048 },
  Portrait: { width: 1080, height: 1920 },
};

function previewSizeOf({ width, height }: PictureSize): PictureSize {
  const scale = PREVIEW_PIXELS / Math.max(width, height);
  return { width: Math.ceil(width * scale), height: Math.ceil(height * scale) };
}

export async function askForScreenshot(screenshots: Screenshots, usualQuality: Quality): Promise<void> {
  const sizes: Record<string, PictureSize> = { ...SIZES, 'This window': screenshots.viewSize() };
  const choices = Object.entries(sizes).map(([name, { width, height }]) => [name, `${name}, ${width} × ${height}`]);
  const side = { ...SCREENSHOT_SIDE_RANGE, unit: 'px', isWhole: true };
  const values = await showForm({
    title: 'Save a screenshot',
    lead: 'A PNG of the level, without panels, labels, lines or handles.',
    confirm: 'Download',
    fields: {
      size: {
        label: 'Size',
        help: 'The vertical FOV stays, so a wider picture shows more at the sides.',
        choices: { ...(Object.fromEntries(choices) as Record<string, string>), [CUSTOM]: CUSTOM },
        value: 'Full HD',
      },
      width: { ...side, label: 'Width', help: 'Pixels across.', value: sizes['Full HD']!.width },
      height: { ...side, label: 'Height', help: 'Pixels down.', value: sizes['Full HD']!.height },
      quality: {
        label: 'Quality',
        help: 'For this picture alone. Without a GPU, a large one on High can take minutes.',
        choices: { low: 'Low', medium: 'Medium', high: 'High' },
        value: usualQuality,
      },
    },
    review(typed, form, changed) {
      const size = (changed === 'size' && sizes[typed.size]) || typed;
      if (changed === 'size') {
        form.set('width', size.width);
        form.set('height', size.height);
      } else if (changed === 'width' || changed === 'height') form.set('size', CUSTOM);
      checkScreenshotSize(size);
      const preview = previewSizeOf(size);
      const { picture } = form;
      picture.ariaLabel = 'What the screenshot will take in';
      if (!changed || picture.width !== preview.width || picture.height !== preview.height)
        screenshots.drawInto(Object.assign(picture, preview));
      return {};
    },
  });
  if (values) await screenshots.save({ width: values.width, height: values.height }, values.quality as Quality);
}
