import { Download } from 'lucide';
import type { Store } from '../store';
import { ENGINE_PRESETS, isPresetName, TERRAIN_FORMATS, formatNamed } from '../terrain/core';
import { button, element, menuButton } from './dom';
import { showWhile } from './panel';

/** Whether a format has settings or figures, which a dialog shows first. */
export function asksBeforeExport(format: string): boolean {
  return format === 'glb' || isPresetName(format) || formatNamed(`.${format}`)?.hasRange === true;
}

export function createExportMenu(store: Store, download: (format: string) => void): HTMLElement {
  const item = (format: string, label: string): HTMLElement =>
    button({ label: `${label}${asksBeforeExport(format) ? '…' : ''}`, run: () => download(format) });
  const formats = TERRAIN_FORMATS.filter(({ writer }) => writer).map(
    ({ extensions: [extension], label, isOriginOf }) => {
      const made = item(extension, `${label} (.${extension})`);
      if (isOriginOf) showWhile(store, ({ level }) => isOriginOf(level.terrain), [made]);
      return made;
    },
  );
  const presets = Object.entries(ENGINE_PRESETS).map(([name, { label }]) => item(name, label));
  const heading = (text: string): HTMLElement => element('h3', '', text);
  const ofTerrain = [heading('For an engine'), ...presets, heading('As one file'), ...formats];
  const others = [
    heading('For Warcraft III'),
    item('csv', 'Fly height grid (.csv)'),
    heading('For Oni'),
    item('bsl', 'The script, or the present look (.bsl)'),
    heading('For the Dev Kit'),
    item('saddles', 'Saddle table'),
    item('rates', 'Movement rates table'),
    heading('The whole planet'),
    item('planet', 'Planet (.json)'),
    item('planet-heightmap', 'Planet heightmap (.png)'),
    item('planet-colours', 'Planet colour map (.png)'),
  ];
  return menuButton(
    { label: 'Export', help: 'Export the terrain, a script, the mount tables or the planet', icon: Download },
    element('div', 'columns', element('div', '', ...ofTerrain), element('div', '', ...others)),
  );
}
