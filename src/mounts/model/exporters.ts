import { stemOf } from '../../common/bytes';
import { InputError } from '../../common/errors';
import type { StateExporter } from '../../store';
import { rideScriptBytes, TABLE_KINDS, tableFormatOf, TABLES, writeDataTable, type TableKind } from '../core';
import { tablesIn } from './state';

/** The Export menu has only these. The lab exports any table. */
const MENU_LABELS: Partial<Record<TableKind, string>> = { saddles: 'Saddle table', rates: 'Movement rates table' };

function tableExporter(kind: TableKind): StateExporter {
  const menuLabel = MENU_LABELS[kind];
  return {
    id: kind,
    label: menuLabel ?? `${TABLES[kind].label} table`,
    ...(menuLabel !== undefined && { group: 'For Conan Exiles', purposes: ['any'] }),
    write({ store }) {
      const table = tablesIn(store.getState())[kind];
      const name = table.source ? table.name : `${stemOf(table.name)}.${tableFormatOf(table)}`;
      return { name, bytes: writeDataTable(table) };
    },
  };
}

export const RIDE_EXPORTER: StateExporter = {
  id: 'ride',
  label: 'The recorded ride',
  write({ store }) {
    const { name, mounts } = store.getState().level;
    if (!mounts.recording) throw new InputError('There is no recorded ride to export.');
    return { name: `${name}_ride.json`, bytes: rideScriptBytes(mounts.recording) };
  },
};

export const EXPORTERS: readonly StateExporter[] = [...TABLE_KINDS.map(tableExporter), RIDE_EXPORTER];
