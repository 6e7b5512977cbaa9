import { cellError } from '../data-table/cells';
import { encodeAsDevKit, writeDevKitCsv } from '../data-table/dev-kit-csv';
import { checkRowName, faultOfTypedText } from '../data-table/edit';
import type { TableFormat } from '../data-table/table';
import type { SaddleKind } from './saddles';

const SADDLE_EQUIP_LOCATION = 14;

/** A saddle's row for the ItemTable, with the fields that Funcom's Mounts page sets apart for saddles. */
export function itemTableRow(
  item: { rowName: string; kind: SaddleKind; skeletalMesh: string },
  format: TableFormat,
): Uint8Array {
  const row = {
    RowName: item.rowName.trim(),
    ItemClass: '/Game/Systems/Inventory/BPGameItem_Saddle.BPGameItem_Saddle_C',
    VisualObject: '/Game/Systems/Inventory/BPMountInventoryItemSaddle.BPMountInventoryItemSaddle_C',
    VisualSkeletalMesh: item.skeletalMesh.trim() || 'None',
    EquipLocation: SADDLE_EQUIP_LOCATION,
    SecondModifier: 'Saddle',
    // The page misspells this one as ForthModifier.
    FourthModifier: item.kind,
  };
  const table = { name: 'ItemTable', columns: Object.keys(row), rows: [Object.values(row).map(String)] };
  checkRowName(table, row.RowName, 0);
  const fault = faultOfTypedText(row.VisualSkeletalMesh);
  if (fault) throw cellError(table.name, row.RowName, 'VisualSkeletalMesh', row.VisualSkeletalMesh, fault);
  if (format === 'csv') return writeDevKitCsv(table);
  return encodeAsDevKit(JSON.stringify([row], null, '\t').replaceAll('\n', '\r\n'));
}
