// The fog's colour as one swatch.
import type GUI from 'lil-gui';
import { channelsOf } from '../../common/colour';
import { commandButton } from '../../ui/command-button';
import type { PageContext } from '../../ui/page';
import { addColour } from '../../ui/rows';
import { DAYLIGHT, type Look, type Rgb } from '../core';
import { COLOUR_CHANNELS, COLOUR_FROM_SKY, isOverridden, lookOf, setFogColour } from '../model';

export function hexOf({ red, green, blue }: Look): string {
  const bytes = [red, green, blue].map((share) => Math.round(255 * share));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** A reset must give the default exactly, which eight bits a channel cannot hold. */
function colourOf(hex: string): Rgb {
  return hex === hexOf(DAYLIGHT) ? [DAYLIGHT.red, DAYLIGHT.green, DAYLIGHT.blue] : channelsOf(hex);
}

export function addFogSwatch(panel: GUI, context: PageContext): void {
  const { store } = context;
  const swatch = addColour(
    panel,
    store,
    { label: 'Fog colour', help: 'The three channels, as one colour.' },
    {
      read: (state) => hexOf(lookOf(state)),
      write: (hex, gesture) => setFogColour(store, colourOf(hex), gesture),
      initialIn: (state) => (COLOUR_CHANNELS.some((key) => isOverridden(state, key)) ? undefined : hexOf(DAYLIGHT)),
    },
  );
  swatch.$widget.append(commandButton(context, COLOUR_FROM_SKY, { isIconOnly: true }));
}
