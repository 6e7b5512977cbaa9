import { InputError } from '../../common/errors';
import { counted } from '../../common/text';
import { notify, updateUi, withMode, type Store } from '../../store';
import { buildOf, diagnosticInBrief, scriptErrorsOf, type UnitType } from '../core';
import { updateSheet } from './keys/sheet-ui';
import { SCRIPT_MODE } from './mode';
import { missingInWords, standInsInWords } from './unit-words';

/** Shows a unit that has been opened on the workbench, and says what it lacks. Throws if its script has errors. */
export function presentUnit(store: Store, type: UnitType, announcement: string, warning?: string): void {
  const state = store.getState();
  const unitIndex = state.level.cob.units.findIndex((unit) => unit.type === type);
  updateUi(store, { ...withMode(state, SCRIPT_MODE.id), bench: { ...state.ui.bench, unitIndex } });
  // An empty dope sheet would hide the script, and what is wrong with it.
  if (!type.keys) updateSheet(store, { isOpen: false });
  notify(store, 'info', announcement);
  if (warning) notify(store, 'warning', warning);
  if (standInsInWords(type)) notify(store, 'info', standInsInWords(type));

  const { missing, lacksInclude } = buildOf(type);
  if (missing.length > 0) notify(store, 'warning', missingInWords(type));

  const [first, ...others] = scriptErrorsOf(type);
  // Without an include, the errors most likely follow from that.
  if (!first || lacksInclude) return;
  const rest =
    others.length > 0 ? ` There ${others.length > 1 ? 'are' : 'is'} ${counted(others.length, 'more error')}.` : '';
  throw new InputError(diagnosticInBrief(first) + rest);
}
