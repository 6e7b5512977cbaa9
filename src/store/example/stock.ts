// Our own content from assets/, through the same readers as a user's files.
import camerasCsv from '../../../assets/mounts/CamSwitchModes_Table.csv?raw';
import attacksCsv from '../../../assets/mounts/DT_ComboRules.csv?raw';
import ratesCsv from '../../../assets/mounts/MountMovementRatesTable.csv?raw';
import animalsCsv from '../../../assets/mounts/MountTable.csv?raw';
import saddlesCsv from '../../../assets/mounts/SaddleTable.csv?raw';
import weaponsCsv from '../../../assets/mounts/WeaponTable.csv?raw';
import weaponUsesCsv from '../../../assets/mounts/WeaponUseTable.csv?raw';
import walkerBos from '../../../assets/walker/walker.bos?raw';
import walkerS3o from '../../../assets/walker/walker.s3o?deflated';
import walkerTga from '../../../assets/walker/walker.tga?deflated';
import { USUAL_SETTINGS, USUAL_UNIT, type ScriptedUnit, type UnitType } from '../../cob/core';
import { asciiBytes, type NamedBytes } from '../../common/bytes';
import { inflateAtMost } from '../../common/inflate';
import { encodeText } from '../../common/text';
import { readMountTable, type DataTable, type MountTables } from '../../mounts/core';

const text = (name: string, content: string): NamedBytes => ({ name, bytes: encodeText(content) });
const binary = (name: string, deflated: string): NamedBytes => ({
  name,
  bytes: inflateAtMost(asciiBytes(atob(deflated)), Infinity),
});

export const WALKER: UnitType = {
  ...USUAL_SETTINGS,
  name: 'Strider',
  model: binary('walker.s3o', walkerS3o),
  script: text('walker.bos', walkerBos),
  extras: [binary('walker.tga', walkerTga)],
};

/** At the speed that walker.bos steps at. */
export const STOCK_UNIT: Omit<ScriptedUnit, 'route'> = { ...USUAL_UNIT, type: WALKER, elmosPerSecond: 22.5 };

const table = (name: string, content: string): DataTable => readMountTable(text(`${name}.csv`, content)).table;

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
