import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { typedValue } from '../../src/common/typed-value';
import {
  beginNumberEntry,
  cancelGesture,
  edit,
  getParam,
  openingLevel,
  paramOf,
  redo,
  setParam,
  undo,
} from '../../src/store';
import { noticesIn, openStore, REGISTRY } from '../support/store';

const OPENING_LEVEL = openingLevel(REGISTRY);
const SPEED = { label: 'Speed', unit: 'cm/s', metric: { unit: 'm/s', perUnit: 0.01 }, min: -500, max: 5000 };
const inUnit = (unit) => ({ label: 'It', unit, min: 0, max: 5000 });

describe('a typed number', () => {
  it.each([
    [SPEED, '750', 750],
    [SPEED, ' 750CM/S ', 750],
    [SPEED, '1,1 m/s', 110],
    [SPEED, '−2 metres / second', -200],
    [inUnit('s'), '2 s', 2],
    [inUnit('cm/s²'), '700 cm/s^2', 700],
    [inUnit('°'), '45 deg', 45],
    [inUnit('degrees'), '45°', 45],
    [inUnit('e/s'), '5e/s', 5],
    [inUnit('e/s'), '5e2 e/s', 500],
    [inUnit('×'), '3x', 3],
  ])('is read in the unit of its field (%#)', (quantity, text, value) => {
    expect(typedValue(quantity, text)).toBe(value);
  });

  it.each([
    [SPEED, '30 km/h', 'Speed takes cm/s or m/s, not "km/h".'],
    [inUnit('m'), '30 mm', 'It takes m, not "mm".'],
    [inUnit(''), '50%', 'It takes a plain number, not "%".'],
    [SPEED, '51 m/s', 'Speed needs a number from -500 to 5000 cm/s, not "51 m/s".'],
    [SPEED, '1,200 cm/s', 'may mark decimals or thousands'],
    [SPEED, '', 'needs a number'],
    [SPEED, '1 2', 'needs a number'],
    [{ ...inUnit(''), isWhole: true }, '1.5', 'needs a whole number'],
  ])('is refused with its cause (%#)', (quantity, text, message) => {
    expect(() => typedValue(quantity, text)).toThrow(message);
  });

  it('may have the unit that its parameter shows, for every parameter', () => {
    for (const param of REGISTRY.params.values()) {
      if (param.kind !== 'number' || !Number.isFinite(param.max)) continue;
      expect(typedValue(param, `${param.max} ${param.unit}`), param.id).toBe(param.max);
      expect(() => typedValue(param, `${param.max} furlongs`), param.id).toThrow('"furlongs"');
    }
  });
});

describe('an entry in a number field', () => {
  const rename = (store, name, gesture) => edit(store, name, (level) => ({ ...level, name }), gesture);
  const stepsIn = (store) => ['earlier', 'later'].map((way) => store.getState().history[way].map(({ name }) => name));

  function afterAnUndo(id) {
    const store = openStore(OPENING_LEVEL);
    rename(store, 'Undone');
    undo(store);
    const param = paramOf(store, id);
    const write = (value, gesture) => setParam(store, id, value, gesture);
    const entry = beginNumberEntry(store, { quantity: param, read: param.read, write, isLive: () => true });
    return { store, entry, level: store.getState().level };
  }

  it('leaves no trace after Esc, whatever was typed into whichever field', () => {
    const ids = ['frustum.fov', 'sea.level', 'saddle.RunSpeed', 'ride.damage'];
    const texts = fc.array(fc.oneof(fc.nat(900).map(String), fc.string()), { maxLength: 4 });
    fc.assert(
      fc.property(fc.constantFrom(...ids), texts, (id, typed) => {
        const { store, entry, level } = afterAnUndo(id);
        const before = getParam(store, id);
        typed.forEach(entry.type);
        entry.cancel();
        expect(store.getState().level).toBe(level);
        expect([getParam(store, id), stepsIn(store)]).toEqual([before, [[], ['Undone']]]);
        redo(store);
        expect(store.getState().level.name).toBe('Undone');
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it.each([
    ['is refused', '500', 1],
    ['is the value that it had', '45', 0],
  ])('leaves no trace if it %s', (_, text, noticeCount) => {
    const { store, entry, level } = afterAnUndo('frustum.fov');
    entry.type(text[0]);
    expect(getParam(store, 'frustum.fov')).toBe(Number(text[0]));
    entry.confirm(text);
    expect(store.getState().level).toBe(level);
    expect([stepsIn(store), noticesIn(store).length]).toEqual([[[], ['Undone']], noticeCount]);
  });

  it('is one undo step once it is confirmed', () => {
    const { store, entry } = afterAnUndo('frustum.fov');
    ['6', '60'].forEach(entry.type);
    entry.confirm('60°');
    expect([getParam(store, 'frustum.fov'), stepsIn(store)]).toEqual([60, [['Change Vertical FOV'], []]]);
  });

  it('gives back no redo steps from before a later edit', () => {
    const { store } = afterAnUndo('frustum.fov');
    const gesture = Symbol();
    rename(store, 'Drag', gesture);
    rename(store, 'Later');
    undo(store);
    cancelGesture(store, gesture);
    expect(stepsIn(store)).toEqual([[], []]);
  });
});
