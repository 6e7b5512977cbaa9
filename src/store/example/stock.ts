// Our own content from assets/, through the same readers as a user's files.
import ratesCsv from '../../../assets/mounts/MountMovementRatesTable.csv?raw';
import saddlesCsv from '../../../assets/mounts/SaddleTable.csv?raw';
import walkerBos from '../../../assets/walker/walker.bos?raw';
import walkerS3o from '../../../assets/walker/walker.s3o?inline';
import walkerTga from '../../../assets/walker/walker.tga?inline';
import { USUAL_SETTINGS, USUAL_UNIT, type ScriptedUnit, type UnitType } from '../../cob/core';
import { asciiBytes, type NamedBytes } from '../../common/bytes';
import { encodeText } from '../../common/text';
import { readRateTable, readSaddleTable, type MountTables } from '../../mounts/core';

const text = (name: string, content: string): NamedBytes => ({ name, bytes: encodeText(content) });
const binary = (name: string, dataUrl: string): NamedBytes => ({
  name,
  bytes: asciiBytes(atob(dataUrl.split(',')[1]!)),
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

export const STOCK_TABLES: MountTables = {
  saddles: readSaddleTable(text('SaddleTable.csv', saddlesCsv)),
  rates: readRateTable(text('MountMovementRatesTable.csv', ratesCsv)),
  saddle: 'Horse',
};
