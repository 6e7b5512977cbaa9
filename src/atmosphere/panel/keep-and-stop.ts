import { commandButton } from '../../ui/command-button';
import type { PageContext } from '../../ui/page';
import { KEEP_LOOK, STOP_SCRIPTS } from '../model';

/** The panel and the drawer both have this pair. */
export function keepAndStopButtons(context: PageContext): HTMLButtonElement[] {
  return [
    commandButton(context, KEEP_LOOK, { label: 'Keep' }),
    commandButton(context, STOP_SCRIPTS, { label: 'Stop' }),
  ];
}
