// Saddles with the same AccelerationProfile share its rate rows, so tuning one of them tunes them all.
import { rowIndexOf, rowNamesOf, withRowCopied, withTextCell } from '../data-table';
import { hasRow, type MountTables } from './tables';
import { MOVING_MODES, rateRowName } from './tuning';

/** The saddles that go by a rate row which an edit has changed. None, unless the rates are all that it changed. */
export function saddlesRetuned(before: MountTables, after: MountTables): string[] {
  const { rates } = after;
  const isRateEdit =
    after.saddles === before.saddles && after.saddle === before.saddle && rates.source === before.rates.source;
  if (!isRateEdit || rates === before.rates) return [];
  function isChanged(rowName: string): boolean {
    const row = rowIndexOf(rates, rowName);
    return row === rowIndexOf(before.rates, rowName) && rates.rows[row]?.join() !== before.rates.rows[row]?.join();
  }
  return rowNamesOf(after.saddles).filter((saddle) =>
    MOVING_MODES.some((mode) => isChanged(rateRowName(after, mode, saddle))),
  );
}

/** The saddle in use keeps its present rates, in a new profile. The rows that it shared go back to how they were `before`. */
export function withOwnRates(before: MountTables, tables: MountTables): MountTables {
  const isFree = (name: string): boolean => MOVING_MODES.every((mode) => !hasRow(tables.rates, `${name}_${mode}`));
  let profile = tables.saddle;
  for (let count = 2; !isFree(profile); count++) profile = `${tables.saddle}_${count}`;
  let { rates } = tables;
  for (const mode of MOVING_MODES) {
    const shared = rateRowName(tables, mode);
    const copied = withRowCopied(rates, shared, `${profile}_${mode}`);
    const row = rowIndexOf(copied, shared);
    rates = { ...copied, rows: copied.rows.with(row, before.rates.rows[row]!) };
  }
  return { ...tables, rates, saddles: withTextCell(tables.saddles, tables.saddle, 'AccelerationProfile', profile) };
}
