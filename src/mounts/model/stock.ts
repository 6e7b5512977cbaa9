// Our own tables from assets/, through the same readers as a user's files.
import camerasCsv from '../../../assets/mounts/CamSwitchModes_Table.csv?raw';
import attacksCsv from '../../../assets/mounts/DT_ComboRules.csv?raw';
import ratesCsv from '../../../assets/mounts/MountMovementRatesTable.csv?raw';
import animalsCsv from '../../../assets/mounts/MountTable.csv?raw';
import saddlesCsv from '../../../assets/mounts/SaddleTable.csv?raw';
import weaponsCsv from '../../../assets/mounts/WeaponTable.csv?raw';
import weaponUsesCsv from '../../../assets/mounts/WeaponUseTable.csv?raw';
import { encodeText } from '../../common/text';
import { readMountTable, STOCK_CONTROLS, type DataTable, type Mounts, type MountTables } from '../core';

function table(name: string, csv: string): DataTable {
  return readMountTable({ name: `${name}.csv`, bytes: encodeText(csv) }).table;
}

export const STOCK_TABLES: MountTables = {
  saddles: table('SaddleTable', saddlesCsv),
  rates: table('MountMovementRatesTable', ratesCsv),
  animals: table('MountTable', animalsCsv),
  cameras: table('CamSwitchModes_Table', camerasCsv),
  weapons: table('WeaponTable', weaponsCsv),
  weaponUses: table('WeaponUseTable', weaponUsesCsv),
  attacks: table('DT_ComboRules', attacksCsv),
  saddle: 'Horse',
  bodies: [],
};

/** The start is where the opening level has it. */
export const STOCK_MOUNTS: Mounts = {
  tables: STOCK_TABLES,
  start: { x: -27, z: 122, headingDegrees: 60 },
  controls: STOCK_CONTROLS,
  otherStarts: [],
  dummies: [],
  recording: null,
};
