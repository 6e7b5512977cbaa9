import { sameBytes } from '../../common/bytes';
import { TICK_SECONDS } from '../../common/clock';
import type { Level, LevelContent } from '../../store';
import { inSeconds, TABLE_KINDS, type DataTable, type Mounts, type MountTables } from '../core';
import { STOCK_TABLES } from './stock';

function isAlike(table: DataTable, stock: DataTable): boolean {
  const textOf = ({ name, columns, rows }: DataTable): string => JSON.stringify([name, columns, rows]);
  // The file is kept with the table, and may hold what its cells no longer do.
  return sameBytes(table.source ?? stock.source!, stock.source!) && textOf(table) === textOf(stock);
}

function ownNamesIn(tables: MountTables): string[] {
  return TABLE_KINDS.filter((kind) => !isAlike(tables[kind], STOCK_TABLES[kind])).map((kind) => tables[kind].name);
}

function changed(changes: Partial<Mounts>): (level: Level) => Level {
  return (level) => ({ ...level, mounts: { ...level.mounts, ...changes } });
}

export function contentsOf({ mounts: { tables, recording } }: Level): LevelContent[] {
  const ownNames = [tables, ...(recording ? [recording.tables] : [])].flatMap(ownNamesIn);
  return [
    {
      id: 'tables',
      label: 'Your mount tables, whole',
      names: [...new Set(ownNames)],
      optional: {
        effect: `Readers ride by Sandtable's own tables.${recording ? ' The recorded ride holds yours, so it goes too.' : ''}`,
        leaveOut: changed({ tables: STOCK_TABLES, recording: null }),
      },
    },
    {
      id: 'recording',
      label: 'The recorded ride',
      names: recording ? [`${inSeconds(recording.ticks * TICK_SECONDS)}, as the ghost to race`] : [],
      optional: { effect: 'Readers race the test rider, if there is a road.', leaveOut: changed({ recording: null }) },
    },
  ];
}
