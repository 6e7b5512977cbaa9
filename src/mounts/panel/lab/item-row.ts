// Saves the ItemTable row that gives the saddle in use to a player.
import { offerDownload } from '../../../ui/dom';
import type { PageCommand } from '../../../ui/page';
import { itemTableRow, SADDLE_KINDS, tableFormatOf, type MountTables, type SaddleKind } from '../../core';
import { LAB_PLACE, tablesIn } from '../../model';

function downloadItemRow({ saddle, saddles }: MountTables, kind: SaddleKind): void {
  const format = tableFormatOf(saddles);
  const bytes = itemTableRow({ rowName: saddle, kind, skeletalMesh: '' }, format);
  offerDownload(new Blob([bytes as Uint8Array<ArrayBuffer>]), `ItemTable_${saddle}.${format}`);
}

export function itemRowCommand(kind: SaddleKind): PageCommand {
  return {
    id: `ride.itemRow.${kind}`,
    label: `ItemTable row as a ${kind} saddle`,
    help: `Export the ItemTable row of the saddle in use, as a ${kind} saddle`,
    place: LAB_PLACE,
    run: ({ store }) => downloadItemRow(tablesIn(store.getState()), kind),
  };
}

export const ITEM_ROW_COMMANDS = SADDLE_KINDS.map(itemRowCommand);
