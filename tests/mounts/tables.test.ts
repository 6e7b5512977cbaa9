import { describe, expect, it } from 'vitest';
import { readRideScript, readMountTable, tuningOf } from '../../src/mounts/core';
import { STOCK_TABLES } from '../../src/mounts/model/stock';
import { expectGracefulOnDamage } from '../support/damage';
import { textFile } from '../support/files';

const HEADER = '---,WalkSpeed,RunSpeed,SprintSpeed,SprintEnduranceDrain,EnduranceRegeneration,AccelerationProfile';
const CLEAN = `${HEADER}\n9001,"200.500000","800.000000","900.000000","1","2","Horse_Fast"\n`;
const readSaddleTable = (file) => readMountTable(file, ['saddles']).table;
const tuningFrom = (file) => tuningOf({ ...STOCK_TABLES, saddles: readSaddleTable(file), saddle: '9001' });
const saddles = (text) => textFile('saddles.csv', text);

describe('a saddle table', () => {
  it.each([
    ['as Unreal exports it', saddles(CLEAN)],
    ['in UTF-16', { name: 'saddles.csv', bytes: Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le') }],
    [
      'with the names last, under a row of units',
      saddles(`${HEADER.slice(4)},---\ncm/s,,,,,,\n200.5,800,900,1,2,Horse_Fast,9001`),
    ],
    ['with semicolons and decimal commas', saddles(CLEAN.replaceAll(',', ';').replaceAll('.', ','))],
    ['under a title, with empty rows', saddles(`My saddles\n\n${CLEAN}\n,,,\n`)],
    [
      'with other spellings of its headers',
      saddles(CLEAN.replace('RunSpeed', 'run speed_3_0123456789ABCDEF0123456789ABCDEF')),
    ],
  ])('reads the same %s', (_, file) => {
    expect(tuningFrom(file).topSpeed).toEqual({ Stationary: 0, Walk: 200.5, Run: 800, Sprint: 900 });
  });

  it.each([
    [CLEAN.replace('800.000000', 'fast'), 'saddles.csv: row "9001", column RunSpeed: "fast" is not a number'],
    [CLEAN.replace('800.000000', '100'), 'must rise in that order'],
    [CLEAN.replace('900.000000', '1,200'), 'decimals or thousands'],
    [CLEAN.replace('Horse_Fast', 'Camel'), 'MountMovementRatesTable.csv: there is no row "Camel_Walk"'],
    [CLEAN + CLEAN.split('\n')[1], 'row "9001" appears twice'],
  ])('is refused with its cause (%#)', (text, message) => {
    expect(() => tuningFrom(saddles(text))).toThrow(message);
  });

  it('is taken or refused by name, however it is damaged', () =>
    expectGracefulOnDamage(saddles(CLEAN), readSaddleTable));
});

describe('a ride script', () => {
  const read = (script) => () =>
    readRideScript(textFile('ride.json', JSON.stringify({ version: 1, ticks: 5, input: [], ...script })));

  it('names the field that is wrong', () => {
    expect(read({ version: 2 })).toThrow('ride.json: version is wrong');
    expect(read({ input: [{ tick: 0, y: 2 }] })).toThrow('input.0.y is wrong');
    expect(read({ input: [{ tick: 0, Sprint: true }] })).toThrow('input.0.Sprint is not a known field');
    expect(read({ input: [{ tick: 3 }, { tick: 1 }] })).toThrow('input.1.tick is earlier');
  });
});
